//! What the processes of one run have left in its folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use aclsim_protocol::document::read_unfinished;
use aclsim_protocol::input;
use aclsim_protocol::report::{self, Finding, Report};
use aclsim_protocol::run::{RunFolder, Spilled};
use anyhow::{Context, Result};
use tempfile::TempDir;

use super::process::Ending;

/// One finished run of the program.
pub struct Run {
    pub process_id: u32,
    pub ending: Ending,
    /// By process id, for every process that used the library.
    pub reports: BTreeMap<u32, Report>,
    /// What could not be written or read, and so is missing from the results.
    pub troubles: Vec<String>,
    folder: TempDir,
}

/// A trace is written in place, so one for a pipe waits here until the run has ended.
pub fn trace_for_stream(folder: &Path) -> PathBuf {
    folder.join("trace.json")
}

impl Run {
    pub fn gather(folder: TempDir, process_id: u32, ending: Ending) -> Result<Run> {
        let cannot_read = || format!("cannot read {}", folder.path().display());
        let (mut reports, mut troubles) = (BTreeMap::<u32, Report>::new(), Vec::new());
        for entry in fs::read_dir(folder.path()).with_context(cannot_read)? {
            let path = entry.with_context(cannot_read)?.path();
            let id = path.file_name().and_then(|name| name.to_str()?.strip_suffix(".report")?.parse().ok());
            match id.map(|id| (id, read_report(&path))) {
                Some((id, Ok(report))) => drop(reports.insert(id, report)),
                Some((id, Err(error))) => troubles.push(format!("cannot read the report of process {id}: {error}")),
                None => {}
            }
        }
        for spilled in RunFolder(folder.path().to_owned()).spilled().with_context(cannot_read)? {
            match spilled {
                Spilled::Trouble(trouble) => troubles.push(trouble),
                Spilled::Finding { process, finding } => {
                    // A later write may have succeeded.
                    let findings = &mut reports.entry(process).or_default().findings;
                    if findings.iter().all(|known| identity(known) != identity(&finding)) {
                        findings.push(finding);
                    }
                }
            }
        }
        Ok(Run { process_id, ending, reports, troubles, folder })
    }

    pub fn trace_for_stream(&self) -> PathBuf {
        trace_for_stream(self.folder.path())
    }

    /// The findings of all processes, with those of one kind at the same places counted together.
    pub fn merged_report(&self) -> Report {
        let mut merged = Report::default();
        let mut earlier = BTreeMap::new();
        for report in self.reports.values() {
            // Only repeats in another process are merged: the library has its reasons for what it keeps apart.
            let mut added = Vec::new();
            for finding in &report.findings {
                if let Some(&position) = earlier.get(&identity(finding)) {
                    let first: &mut Finding = &mut merged.findings[position];
                    first.count += finding.count;
                } else {
                    added.push((identity(finding), merged.findings.len()));
                    merged.findings.push(finding.clone());
                }
            }
            earlier.extend(added);
            merged.injected.extend_from_slice(&report.injected);
        }
        merged
    }
}

fn identity(finding: &Finding) -> impl Ord {
    (finding.kind, finding.severity, &finding.sites)
}

fn read_report(path: &Path) -> Result<Report> {
    Ok(read_unfinished(&String::from_utf8_lossy(&input::read(path, report::LARGEST)?))?)
}
