//! `aclsim cases`: turns an operator's model into seeded test cases.
//!
//! `registration` and `entry_point` read the model into an `interface`. `suite` asks `search` for arguments that reach
//! each of the `goals` or break one rule, and `render` writes them as cases.

mod draw;
mod entry_point;
mod expression;
mod fields;
mod goals;
mod interface;
mod registration;
mod render;
mod repair;
mod search;
mod signature;
mod suite;
mod ttk;
mod value;
mod workflow;

use std::collections::BTreeSet;
use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use aclsim_analyzer::model::{MODEL_FILE, Model};
use aclsim_protocol::{input, output};
use anyhow::{Context, Result, bail};

use crate::case::{Argument, Case, Status};
use interface::Interface;
use suite::Suite;

/// How many items of a list a note names.
const NAMED_IN_A_NOTE: usize = 4;
const LARGEST_MODEL_MEBIBYTES: u64 = 64;

#[derive(Debug, clap::Args)]
pub struct CasesArgs {
    /// A model that `aclsim analyze` wrote, or the operator's folder
    #[arg(value_name = "MODEL")]
    pub model: PathBuf,
    /// An aclnn function of the model, the operator's type for its registration, or `all` for every aclnn function
    /// [default: the primary aclnn function, or else the registration]
    #[arg(long, value_name = "NAME")]
    pub entry: Option<String>,
    /// The same seed gives the same bytes
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Add this many random legal cases
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u32).range(..=100_000))]
    pub extra: u32,
    /// Write the cases to this file, and not to standard output
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Write the registration's legal cases to this folder, as the case files and TTK CSV of the vendor's workflow
    #[arg(long, value_name = "DIR", conflicts_with_all = ["entry", "out"])]
    pub workflow: Option<PathBuf>,
}

/// Runs the command, with what it could not do on standard error. The exit code is a failure if it made no case.
pub fn run(args: &CasesArgs) -> Result<ExitCode> {
    let model = read_model(&args.model)?;
    if let Some(folder) = &args.workflow {
        return write_workflow(&model, args, folder);
    }
    let soc = model.soc();
    let mut lines = String::new();
    for interface in interfaces(&model, args.entry.as_deref())? {
        let suite = suite::build(&interface, args.seed, args.extra);
        let cases = render::cases(&interface, &suite, soc.as_deref(), interface.name != model.op_type);
        notes(&interface, &suite, &cases).iter().for_each(|note| eprintln!("{}: {note}", interface.name));
        for case in &cases {
            lines += &(serde_json::to_string(case)? + "\n");
        }
    }
    if lines.is_empty() {
        return Ok(ExitCode::FAILURE);
    }
    match &args.out {
        Some(out) => replace(out, &lines).with_context(|| format!("cannot write --out {}", out.display()))?,
        None => output::print(io::stdout(), &lines)?,
    }
    Ok(ExitCode::SUCCESS)
}

fn write_workflow(model: &Model, args: &CasesArgs, folder: &Path) -> Result<ExitCode> {
    // The type goes into the names of files.
    if model.op_type.is_empty() || !model.op_type.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_') {
        bail!("the op_type of MODEL {} must be letters, digits and underscores", args.model.display());
    }
    let interface = registration::interface(model);
    let workflow::Files { files, notes } =
        workflow::files(model, &interface, &suite::build(&interface, args.seed, args.extra))?;
    notes.iter().for_each(|note| eprintln!("{}: {note}", interface.name));
    for (name, text) in &files {
        let written = fs::create_dir_all(folder).and_then(|()| replace(&folder.join(name), text));
        written.with_context(|| format!("cannot write {name} in --workflow {}", folder.display()))?;
    }
    Ok(if files.is_empty() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

fn read_model(given: &Path) -> Result<Model> {
    let inside = [given.join(MODEL_FILE), given.join("tests/whitebox").join(MODEL_FILE)];
    let path = inside.iter().find(|path| path.is_file()).map_or(given, PathBuf::as_path);
    if path.is_dir() {
        let places = [given.to_owned(), given.join("tests/whitebox")];
        let subfolders = places.iter().flat_map(fs::read_dir).flatten().flatten().map(|entry| entry.path());
        if let Some(one) = subfolders.filter(|folder| folder.join(MODEL_FILE).is_file()).min() {
            bail!(
                "MODEL {} has a model for each of its operators; name one, such as {}",
                given.display(),
                one.display()
            );
        }
        bail!("MODEL {} has no {MODEL_FILE}; run `aclsim analyze` on it first", given.display());
    }
    let bytes =
        input::read(path, LARGEST_MODEL_MEBIBYTES).with_context(|| format!("cannot read MODEL {}", path.display()))?;
    serde_json::from_slice(bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes))
        .with_context(|| format!("{} is not an operator model", path.display()))
}

