//! The findings so far, each kept once with a count.

use std::collections::{BTreeMap, HashMap, VecDeque};

use super::adapter;
use super::files::{Destinations, Files, print};
use crate::base::{Finding, Kind, Record, Role, Site, Status};
use aclsim_protocol::kind::Severity;
use aclsim_protocol::report::{self, Frame, Injection, Report, SHOWN_FRAMES};
use aclsim_protocol::settings::{self, BadSetting, Settings};
use aclsim_protocol::suppressions::Suppressions;
use aclsim_protocol::text::{Printable, counted};

/// Counts are saved for each of the first repeats and then ever more rarely, in case the process is killed.
const EAGERLY_SAVED_REPEATS: u64 = 16;
/// How many launches of graphs are kept, so that a finding about a replayed task can name its launch.
const REMEMBERED_REPLAYS: usize = 4096;

/// What the reporter needs from the process that it runs in.
#[derive(Clone, Copy)]
pub struct Host {
    pub describe: fn(Site, Role) -> report::Site,
    /// Gives a site its stack, if it is the call that this thread is in.
    pub trace_back: fn(Site) -> Site,
    pub stop: fn() -> !,
}

pub struct Reporter {
    pub(super) host: Host,
    report: Report,
    /// Each finding's position in the report, by the code addresses of its calls; `None` if it is suppressed.
    by_address: HashMap<(Kind, Severity, Site, Option<Site>), Option<usize>>,
    /// The same by source position: the compiler may turn one line into several calls.
    by_line: HashMap<(Kind, Severity, String), usize>,
    occurrences: BTreeMap<Kind, u64>,
    suppressions: Suppressions,
    stops_on_error: bool,
    destinations: Destinations,
    files: Files,
    has_unsaved_counts: bool,
    replays: VecDeque<Site>,
}

impl Reporter {
    pub fn new(settings: &Settings, destinations: Destinations, host: Host) -> (Reporter, Vec<BadSetting>) {
        let (files, problems) = Files::open(&destinations, host.describe);
        let (report, by_address, by_line, occurrences) = Default::default();
        let (suppressions, stops_on_error) = (settings.suppressions.clone(), settings.stop_on_error);
        let reporter = Reporter {
            host,
            report,
            by_address,
            by_line,
            occurrences,
            suppressions,
            stops_on_error,
            destinations,
            files,
            has_unsaved_counts: false,
            replays: VecDeque::new(),
        };
        (reporter, problems)
    }

    /// Makes sure that no earlier run's files pass for this one's, even if no call is ever made.
    pub fn start_files(destinations: &Destinations, host: Host) {
        drop(Files::open(destinations, host.describe));
    }

    /// For a forked child: the findings so far are its parent's.
    pub fn start_afresh(&mut self) {
        self.forget();
        self.report.injected.clear();
        let (files, problems) = Files::open(&self.destinations, self.host.describe);
        problems.iter().for_each(|problem| print(&format_args!("aclsim: {problem}")));
        self.files = files;
    }

    pub fn findings(&self) -> &[report::Finding] {
        &self.report.findings
    }

    /// Repeats included.
    pub fn occurrences(&self, kind: Kind) -> u64 {
        self.occurrences.get(&kind).copied().unwrap_or(0)
    }

    pub fn clear(&mut self) {
        self.forget();
        self.files.shorten(&self.report);
    }

    /// Takes back `count` of the times that the finding at `position` has happened, and with the last the finding.
    pub fn dismiss(&mut self, position: usize, count: u64) {
        let finding = &mut self.report.findings[position];
        finding.count -= count;
        self.occurrences.entry(finding.kind).and_modify(|total| *total -= count);
        if finding.count == 0 {
            self.report.findings.remove(position);
            let survives =
                |entry: &mut usize| std::mem::replace(entry, *entry - usize::from(*entry > position)) != position;
            self.by_address.retain(|_, entry| entry.as_mut().is_none_or(survives));
            self.by_line.retain(|_, entry| survives(entry));
        }
        self.files.shorten(&self.report);
    }

    fn forget(&mut self) {
        (self.report.findings, self.by_address, self.by_line, self.occurrences) = Default::default();
    }

    pub(super) fn is_tracing(&self) -> bool {
        self.files.is_tracing()
    }

    pub(super) fn trace(&mut self, record: &Record) {
        self.files.trace(|trace| trace.follow(record));
    }

    pub(super) fn add_injection(&mut self, site: Site, status: Status) {
        let mut site = (self.host.describe)((self.host.trace_back)(site), Role::Call);
        site.frames.truncate(SHOWN_FRAMES);
        self.report.injected.push(Injection { status, site });
        // A sweep needs its one injection saved, whatever the program then does.
        if self.report.injected.len() as u64 <= EAGERLY_SAVED_REPEATS {
            self.files.rewrite(&self.report, false);
        } else {
            self.files.recount(&self.report);
        }
    }

