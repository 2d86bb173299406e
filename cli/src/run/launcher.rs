//! Starts the program in the library's environment, and collects what each of its processes left behind.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result};
use tempfile::TempDir;

use super::options::{FAULT_SWEEP, RunArgs};
use super::process::{self, Ending};
use super::program;
use crate::toolkit::{self, Toolkit};
use aclsim_protocol::report::{Finding, Report};
use aclsim_protocol::settings;

pub struct Launcher<'a> {
    program: PathBuf,
    program_name: String,
    arguments: &'a [OsString],
    environment: Vec<(&'static str, OsString)>,
    scratch: &'a Path,
}

/// One finished run of the program.
pub struct Run {
    pub process_id: u32,
    pub ending: Ending,
    /// By process id, for every process that used the library.
    pub reports: BTreeMap<u32, Report>,
    pub traces: BTreeMap<u32, PathBuf>,
    /// Holds the trace files.
    _folder: TempDir,
}

impl<'a> Launcher<'a> {
    pub fn new(arguments: &'a RunArgs, scratch: &'a Path) -> Result<Launcher<'a>> {
        let (name, rest) = arguments.command.split_first().context("no program was given")?;
        let toolkit = Toolkit::find_or_unpack(scratch)?;
        let program = program::build_if_source(Path::new(name), &toolkit, scratch)?;

        let mut environment = toolkit.environment();
        environment.extend(arguments.given().into_iter().map(|given| (given.variable, given.value)));
        if program::has_rpath(&program) {
            environment.push(toolkit::prepend("LD_PRELOAD", toolkit::LIBRARY_NAME));
            // AddressSanitizer refuses to start behind a preloaded library, although ours replaces none of its calls.
            environment.push(toolkit::prepend("ASAN_OPTIONS", "verify_asan_link_order=0"));
        }
        Ok(Launcher { program, program_name: name.display().to_string(), arguments: rest, environment, scratch })
    }

    pub fn program_name(&self) -> &str {
        &self.program_name
    }

    /// Runs the program with our standard streams.
    pub fn run(&self, with_trace: bool) -> Result<Run> {
        self.collect(with_trace, process::run_attached)
    }

    /// Runs the program with no input or output, and with one injected failure.
    pub fn run_with_fault(&self, fault: &str, limit: Duration) -> Result<Run> {
        self.collect(false, |command| {
            command.env(settings::FAULT, fault).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
            process::run_detached(command, limit)
        })
    }

    /// Each process writes files of its own in a private folder, so none can overwrite another's.
    fn collect(&self, with_trace: bool, run: impl FnOnce(&mut Command) -> Result<(u32, Ending)>) -> Result<Run> {
        let folder = tempfile::tempdir_in(self.scratch).context("cannot make a temporary folder")?;
        let mut command = Command::new(&self.program);
        command.args(self.arguments).envs(self.environment.iter().map(|(name, value)| (name, value)));
        command.env(settings::REPORT, folder.path().join("%p.report"));
        command.env_remove(settings::JUNIT).env_remove(settings::TRACE);
        // An `aclsim run` inside the program would start a sweep of its own in each of our runs.
        command.env_remove(FAULT_SWEEP);
        if with_trace {
            command.env(settings::TRACE, folder.path().join("%p.trace"));
        }
        let (process_id, ending) = run(&mut command)?;

        let reports = files_by_process(folder.path(), "report")?.into_iter().map(|(id, path)| {
            let report =
                fs::read(path).map_err(anyhow::Error::from).and_then(|json| Ok(serde_json::from_slice(&json)?));
            Ok((id, report.with_context(|| format!("cannot read the report of process {id}"))?))
        });
        let (reports, traces) = (reports.collect::<Result<_>>()?, files_by_process(folder.path(), "trace")?);
        Ok(Run { process_id, ending, reports, traces, _folder: folder })
    }
}

fn files_by_process(folder: &Path, extension: &str) -> Result<BTreeMap<u32, PathBuf>> {
    let entries = fs::read_dir(folder).with_context(|| format!("cannot read {}", folder.display()))?;
    let paths = entries.flatten().map(|entry| entry.path());
    let wanted = paths.filter(|path| path.extension().is_some_and(|found| found == extension));
    Ok(wanted.filter_map(|path| Some((path.file_stem()?.to_str()?.parse().ok()?, path))).collect())
}

impl Run {
    /// The findings of all processes, with those of one kind at the same places counted together.
    pub fn merged_report(&self) -> Report {
        let mut merged = Report::default();
        let mut earlier = BTreeMap::new();
        for report in self.reports.values() {
            // Only repeats in another process are merged: the library has its reasons for what it keeps apart.
            let mut added = Vec::new();
            for finding in &report.findings {
                let key = (finding.kind, &finding.sites);
                if let Some(&position) = earlier.get(&key) {
                    let first: &mut Finding = &mut merged.findings[position];
                    first.count += finding.count;
                } else {
                    added.push((key, merged.findings.len()));
                    merged.findings.push(finding.clone());
                }
            }
            earlier.extend(added);
            merged.injected.extend_from_slice(&report.injected);
        }
        merged
    }
}
