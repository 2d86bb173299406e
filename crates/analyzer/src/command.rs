//! `aclsim analyze`: one operator with its report, or every operator under a folder with a summary.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, anyhow, bail};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use crate::discovery::{self, Found, Operator};
use crate::model::{MODEL_FILE, Model, OutputShape};
use crate::report;
use crate::repository::Repository;
use crate::steps::analyze;
use crate::steps::registration::NotRegistered;
use crate::steps::torch::TorchNpu;
use crate::target::{Target, parse_architecture, parse_size};

/// Enough for the deepest syntax and calls that the limits admit. Untouched stack costs no memory.
const STACK_BYTES: usize = 256 << 20;

#[derive(Debug, Clone, clap::Args)]
pub struct AnalyzeArgs {
    /// An operator's folder (the one holding op_host/), or a folder with many operators below it
    #[arg(value_name = "OPERATOR_DIR")]
    pub folder: PathBuf,
    /// The SoC, as named in AddConfig, or a chip such as Ascend910B3 [default: the first that the operator registers]
    #[arg(long, visible_aliases = ["soc-version", "chip-model"], value_name = "SOC", overrides_with = "platform")]
    pub platform: Option<String>,
    /// Take the first registered SoC of this architecture, such as 2201 or DAV_3510
    #[arg(long, value_name = "N", value_parser = parse_architecture)]
    pub npu_arch: Option<i64>,
    /// The number of cores, repeated in the report
    #[arg(long, visible_alias = "core-count", value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub cores: Option<u32>,
    /// The size of the unified buffer, such as 196608 or 192KB, repeated in the report
    #[arg(long, value_name = "SIZE", value_parser = parse_size)]
    pub ub_size: Option<u64>,
    /// A checkout of op-plugin, the source of torch_npu's operators
    #[arg(long, value_name = "DIR")]
    pub op_plugin: Option<PathBuf>,
    /// The Python whose torch_npu is asked for schemas [default: python3]
    #[arg(long, value_name = "EXE")]
    pub python: Option<PathBuf>,
    /// Write each model under this folder, and not to the operator's tests/whitebox/
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// With many operators, print each one's report before the summary
    #[arg(long)]
    pub reports: bool,
    /// Print one screen for each operator in place of its report
    #[arg(long)]
    pub brief: bool,
}

/// Runs the command. With many operators, the exit code is a failure if any of them failed.
pub fn run(args: &AnalyzeArgs) -> Result<ExitCode> {
    run_to(args, &mut io::stdout())
}

/// [`run`], with the report and the summary written to `output`.
pub fn run_to(args: &AnalyzeArgs, output: &mut dyn Write) -> Result<ExitCode> {
    let folder =
        args.folder.canonicalize().with_context(|| format!("cannot open OPERATOR_DIR {}", args.folder.display()))?;
    if !folder.is_dir() {
        bail!("OPERATOR_DIR {} is a file; give the folder that holds op_host/", args.folder.display());
    }
    if let Some(out) = args.out.as_ref().filter(|out| out.exists() && !out.is_dir()) {
        bail!("--out {} is a file; give a folder", out.display());
    }
    let target = Target::new(args.platform.as_deref(), args.npu_arch, args.cores, args.ub_size)?;
    let is_operator = ["op_host", "op_kernel_aicpu"].iter().any(|part| folder.join(part).is_dir());
    let repository = match Repository::root_above(&folder) {
        Some(root) => Repository::new(root),
        None if is_operator => Repository::beside(&folder),
        None => Repository::new(&folder),
    };
    let pool =
        rayon::ThreadPoolBuilder::new().stack_size(STACK_BYTES).build().context("cannot start the worker threads")?;
    // Deep trees are also freed by recursion, so whatever holds them ends on those threads.
    let mut batch = pool.install(|| analyze_all(args, repository, &folder, &target, is_operator))?;

    let (mut models, mut skipped, mut text) = (Vec::new(), 0, String::new());
    if is_operator && batch.results.len() == 1 {
        let written = batch.results.remove(0).1?;
        print(
            output,
            &format!("{}\n{}Model written to {}\n", written.report, batch.set_aside, written.path.display()),
        )?;
        return Ok(ExitCode::SUCCESS);
    }
    for (label, result) in &batch.results {
        match result {
            Ok(written) => {
                if is_operator {
                    print(output, &format!("{}\nModel written to {}\n\n", written.report, written.path.display()))?;
                } else if !written.report.is_empty() {
                    print(output, &format!("{}\n", written.report))?;
                }
                models.push(&written.model);
            }
            Err(error) if error.is::<NotRegistered>() => skipped += 1,
            Err(error) => text += &format!("FAILED {label}: {error:#}\n"),
        }
    }
    if skipped == batch.results.len() {
        return batch.results.remove(0).1.map(|_| ExitCode::FAILURE);
    }
    let code = if text.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE };
    print(output, &(text + &batch.set_aside + &summary(&models, skipped, batch.results.len())))?;
    Ok(code)
}

