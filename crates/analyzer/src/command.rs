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

use crate::cpp::source::file_name;
use crate::model::{MODEL_FILE, Model, OutputShape, Rank};
use crate::repository::{Repository, walk};
use crate::steps::registration::{NotRegistered, registration_files};
use crate::steps::torch::TorchNpu;
use crate::steps::{Analysis, Target, analyze};

/// Enough for the deepest syntax and calls that the limits admit. Untouched stack costs no memory.
const STACK_BYTES: usize = 256 << 20;

#[derive(Debug, Clone, clap::Args)]
pub struct AnalyzeArgs {
    /// An operator's folder (the one holding op_host/), or a folder with many operators below it
    #[arg(value_name = "OPERATOR_DIR")]
    pub folder: PathBuf,
    /// The SoC, as named in AddConfig [default: the first that the operator registers]
    #[arg(long, value_name = "SOC")]
    pub platform: Option<String>,
    /// Take the first registered SoC of this architecture, such as 2201 or 3510
    #[arg(long, value_name = "N")]
    pub npu_arch: Option<i64>,
    /// The number of cores, repeated in the report
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub cores: Option<u32>,
    /// The size of the unified buffer, repeated in the report
    #[arg(long, value_name = "BYTES", value_parser = clap::value_parser!(u64).range(1..))]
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
    let operators = if is_operator { vec![folder.clone()] } else { operators_under(&folder) };
    if operators.is_empty() {
        bail!(
            "OPERATOR_DIR {} holds no registration: no op_host/*_def.cpp or op_kernel_aicpu/*_def.cpp in it or below it",
            args.folder.display()
        );
    }
    let repository = match Repository::root_above(&folder) {
        Some(root) => Repository::new(root),
        None if is_operator => Repository::beside(&folder),
        None => Repository::new(&folder),
    };
    let names: Vec<&str> = operators.iter().map(|operator| file_name(operator)).collect();
    let torch = TorchNpu::open(args.python.as_deref(), args.op_plugin.as_deref(), &names)?;

    let progress = if is_operator { ProgressBar::hidden() } else { ProgressBar::new(operators.len() as u64) };
    progress.set_style(ProgressStyle::with_template("{wide_bar} {pos}/{len} operators, {eta} left")?);
    let one = |operator: &PathBuf| {
        let analyzed = catch_unwind(AssertUnwindSafe(|| analyze(&repository, operator, &target, &torch)));
        progress.inc(1);
        let analysis =
            analyzed.map_err(|_| anyhow!("the analyzer failed on this operator, which is a bug in aclsim"))??;
        let destination = match &args.out {
            Some(out) => out.join(operator.strip_prefix(&folder)?),
            None => operator.join("tests/whitebox"),
        };
        write_model(&analysis.model, &destination)?;
        Ok((analysis, destination.join(MODEL_FILE)))
    };
    // Zero asks for one thread to a core.
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(usize::from(is_operator))
        .stack_size(STACK_BYTES)
        .build()
        .context("cannot start the worker threads")?;
    let mut results: Vec<Result<(Analysis, PathBuf)>> =
        pool.install(|| operators.par_iter().with_max_len(1).map(one).collect());
    progress.finish_and_clear();
    // Deep trees are also freed by recursion.
    pool.install(|| drop((repository, torch)));

    if is_operator {
        let (analysis, path) = results.remove(0)?;
        print(output, &format!("{}\nModel written to {}\n", analysis.report, path.display()))?;
        return Ok(ExitCode::SUCCESS);
    }
    let (mut models, mut skipped, mut failures) = (Vec::new(), 0, String::new());
    for (operator, result) in operators.iter().zip(&results) {
        match result {
            Ok((analysis, _)) => {
                if args.reports {
                    print(output, &format!("{}\n", analysis.report))?;
                }
                models.push(&analysis.model);
            }
            Err(error) if error.is::<NotRegistered>() => skipped += 1,
            Err(error) => failures += &format!("FAILED {}: {error:#}\n", operator.strip_prefix(&folder)?.display()),
        }
    }
    if skipped == operators.len() {
        return Err(results.remove(0).err().unwrap_or_else(|| anyhow!("no operator is registered for this platform")));
    }
    print(output, &(failures.clone() + &summary(&models, skipped, operators.len())))?;
    Ok(if failures.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn operators_under(folder: &Path) -> Vec<PathBuf> {
    let folders = walk(folder).filter(|entry| entry.file_type().is_dir()).map(walkdir::DirEntry::into_path);
    // A folder that cannot be listed is kept, so that its failure is reported.
    folders.filter(|folder| !registration_files(folder).is_ok_and(|files| files.is_empty())).collect()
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

/// A reader that stops early, such as `head`, is no error.
fn print(output: &mut dyn Write, text: &str) -> Result<()> {
    match output.write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error).context("cannot write the report"),
        _ => Ok(()),
    }
}

fn summary(models: &[&Model], skipped: usize, total: usize) -> String {
    let count = |holds: &dyn Fn(&Model) -> bool| models.iter().filter(|model| holds(model)).count();
    let has_shapes = |model: &Model| {
        !model.outputs.is_empty()
            && model.outputs.iter().all(|output| !matches!(output.shape, OutputShape::Derived { expr: None, .. }))
    };
    let has_rank = |model: &Model| matches!(model.inputs.first().map(|input| &input.rank), Some(Rank::Range(range)) if range.max.is_some());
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