fn interfaces(model: &Model, entry: Option<&str>) -> Result<Vec<Interface>> {
    let all = || model.aclnn.iter().chain(&model.other_aclnn);
    let chosen: Vec<_> = match entry {
        None => model.aclnn.iter().collect(),
        Some(name) => all().filter(|entry| name == "all" || entry.name == name).collect(),
    };
    if let Some(name) = entry.filter(|&name| chosen.is_empty() && name != "all" && name != model.op_type) {
        let names: Vec<&str> = all().map(|entry| entry.name.as_str()).chain([model.op_type.as_str(), "all"]).collect();
        bail!("--entry is {name}; it must be one of {}", names.join(", "));
    }
    let readable = chosen.into_iter().filter_map(|entry| {
        entry_point::interface(model, entry).inspect_err(|error| eprintln!("{}: no cases: {error}", entry.name)).ok()
    });
    let interfaces: Vec<Interface> = readable.collect();
    Ok(if interfaces.is_empty() { vec![registration::interface(model)] } else { interfaces })
}

fn notes(interface: &Interface, suite: &Suite, cases: &[Case<Argument>]) -> Vec<String> {
    if cases.is_empty() {
        return vec![format!("no cases: the search found no call that keeps all {} rules", interface.rules.len())];
    }
    let illegal = cases.iter().filter(|case| case.breaks.is_some()).count();
    let unknown = cases.iter().filter(|case| case.status == Status::Unknown).count();
    let mut notes =
        vec![format!("{} legal and {illegal} illegal cases, {unknown} with no status", cases.len() - illegal)];
    notes.extend(interface.doubts.iter().map(|doubt| format!("success is not claimed: {doubt}")));
    notes.extend(
        suite
            .strays
            .then(|| "success is not claimed: no call was found that also keeps the operator's rules".to_owned()),
    );
    let unsettled = BTreeSet::from_iter(suite.unsettled.iter().map(|&at| &interface.parameters[at].name));
    notes.extend(unsettled.iter().map(|name| format!("the model does not always settle the shape of {name}")));
    notes.extend(interface.notes.iter().cloned());
    for (lack, items) in
        [("no legal case was found for", &suite.uncovered), ("no case was found that breaks only", &suite.unbroken)]
    {
        let mut named: Vec<String> = items.iter().take(NAMED_IN_A_NOTE).map(|item| format!("`{item}`")).collect();
        named.extend((items.len() > NAMED_IN_A_NOTE).then(|| format!("{} more", items.len() - NAMED_IN_A_NOTE)));
        notes.extend((!items.is_empty()).then(|| format!("{lack} {}", named.join(", "))));
    }
    notes
}

/// Leaves an existing file whole if the new one cannot be written.
fn replace(path: &Path, text: &str) -> io::Result<()> {
    let path = path.canonicalize().or_else(|_| std::path::absolute(path))?;
    if path.exists() && !path.is_file() {
        return fs::write(path, text);
    }
    let mut draft = tempfile::Builder::new()
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(path.parent().unwrap_or(&path))?;
    draft.write_all(text.as_bytes())?;
    draft.persist(path)?;
    Ok(())
}