struct Written {
    model: Model,
    /// Empty if none is to be printed.
    report: String,
    path: PathBuf,
}

struct Batch {
    /// For each registration, its path under the argument and what came of it.
    results: Vec<(String, Result<Written>)>,
    /// A line for each registration that is not analyzed.
    set_aside: String,
}

fn analyze_all(
    args: &AnalyzeArgs,
    repository: Repository,
    top: &Path,
    target: &Target,
    is_operator: bool,
) -> Result<Batch> {
    let Found { operators, failures, set_aside } = discovery::find(&repository, top);
    let inside = |path: &Path| path.strip_prefix(top).unwrap_or(path).to_owned();
    let set_aside = set_aside.iter().map(|path| {
        format!(
            "Not analyzed: {} is among tests, examples or others' code; name its folder to analyze it\n",
            inside(path).display()
        )
    });
    let set_aside: String = set_aside.collect();
    if operators.is_empty() && failures.is_empty() {
        let folder = args.folder.display();
        let text = format!(
            "OPERATOR_DIR {folder} has no registration: no C++ file in it or below it has an OP_ADD(Type)\n{set_aside}"
        );
        bail!("{}", text.trim_end());
    }
    let names: Vec<&str> = operators.iter().map(|operator| &*operator.name).collect();
    let torch = TorchNpu::open(args.python.as_deref(), args.op_plugin.as_deref(), &names)?;
    let progress = if is_operator { ProgressBar::hidden() } else { ProgressBar::new(operators.len() as u64) };
    progress.set_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} operators, {eta} left")?);
    let one = |operator: &Operator| {
        let analyzed = catch_unwind(AssertUnwindSafe(|| {
            let analysis = analyze(&repository, operator, target, &torch)?;
            let report = match (args.brief, args.reports || is_operator) {
                (true, _) => report::brief(&analysis.model),
                (_, true) => report::full(&analysis, target),
                _ => String::new(),
            };
            anyhow::Ok((analysis.model, report))
        }));
        progress.inc(1);
        let (model, report) =
            analyzed.map_err(|_| anyhow!("the analyzer failed on this operator, which is a bug in aclsim"))??;
        let place = match &args.out {
            Some(out) => out.join(inside(&operator.folder)),
            None => operator.folder.join("tests/whitebox"),
        };
        let destination = place.join(&operator.subfolder);
        write_model(&model, &destination)?;
        Ok(Written { model, report, path: destination.join(MODEL_FILE) })
    };
    let label = |folder: &Path, subfolder: &Path| {
        let label: PathBuf = inside(folder).join(subfolder).components().collect();
        if label.as_os_str().is_empty() { args.folder.display().to_string() } else { label.display().to_string() }
    };
    let analyzed = operators.par_iter().with_max_len(1).map(|own| (label(&own.folder, &own.subfolder), one(own)));
    let mut results: Vec<_> = analyzed.collect();
    progress.finish_and_clear();
    results.extend(failures.into_iter().map(|(folder, error)| (label(&folder, Path::new("")), Err(error))));
    Ok(Batch { results, set_aside })
}

/// Replaces the model in one step, so that a reader sees the old one or the new one.
fn write_model(model: &Model, folder: &Path) -> Result<()> {
    let path = folder.join(MODEL_FILE);
    let write = || -> Result<()> {
        fs::create_dir_all(folder)?;
        let mut file = tempfile::Builder::new().permissions(Permissions::from_mode(0o666)).tempfile_in(folder)?;
        file.write_all((serde_json::to_string_pretty(model)? + "\n").as_bytes())?;
        file.as_file().sync_data()?;
        file.persist(&path).map_err(|failed| failed.error)?;
        Ok(())
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

fn print(output: &mut dyn Write, text: &str) -> Result<()> {
    aclsim_protocol::output::print(output, text).context("cannot write the report")
}

fn summary(models: &[&Model], skipped: usize, total: usize) -> String {
    let count = |holds: &dyn Fn(&Model) -> bool| models.iter().filter(|model| holds(model)).count();
    let has_shapes = |model: &Model| {
        !model.outputs.is_empty()
            && model.outputs.iter().all(|output| !matches!(output.shape, OutputShape::Derived { expr: None, .. }))
    };
    let has_rank = |model: &Model| !model.inputs.is_empty() && !model.is_unresolved("inputs[0].rank.max");
    format!(
        "{} of {total} models written, {} failed, {skipped} not registered for the platform\n  \
         {} with a shape rule for every output\n  {} with a greatest rank for the first input\n  \
         {} with an aclnn entry point\n  {} with a torch_npu entry point\n",
        models.len(),
        total - models.len() - skipped,
        count(&has_shapes),
        count(&has_rank),
        count(&|model| model.aclnn.is_some()),
        count(&|model| model.torch_npu_api_exposure.is_some()),
    )
}
