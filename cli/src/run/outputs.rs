//! The files that the user asked for: report, JUnit results and trace.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use aclsim_protocol::document::Document;
use aclsim_protocol::junit::{self, Case};
use aclsim_protocol::output::{expand_process_id, is_per_process, is_stream, numbered, write_whole};
use aclsim_protocol::process::{Head, Process};
use aclsim_protocol::report::Report;
use aclsim_protocol::settings::{self, Settings};
use aclsim_protocol::text::Printable;
use aclsim_protocol::timeline;
use anyhow::{Context, Result, ensure};

use super::gather::Run;

/// What is near the start of a report, of a JUnit file and of a trace.
const SIGNATURES: [&str; 3] = ["{\n  \"version\": ", "<testsuites name=\"aclsim\"", "{\"displayTimeUnit\":\"ns\","];

#[derive(Default)]
pub struct Outputs {
    report: Option<PathBuf>,
    junit: Option<PathBuf>,
    trace: Option<PathBuf>,
}

impl Outputs {
    pub fn new(Settings { report, junit, trace, .. }: Settings) -> Outputs {
        Outputs { report, junit, trace }
    }

    /// Empties the files that we wrote ourselves, so that they cannot pass for those of a run that is refused.
    pub fn discard_earlier(&self) {
        let is_ours = |path: &&Path| {
            let mut head = Vec::new();
            let read = File::open(path).and_then(|file| file.take(256).read_to_end(&mut head));
            read.is_ok() && SIGNATURES.iter().any(|signature| String::from_utf8_lossy(&head).contains(signature))
        };
        for path in [&self.report, &self.junit, &self.trace].into_iter().filter_map(single_file).filter(is_ours) {
            // If this fails, so will the check that follows.
            let _ = write_whole(path, "");
        }
    }

    /// Makes sure that each file can be written, and leaves those that exist as they are.
    pub fn check(&self) -> Result<()> {
        let named = [("report", &self.report), ("JUnit results", &self.junit), ("trace", &self.trace)];
        let wanted: Vec<_> = named.into_iter().filter_map(|(what, path)| Some((what, path.as_ref()?))).collect();
        for (position, (what, path)) in wanted.iter().enumerate() {
            check_writable(&expand_process_id(path, std::process::id()))
                .with_context(|| format!("cannot write the {what} to {}", Printable(path.display())))?;
            for (other, other_path) in &wanted[..position] {
                ensure!(
                    path != other_path,
                    "the {other} and the {what} would both go to {}",
                    Printable(path.display())
                );
            }
        }
        Ok(())
    }

    /// Replaces what an earlier run has left by files that say that this one has not finished.
    pub fn begin(&self, suite_name: &str) -> Result<()> {
        let running = Process::current();
        let unfinished = exit_case(Some("the run did not finish".to_owned())).render(suite_name);
        let contents = [
            (&self.report, Document::Json.assemble(&[], suite_name, Some(running))),
            (&self.junit, Document::Junit.assemble(&[&unfinished], suite_name, Some(running))),
            (&self.trace, timeline::unclaimed(running)),
        ];
        contents.iter().try_for_each(|(path, text)| {
            single_file(path).map_or(Ok(()), |path| write_whole(path, text).with_context(|| cannot_write(path)))
        })
    }

    /// For a program that never started, since a report without findings would pass for a clean run.
    pub fn abandon(&self) {
        if let Some(path) = single_file(&self.report) {
            let _ = if path.is_symlink() { fs::write(path, "") } else { fs::remove_file(path) };
        }
    }

    /// The files that the program's processes write to themselves, so that they hold what happened if we are killed.
    pub fn shared(&self) -> impl Iterator<Item = (&'static str, &Path)> {
        let all = [(settings::REPORT, &self.report), (settings::JUNIT, &self.junit), (settings::TRACE, &self.trace)];
        all.into_iter()
            .filter_map(|(variable, path)| Some((variable, path.as_deref().filter(|path| !is_stream(path))?)))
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
            junit::render(&cases, suite_name)
        })
    }

    /// The first process to make a call has taken the path, which is due to the program itself if it made one too.
    pub fn finish_traces(&self, run: &Run) -> Result<()> {
        let Some(path) = self.trace.as_deref().filter(|path| !is_per_process(path)) else { return Ok(()) };
        let taken = if is_stream(path) { &run.trace_for_stream() } else { path };
        let finish = || {
            let owner = |path: &Path| Head::read(&File::open(path).ok()?).ok()?.get::<Process>(timeline::OWNER);
            let programs = numbered(taken, run.process_id);
            let is_of_this_run =
                File::open(&programs).is_ok_and(|file| Head::read(&file).is_ok_and(|it| it.running().is_some()));
            if let Some(first) = owner(taken).filter(|_| is_of_this_run) {
                fs::copy(taken, numbered(taken, first.id))?;
                fs::copy(&programs, taken)?;
                fs::remove_file(programs)?;
            }
            if owner(taken).is_some_and(|owner| !owner.is_alive()) {
                timeline::mend(&File::options().read(true).write(true).open(taken)?)?;
            }
            if taken != path && taken.exists() {
                io::copy(&mut File::open(taken)?, &mut File::create(path)?)?;
            }
            io::Result::Ok(())
        };
        finish().with_context(|| cannot_write(path))
    }
}

/// Findings alone would show a crashed run as green.
pub fn exit_case(failure: Option<String>) -> Case<'static> {
    let failure = failure.map(|message| ("exit".to_owned(), message));
    Case { name: "exit status".to_owned(), site: None, failure, details: String::new() }
}

fn single_file(path: &Option<PathBuf>) -> Option<&Path> {
    path.as_deref().filter(|path| !is_per_process(path) && !is_stream(path))
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", Printable(path.display()))
}

/// Writes one file for all processes, or one for each if the path has `%p` in it.
fn write_each(path: Option<&Path>, run: &Run, render: impl Fn(&Report) -> String) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    let write = |id: u32, report: &Report| {
        let path = expand_process_id(path, id);
        write_whole(&path, &render(report)).with_context(|| cannot_write(&path))
    };
    if is_per_process(path) && !run.reports.is_empty() {
        return run.reports.iter().try_for_each(|(&id, report)| write(id, report));
    }
    write(run.process_id, &run.merged_report())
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
