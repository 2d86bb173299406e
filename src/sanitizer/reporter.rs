//! The findings so far, each kept once with a count, and the places they are written to.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use super::counted;
use super::trace::Trace;
use crate::base::{Finding, Kind, Record, Role, Site, Status};
use aclsim_protocol::junit;
use aclsim_protocol::kind::Severity;
use aclsim_protocol::report::{self, Injection, Report, write_whole};
use aclsim_protocol::settings::{self, BadSetting, Settings, expand_process_id};
use aclsim_protocol::suppressions::Suppressions;

/// The files are rewritten for each of the first repeats and then ever more rarely, in case the process is killed.
const EAGERLY_SAVED_REPEATS: u64 = 16;

/// What the reporter needs from the process that it runs in.
#[derive(Clone, Copy)]
pub struct Host {
    pub describe: fn(Site, Role) -> report::Site,
    /// The program's own call behind one that a system header makes.
    pub blame: fn(Site) -> Site,
    pub stop: fn() -> !,
}

pub struct Reporter {
    pub(super) host: Host,
    report: Report,
    /// Each finding's position in the report, by the code addresses of its calls; `None` if it is suppressed.
    by_address: BTreeMap<(Kind, Severity, Site, Option<Site>), Option<usize>>,
    /// The same by source position: the compiler may turn one line into several calls.
    by_line: BTreeMap<(Kind, Severity, Vec<(String, String)>), usize>,
    suppressions: Suppressions,
    stops_on_error: bool,
    json: Option<PathBuf>,
    junit: Option<PathBuf>,
    trace: Option<Trace>,
    has_unsaved_changes: bool,
}

impl Reporter {
    /// Writes each file at once, so that a path which cannot be written shows at the start.
    pub fn new(settings: &Settings, host: Host) -> (Reporter, Vec<BadSetting>) {
        let mut problems = Vec::new();
        let report = Report::default();
        let json = open(settings::REPORT, &settings.report, &mut problems, |path| {
            write_whole(path, &report.to_json()).map(|()| path.to_owned())
        });
        let junit = open(settings::JUNIT, &settings.junit, &mut problems, |path| {
            write_whole(path, &render_junit(&report)).map(|()| path.to_owned())
        });
        let trace = open(settings::TRACE, &settings.trace, &mut problems, |path| Trace::create(path, host.describe));
        let reporter = Reporter {
            host,
            report,
            by_address: BTreeMap::new(),
            by_line: BTreeMap::new(),
            suppressions: settings.suppressions.clone(),
            stops_on_error: settings.stop_on_error,
            json,
            junit,
            trace,
            has_unsaved_changes: false,
        };
        (reporter, problems)
    }

    pub fn findings(&self) -> &[report::Finding] {
        &self.report.findings
    }

    pub fn clear(&mut self) {
        self.report.findings.clear();
        self.by_address.clear();
        self.by_line.clear();
        self.save_report();
    }

    pub(super) fn is_tracing(&self) -> bool {
        self.trace.is_some()
    }

    pub(super) fn trace(&mut self, record: &Record) {
        self.trace.iter_mut().for_each(|trace| trace.follow(record));
    }

    pub(super) fn add_injection(&mut self, site: Site, status: Status) {
        self.report.injected.push(Injection { status, site: (self.host.describe)(site, Role::Call) });
        self.save_report();
    }

