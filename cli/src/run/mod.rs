//! `aclsim run`: runs a program against the library and turns its findings into an exit status.

mod gather;
mod launcher;
mod options;
mod outputs;
mod process;
mod program;
mod results;
mod signals;
mod stragglers;
mod sweep;

use std::process::ExitCode;

use aclsim_protocol::kind::Severity;
use aclsim_protocol::text::Printable;
use anyhow::Result;

use crate::toolkit;
use launcher::Launcher;
use outputs::Outputs;
use process::Ending;

pub use options::RunArgs;
pub use process::CannotStart;

pub fn run(arguments: &RunArgs) -> Result<ExitCode> {
    let outputs = Outputs::new(arguments.output_settings());
    outputs.discard_earlier();
    let settings = arguments.settings()?;
    outputs.check()?;
    let name = arguments.command.first().map(|name| Printable(name.display()).to_string()).unwrap_or_default();
    outputs.begin(&name)?;
    let scratch = toolkit::scratch().inspect_err(|_| outputs.abandon())?;
    let launcher = Launcher::new(arguments, &settings, scratch.path()).inspect_err(|_| outputs.abandon())?;
    let run = if arguments.wants_sweep()? { sweep::sweep } else { run_once };
    let ending = run(&launcher, &name, &outputs).inspect_err(|error| {
        if error.is::<CannotStart>() {
            outputs.abandon();
        }
    })?;
    // Passing on a signal runs no destructors.
    drop(scratch);
    Ok(ending.pass_on())
}

fn run_once(launcher: &Launcher, name: &str, outputs: &Outputs) -> Result<Ending> {
    let run = launcher.run(outputs)?;
    results::write(&run, name, outputs)?;
    let report = run.merged_report();
    if run.reports.is_empty() && run.ending.is_success() {
        eprintln!("aclsim: note: {name} made no call to the library, so nothing was checked");
    }
    // Each process has printed its own findings, but a test runner may have hidden those of its children.
    if run.reports.iter().any(|(&id, report)| id != run.process_id && !report.findings.is_empty()) {
        eprintln!("{}", results::summary_of_all(&report));
    }
    let has_errors = results::count(&report, Severity::Error) > 0;
    let ending = if run.ending.is_success() && has_errors { results::FOUND_ERRORS } else { run.ending };
    match results::check_whole(&run) {
        Err(error) if ending.is_success() => return Err(error),
        Err(error) => eprintln!("aclsim: {error}"),
        Ok(()) => {}
    }
    Ok(ending)
}