    pub(super) fn note_replay(&mut self, site: Site) {
        if self.replays.len() == REMEMBERED_REPLAYS {
            self.replays.pop_front();
        }
        self.replays.push_back(site);
    }

    /// The launches that those of the calls which were captured are replayed by.
    fn replays_of(&self, calls: &[(Role, Site)]) -> Vec<(Role, Site)> {
        let replays = |replay: &&Site| {
            calls.iter().any(|(_, site)| site.serial == replay.serial && site.function != replay.function)
        };
        self.replays.iter().filter(replays).map(|&replay| (Role::Replay, (self.host.trace_back)(replay))).collect()
    }

    pub(super) fn add(&mut self, site: Site, finding: &Finding, count: u64) {
        // Walking the stack takes longer than a small launch.
        let mut calls = finding.related.iter().map(|(_, call)| call).chain([&site]);
        if calls.any(|call| self.suppressions.hide_calls_of(finding.kind, call.function)) {
            return;
        }
        // A race is a pair of calls; the other related calls only help to understand a finding.
        let partner = finding.related.iter().find(|(role, _)| *role == Role::OtherAccess).map(|&(_, site)| site);
        let site = (self.host.trace_back)(site);
        let key = (finding.kind, finding.severity, site, partner);
        let known = self.report.findings.len();
        let position = self.by_address.get(&key).copied().unwrap_or_else(|| self.admit(site, finding));
        self.by_address.insert(key, position);
        let Some(position) = position else {
            return;
        };
        self.report.findings[position].count += count;
        *self.occurrences.entry(finding.kind).or_default() += count;
        let entry = &self.report.findings[position];
        self.files.trace(|trace| trace.add_finding(entry));
        let is_new = position == known;
        if is_new {
            // In this order, so that whatever has been printed is in the report.
            self.files.add(&self.report);
            print(entry);
        }
        self.has_unsaved_counts |= !is_new;
        let is_due = is_new || entry.count <= EAGERLY_SAVED_REPEATS || entry.count.is_power_of_two();
        if is_due && std::mem::take(&mut self.has_unsaved_counts) {
            self.files.recount(&self.report);
        }
        if self.stops_on_error && entry.severity == Severity::Error {
            self.save();
            print(&format_args!("aclsim: stopping at the first error, as {} asks", settings::STOP_ON_ERROR));
            (self.host.stop)();
        }
    }

    /// Finds or makes the entry for a finding from calls that have not been seen yet.
    fn admit(&mut self, site: Site, finding: &Finding) -> Option<usize> {
        let &Finding { kind, severity, ref message, ref related, ref described } = finding;
        let calls = [&[(Role::Call, site)], &related[..]].concat();
        let calls = calls.iter().copied().chain(self.replays_of(&calls));
        let sites = calls.map(|(role, site)| (self.host.describe)(site, role)).chain(described.clone()).collect();
        let (message, fix) = (message.clone(), kind.fix().to_owned());
        let mut entry = report::Finding { kind, severity, message, count: 0, sites, fix };
        if adapter::is_own_affair(&entry) || self.suppressions.hide(&entry) {
            return None;
        }
        entry.sites.iter_mut().for_each(|site| site.frames.truncate(SHOWN_FRAMES));
        let is_defining =
            |site: &&report::Site| [Role::Call, Role::OtherAccess].map(<&str>::from).contains(&&*site.role);
        let lines = entry.sites.iter().filter(is_defining).flat_map(|site| {
            [site.function.clone(), site.location()].into_iter().chain(site.frames.iter().map(Frame::location))
        });
        Some(*self.by_line.entry((kind, severity, lines.collect::<Vec<_>>().join("\0"))).or_insert_with(|| {
            self.report.findings.push(entry);
            self.report.findings.len() - 1
        }))
    }

    /// For a process that is about to end.
    pub fn save(&mut self) {
        self.files.rewrite(&self.report, true);
    }

    /// Saves, and prints the counts.
    pub fn finish(&mut self) {
        self.save();
        let findings = self.findings();
        if findings.is_empty() {
            return;
        }
        let errors = findings.iter().filter(|finding| finding.severity == Severity::Error).count();
        let mut text = format!("aclsim: {}, {}", counted(errors, "error"), counted(findings.len() - errors, "warning"));
        for report::Finding { count, kind, sites, .. } in findings.iter().filter(|finding| finding.count > 1) {
            text += &format!("\n    {count} times: {kind} at {}", Printable(sites[0].location()));
            text.extend(sites[0].frames.first().map(|frame| format!(" from {}", Printable(frame.location()))));
        }
        print(&text);
    }
}
