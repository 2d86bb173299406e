//! What is said and written about a run that has ended.

use aclsim_protocol::kind::Severity;
use aclsim_protocol::report::{Finding, Report};
use aclsim_protocol::text::counted;
use anyhow::{Result, bail};

use super::gather::Run;
use super::outputs::{Outputs, exit_case};
use super::process::Ending;

/// The exit status of a program that returned 0 but has an error finding.
pub const FOUND_ERRORS: Ending = Ending::Exited(1);

pub fn write(run: &Run, program_name: &str, outputs: &Outputs) -> Result<()> {
    let failure = (!run.ending.is_success()).then(|| format!("the program {}", run.ending));
    let failure = failure.or_else(|| run.troubles.first().cloned());
    // One that fails must not keep the others from being written.
    let report = outputs.write_reports(run, Report::to_json);
    let junit = outputs.write_junit(run, program_name, || vec![exit_case(failure.clone())]);
    report.and(junit).and(outputs.finish_traces(run))
}

/// A run must not pass with part of its results missing.
pub fn check_whole(run: &Run) -> Result<()> {
    match &run.troubles[..] {
        [] => Ok(()),
        troubles => bail!("the results are incomplete: {}", troubles.join("; ")),
    }
}

pub fn summary_of_all(report: &Report) -> String {
    let (errors, warnings) = (count(report, Severity::Error), count(report, Severity::Warning));
    let list: String = report.findings.iter().map(list_item).collect();
    format!("aclsim: in all processes: {}, {}{list}", counted(errors, "error"), counted(warnings, "warning"))
}

/// A new, indented line with the finding's kind and place.
pub fn list_item(finding: &Finding) -> String {
    let place = finding.sites.first().map(|site| format!("{site}{}", site.frame_lines()));
    format!("\n    {}: {}", finding.kind, place.unwrap_or_default())
}

pub fn count(report: &Report, severity: Severity) -> usize {
    report.findings.iter().filter(|finding| finding.severity == severity).count()
}
