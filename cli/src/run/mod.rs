//! `aclsim run`: runs a program against the library and turns its findings into an exit status.

mod launcher;
mod options;
mod outputs;
mod process;
mod program;
mod sweep;

use std::process::ExitCode;

use anyhow::Result;

use crate::toolkit;
use aclsim_protocol::junit::Case;
use aclsim_protocol::kind::Severity;
use aclsim_protocol::report::{Finding, Report};
use launcher::{Launcher, Run};
use outputs::Outputs;
use process::Ending;

pub use options::RunArgs;
pub use process::CannotStart;

/// The exit status of a program that returned 0 but has an error finding.
const FOUND_ERRORS: Ending = Ending::Exited(1);

pub fn run(arguments: &RunArgs) -> Result<ExitCode> {
    let outputs = Outputs::check(&arguments.settings()?)?;
    let scratch = toolkit::scratch()?;
    let launcher = Launcher::new(arguments, scratch.path())?;
    let ending =
        if arguments.wants_sweep()? { sweep::sweep(&launcher, &outputs)? } else { run_once(&launcher, &outputs)? };
    // Passing on a signal runs no destructors.
    drop(scratch);
    Ok(ending.pass_on())
}

fn run_once(launcher: &Launcher, outputs: &Outputs) -> Result<Ending> {
    let run = launcher.run(outputs.wants_trace())?;
    write_results(&run, launcher.program_name(), outputs)?;
    let report = run.merged_report();
    if run.reports.is_empty() && run.ending.is_success() {
        eprintln!("aclsim: note: {} made no call to the library, so nothing was checked", launcher.program_name());
    }
    // Each process has printed its own findings, but a test runner may have hidden those of its children.
    if run.reports.iter().any(|(&id, report)| id != run.process_id && !report.findings.is_empty()) {
        eprintln!("{}", summary_of_all(&report));
    }
    Ok(if run.ending.is_success() && count(&report, Severity::Error) > 0 { FOUND_ERRORS } else { run.ending })
}

fn write_results(run: &Run, program_name: &str, outputs: &Outputs) -> Result<()> {
    outputs.write_traces(run)?;
    outputs.write_reports(run, Report::to_json)?;
    outputs.write_junit(run, program_name, || {
        // Findings alone would show a crashed run as green.
        let failure = (!run.ending.is_success()).then(|| ("exit".to_owned(), format!("the program {}", run.ending)));
        vec![Case { name: "exit status".to_owned(), site: None, failure, details: String::new() }]
    })
}

fn summary_of_all(report: &Report) -> String {
    let (errors, warnings) = (count(report, Severity::Error), count(report, Severity::Warning));
    let list: String = report.findings.iter().map(list_item).collect();
    format!("aclsim: in all processes: {}, {}{list}", counted(errors, "error"), counted(warnings, "warning"))
}

/// A new, indented line with the finding's kind and place.
fn list_item(finding: &Finding) -> String {
    let place = finding.sites.first().map_or_else(|| finding.message.clone(), ToString::to_string);
    format!("\n    {}: {place}", finding.kind)
}

fn count(report: &Report, severity: Severity) -> usize {
    report.findings.iter().filter(|finding| finding.severity == severity).count()
}

fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
