//! The files that a process keeps up to date, at a cost in proportion to what is new in them.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::shared_file::SharedFile;
use super::spill::Spill;
use super::trace::Trace;
use crate::base::{Role, Site};
use aclsim_protocol::document::Document;
use aclsim_protocol::kind::Severity;
use aclsim_protocol::output::expand_process_id;
use aclsim_protocol::report::{self, Report};
use aclsim_protocol::run::{RunFolder, Spilled};
use aclsim_protocol::settings::{self, BadSetting};
use aclsim_protocol::text::Printable;

/// A count that has grown pays for rewriting this many entries.
const ENTRIES_PER_CHANGE: usize = 4;

/// Where findings go. The paths may have `%p` in them.
#[derive(Clone, Default)]
pub struct Destinations {
    /// Those that the process's own variables name.
    pub named: Vec<(Document, PathBuf)>,
    pub trace: Option<PathBuf>,
    /// The launcher's folder, and the files that it was asked for. It writes those itself, unless it is killed first.
    pub run: Option<(RunFolder, Vec<(Document, PathBuf)>)>,
}

impl Destinations {
    pub fn is_empty(&self) -> bool {
        self.named.is_empty() && self.trace.is_none() && self.run.is_none()
    }
}

struct Output {
    file: SharedFile,
    is_for_launcher: bool,
    /// A write has failed, and no rewrite has succeeded since.
    is_behind: bool,
}

#[derive(Default)]
pub(super) struct Files {
    outputs: Vec<Output>,
    trace: Option<Trace>,
    spill: Option<Spill>,
    changed_counts: usize,
    has_error: bool,
}

impl Files {
    /// Writes each file at once, so that a path which cannot be written shows at the start.
    pub fn open(destinations: &Destinations, describe: fn(Site, Role) -> report::Site) -> (Files, Vec<BadSetting>) {
        let (mut files, mut problems) = (Files::default(), Vec::new());
        let mut note = |variable, path: &Path, error: io::Error| {
            let (value, allowed) = (path.display().to_string(), format!("a writable file ({error})"));
            problems.push(BadSetting { variable, value, allowed });
        };
        let own = |path: &Path| expand_process_id(path, std::process::id());
        for (document, path) in &destinations.named {
            let variable = if *document == Document::Json { settings::REPORT } else { settings::JUNIT };
            files.join(*document, own(path)).unwrap_or_else(|error| note(variable, &own(path), error));
        }
        if let Some((run, asked_for)) = &destinations.run {
            files.spill = Spill::open(run).ok();
            let report = own(&run.report());
            files.join(Document::Json, report.clone()).unwrap_or_else(|error| note(settings::REPORT, &report, error));
            asked_for.iter().for_each(|(document, path)| drop(files.join(*document, own(path))));
        }
        if let Some(path) = destinations.trace.as_deref().filter(|path| *path != "/dev/null").map(own) {
            files.trace = Trace::open(path.clone(), describe).map_err(|error| note(settings::TRACE, &path, error)).ok();
        }
        (files, problems)
    }

    fn join(&mut self, document: Document, path: PathBuf) -> io::Result<()> {
        if self.outputs.iter().all(|output| output.file.path != path) {
            let is_for_launcher = RunFolder::holding(&path).is_some();
            self.outputs.push(Output { file: SharedFile::open(path, document)?, is_for_launcher, is_behind: false });
        }
        Ok(())
    }

    pub fn is_tracing(&self) -> bool {
        self.trace.is_some()
    }

    /// A trace with a gap would mislead, so it ends at the first write that fails.
    pub fn trace(&mut self, write: impl FnOnce(&mut Trace) -> io::Result<()>) {
        let Some(trace) = &mut self.trace else { return };
        if let Err(error) = write(trace) {
            let trouble = format!("{}, so the trace is cut short", cannot_write(&trace.path, &error));
            print(&format_args!("aclsim: {trouble}"));
            self.spill.iter_mut().for_each(|spill| spill.add(&Spilled::Trouble(trouble.clone())));
            self.trace = None;
        }
    }

    /// Saves the last finding of the report, which is new.
    pub fn add(&mut self, report: &Report) {
        let Some(finding) = report.findings.last() else { return };
        // An append leaves JUnit's totals as they are, and those must not say that all is well.
        let is_error = finding.severity == Severity::Error;
        let must_rewrite = report.findings.len() == 1 || is_error && !self.has_error;
        self.has_error |= is_error;
        for output in &mut self.outputs {
            let is_saved = match if must_rewrite { Ok(false) } else { output.file.append(finding) } {
                Ok(true) => true,
                Ok(false) => (must_rewrite || !output.is_behind) && output.rewrite(report, false),
                Err(error) => output.fall_behind(&error),
            };
            if let Some(spill) = self.spill.as_mut().filter(|_| !is_saved && output.is_for_launcher) {
                spill.add(&Spilled::Finding { process: std::process::id(), finding: finding.clone() });
            }
        }
    }

    /// Notes that a count has grown, and saves the counts once enough have to pay for it.
    pub fn recount(&mut self, report: &Report) {
        self.changed_counts += 1;
        let entries =
            self.outputs.iter().map(|output| output.file.entry_count()).fold(report.findings.len(), usize::max);
        if self.changed_counts * ENTRIES_PER_CHANGE >= entries {
            self.rewrite(report, false);
        }
    }

    /// After findings have been taken out of the report.
    pub fn shorten(&mut self, report: &Report) {
        self.has_error = false;
        self.spill.iter_mut().filter(|_| report.findings.is_empty()).for_each(Spill::clear_findings);
        self.rewrite(report, false);
    }

    pub fn rewrite(&mut self, report: &Report, is_last: bool) {
        self.changed_counts = 0;
        for output in &mut self.outputs {
            output.rewrite(report, is_last);
        }
    }
}

impl Output {
    fn rewrite(&mut self, report: &Report, is_last: bool) -> bool {
        match self.file.rewrite(report, is_last) {
            Ok(()) => self.is_behind = false,
            Err(error) => _ = self.fall_behind(&error),
        }
        !self.is_behind
    }

    fn fall_behind(&mut self, error: &io::Error) -> bool {
        if !std::mem::replace(&mut self.is_behind, true) {
            print(&format_args!("aclsim: {}", cannot_write(&self.file.path, error)));
        }
        false
    }
}

fn cannot_write(path: &Path, error: &io::Error) -> String {
    format!("cannot write {}: {error}", Printable(path.display()))
}

/// In one write, so that the output of other threads does not cut in. A closed standard error is not ours to report.
pub fn print(text: &dyn std::fmt::Display) {
    let _ = io::stderr().write_all(format!("{text}\n").as_bytes());
}