    pub(super) fn add(&mut self, site: Site, finding: &Finding, count: u64) {
        // A race is a pair of calls; the other related calls only help to understand a finding.
        let partner = finding.related.iter().find(|(role, _)| *role == Role::OtherAccess).map(|&(_, site)| site);
        let is_known = self.by_address.contains_key(&(finding.kind, finding.severity, site, partner));
        let site = if is_known { site } else { (self.host.blame)(site) };
        let key = (finding.kind, finding.severity, site, partner);
        let position = self.by_address.get(&key).copied().unwrap_or_else(|| self.admit(site, finding));
        self.by_address.insert(key, position);
        let Some(entry) = position.map(|position| &mut self.report.findings[position]) else {
            return;
        };
        let is_new = entry.count == 0;
        entry.count += count;
        self.has_unsaved_changes = true;
        if is_new {
            print(entry);
        }
        self.trace.iter_mut().for_each(|trace| trace.add_finding(entry));
        let must_stop = self.stops_on_error && entry.severity == Severity::Error;
        if is_new || entry.count <= EAGERLY_SAVED_REPEATS || entry.count.is_power_of_two() {
            self.save();
        }
        if must_stop {
            print(&format_args!("aclsim: stopping at the first error, as {} asks", settings::STOP_ON_ERROR));
            (self.host.stop)();
        }
    }

    /// Finds or makes the entry for a finding from calls that have not been seen yet.
    fn admit(&mut self, site: Site, finding: &Finding) -> Option<usize> {
        let Finding { kind, severity, message, related } = finding;
        let calls = [(Role::Call, site)].into_iter().chain(related.iter().copied());
        let sites: Vec<_> = calls.map(|(role, site)| (self.host.describe)(site, role)).collect();
        let defining =
            sites.iter().filter(|site| [Role::Call, Role::OtherAccess].map(<&str>::from).contains(&&*site.role));
        let key = (*kind, *severity, defining.map(|site| (site.function.clone(), site.location())).collect());
        let (message, fix) = (message.clone(), kind.fix().to_owned());
        let entry = report::Finding { kind: *kind, severity: *severity, message, count: 0, sites, fix };
        if self.suppressions.hide(&entry) {
            return None;
        }
        Some(*self.by_line.entry(key).or_insert_with(|| {
            self.report.findings.push(entry);
            self.report.findings.len() - 1
        }))
    }

    pub fn save(&mut self) {
        self.trace.iter_mut().for_each(Trace::flush);
        if self.has_unsaved_changes {
            self.save_report();
        }
    }

    fn save_report(&mut self) {
        self.has_unsaved_changes = false;
        let renderers: [fn(&Report) -> String; 2] = [Report::to_json, render_junit];
        for (path, render) in [&self.json, &self.junit].into_iter().zip(renderers) {
            if let Some(path) = path
                && let Err(error) = write_whole(path, &render(&self.report))
            {
                print(&format_args!("aclsim: cannot write {}: {error}", path.display()));
            }
        }
    }

    /// Saves for the last time, since a child process may have written to the same paths, and prints the counts.
    pub fn finish(&mut self) {
        self.has_unsaved_changes = true;
        self.save();
        let findings = self.findings();
        if findings.is_empty() {
            return;
        }
        let errors = findings.iter().filter(|finding| finding.severity == Severity::Error).count();
        let mut text = format!("aclsim: {}, {}", counted(errors, "error"), counted(findings.len() - errors, "warning"));
        for finding in findings.iter().filter(|finding| finding.count > 1) {
            text += &format!("\n    {} times: {} at {}", finding.count, finding.kind, finding.sites[0].location());
        }
        print(&text);
    }
}

fn open<T>(
    variable: &'static str,
    path: &Option<PathBuf>,
    problems: &mut Vec<BadSetting>,
    create: impl FnOnce(&Path) -> std::io::Result<T>,
) -> Option<T> {
    let path = expand_process_id(path.as_ref()?, std::process::id());
    let value = path.display().to_string();
    let note = |error| problems.push(BadSetting { variable, value, allowed: format!("a writable file ({error})") });
    create(&path).map_err(note).ok()
}

fn render_junit(report: &Report) -> String {
    let program = std::env::current_exe().unwrap_or_default();
    junit::render(report, &program.file_name().unwrap_or_default().to_string_lossy())
}

/// In one write, so that the output of other threads does not cut in. A closed standard error is not ours to report.
fn print(text: &dyn std::fmt::Display) {
    let _ = std::io::stderr().write_all(format!("{text}\n").as_bytes());
}
