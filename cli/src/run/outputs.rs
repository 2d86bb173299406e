//! The files that the user asked for: report, JUnit results and trace.

use std::fs::{self, File, OpenOptions};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

use super::launcher::Run;
use aclsim_protocol::junit::{self, Case};
use aclsim_protocol::report::{Report, write_whole};
use aclsim_protocol::settings::{Settings, expand_process_id};

pub struct Outputs {
    report: Option<PathBuf>,
    junit: Option<PathBuf>,
    trace: Option<PathBuf>,
}

impl Outputs {
    /// Makes sure that each file can be written, and leaves those that exist as they are.
    pub fn check(settings: &Settings) -> Result<Outputs> {
        let named = [("report", &settings.report), ("JUnit results", &settings.junit), ("trace", &settings.trace)];
        let wanted: Vec<_> = named.into_iter().filter_map(|(what, path)| Some((what, path.as_ref()?))).collect();
        for (position, (what, path)) in wanted.iter().enumerate() {
            check_writable(&expand_process_id(path, std::process::id()))
                .with_context(|| format!("cannot write the {what} to {}", path.display()))?;
            for (other, other_path) in &wanted[..position] {
                ensure!(path != other_path, "the {other} and the {what} would both go to {}", path.display());
            }
        }
        Ok(Outputs { report: settings.report.clone(), junit: settings.junit.clone(), trace: settings.trace.clone() })
    }

    pub fn wants_trace(&self) -> bool {
        self.trace.is_some()
    }

    pub fn write_reports(&self, run: &Run, render: impl Fn(&Report) -> String) -> Result<()> {
        write_each(self.report.as_deref(), run, render)
    }

    /// Writes a case for each finding, and then `more_cases`.
    pub fn write_junit<'a>(&self, run: &Run, suite_name: &str, more_cases: impl Fn() -> Vec<Case<'a>>) -> Result<()> {
        write_each(self.junit.as_deref(), run, |report| {
            let mut cases = more_cases();
            cases.splice(..0, report.findings.iter().map(Case::from));
            junit::render_cases(&cases, suite_name)
        })
    }

    /// The program's own trace gets the path given, or that of its first child if it made no call itself, as a script
    /// does. The others get their process id before the extension.
    pub fn write_traces(&self, run: &Run) -> Result<()> {
        let Some(path) = &self.trace else { return Ok(()) };
        let Some(&first) = run.traces.keys().next() else {
            eprintln!("aclsim: note: the program left no trace, so {} was not written", path.display());
            return Ok(());
        };
        let main = if run.traces.contains_key(&run.process_id) { run.process_id } else { first };
        for (&id, trace) in &run.traces {
            let path =
                if id == main || is_per_process(path) { expand_process_id(path, id) } else { numbered(path, id) };
            let copy = || io::copy(&mut File::open(trace)?, &mut File::create(&path)?);
            copy().with_context(|| format!("cannot write {}", path.display()))?;
        }
        Ok(())
    }
}

/// Writes one file for all processes, or one for each if the path has `%p` in it.
fn write_each(path: Option<&Path>, run: &Run, render: impl Fn(&Report) -> String) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    let write = |id: u32, report: &Report| {
        let path = expand_process_id(path, id);
        write_whole(&path, &render(report)).with_context(|| format!("cannot write {}", path.display()))
    };
    if is_per_process(path) && !run.reports.is_empty() {
        return run.reports.iter().try_for_each(|(&id, report)| write(id, report));
    }
    write(run.process_id, &run.merged_report())
}

fn is_per_process(path: &Path) -> bool {
    path.as_os_str().as_bytes().windows(2).any(|pair| pair == b"%p")
}

fn numbered(path: &Path, process_id: u32) -> PathBuf {
    let numbered = path.with_extension(process_id.to_string());
    numbered.with_added_extension(path.extension().unwrap_or_default())
}

fn check_writable(path: &Path) -> io::Result<()> {
    match path.metadata() {
        // Opening a pipe and closing it again would end its reader.
        Ok(found) if !found.is_file() && !found.is_dir() => Ok(()),
        Ok(_) => OpenOptions::new().append(true).open(path).map(drop),
        // The path may be a link to a file that is not there yet.
        Err(_) => File::create(path).and_then(|_| fs::remove_file(path.canonicalize()?)),
    }
}
