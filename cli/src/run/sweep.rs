//! `--fault-sweep`: runs the program once for each of its calls, with that call failing.

use std::collections::{BTreeMap, BTreeSet};
use std::time::{Duration, Instant};

use aclsim_protocol::junit::Case;
use aclsim_protocol::kind::{Kind, Severity};
use aclsim_protocol::report::{Finding, Injection, Report, Site};
use aclsim_protocol::text::counted;
use anyhow::{Result, ensure};
use serde::Serialize;
use strum::Display;

use super::gather::Run;
use super::launcher::Launcher;
use super::outputs::Outputs;
use super::process::Ending;
use super::results::{self, FOUND_ERRORS, count, list_item};

/// A run has hung when it takes this long, plus `SLOWEST` times as long as the run without a failure.
const PATIENCE: Duration = Duration::from_secs(5);
const SLOWEST: u32 = 10;

/// Parts of the names of the functions that give something back.
const RELEASING: [&str; 6] = ["Free", "Destroy", "Release", "Unmap", "ResetDevice", "Finalize"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Display)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
enum Problem {
    Ignored,
    Crashed,
    Hung,
    Leaked,
    Misused,
}

/// What the program did when one call failed.
#[derive(Serialize)]
struct Trial {
    call: usize,
    status: i32,
    site: Site,
    problems: Vec<Problem>,
    /// Those that the run without a failure does not have.
    findings: Vec<Finding>,
    #[serde(skip)]
    ending: Ending,
}

#[derive(Serialize)]
struct SweepReport<'a> {
    #[serde(flatten)]
    report: &'a Report,
    sweep: &'a [Trial],
}

pub fn sweep(launcher: &Launcher, name: &str, outputs: &Outputs) -> Result<Ending> {
    let started = Instant::now();
    let normal_run = launcher.run(outputs)?;
    let limit = PATIENCE + started.elapsed() * SLOWEST;
    if !normal_run.ending.is_success() {
        results::write(&normal_run, name, outputs)?;
        eprintln!("aclsim: {name} {} with no failure injected, so there is nothing to sweep", normal_run.ending);
        return Ok(normal_run.ending);
    }
    ensure!(!normal_run.reports.is_empty(), "{name} made no call to the library, so there is nothing to sweep");
    let normal = normal_run.merged_report();

    let mut trials: Vec<Trial> = Vec::new();
    let mut printed = BTreeSet::new();
    for call in 1.. {
        let run = launcher.run_with_fault(&format!("*:{call}"), limit)?;
        if let Ending::Interrupted(_) = run.ending {
            return Ok(run.ending);
        }
        let Some(trial) = Trial::judge(call, &run, &normal) else {
            ensure!(
                run.ending.is_success(),
                "{name} {} before its call {call}, with no failure injected; a sweep needs a program that does the \
                 same on every run, without standard input",
                run.ending
            );
            break;
        };
        // A loop would list its one line over and over.
        if !trial.problems.is_empty() && printed.insert((trial.site.clone(), trial.problems.clone())) {
            eprintln!("{}", trial.describe());
        }
        trials.push(trial);
    }
    eprintln!("{}", summary(&trials));

    outputs.write_reports(&normal_run, |report| {
        // Plain structs with string keys always serialise.
        serde_json::to_string_pretty(&SweepReport { report, sweep: &trials }).unwrap_or_default() + "\n"
    })?;
    outputs.write_junit(&normal_run, name, || trials.iter().map(Trial::to_case).collect())?;
    outputs.finish_traces(&normal_run)?;
    results::check_whole(&normal_run)?;
    let is_clean = count(&normal, Severity::Error) == 0 && !trials.iter().any(Trial::fails);
    Ok(if is_clean { Ending::Exited(0) } else { FOUND_ERRORS })
}

impl Trial {
    /// `None` once the program makes fewer calls than that.
    fn judge(call: usize, run: &Run, normal: &Report) -> Option<Trial> {
        let Report { mut findings, injected, .. } = run.merged_report();
        let Injection { status, site } = injected.into_iter().next()?;

        // What the failed call itself left undone is no fault of the program's.
        findings.retain(|finding| match finding.kind {
            Kind::Leak => !releases(&site) && is_new(finding, normal),
            Kind::FreeInFlight | Kind::HostBufferInFlight if site.function.contains("Synchronize") => false,
            _ => finding.severity == Severity::Error && is_new(finding, normal),
        });
        let symptoms = [
            (Problem::Ignored, run.ending.is_success()),
            (Problem::Crashed, matches!(run.ending, Ending::Killed(_))),
            (Problem::Hung, run.ending == Ending::TimedOut),
            (Problem::Leaked, findings.iter().any(|finding| finding.kind == Kind::Leak)),
            (Problem::Misused, findings.iter().any(|finding| finding.kind != Kind::Leak)),
        ];
        let problems = symptoms.into_iter().filter_map(|(problem, shows)| shows.then_some(problem)).collect();
        Some(Trial { call, status, site, problems, findings, ending: run.ending })
    }

    fn verdict(&self) -> String {
        self.problems.iter().map(Problem::to_string).collect::<Vec<_>>().join(", ")
    }

    fn headline(&self) -> String {
        format!("{} failed with {} and the program {}", self.site, self.status, self.ending)
    }

    fn describe(&self) -> String {
        let findings: String = self.findings.iter().map(list_item).collect();
        let frames = self.site.frame_lines();
        format!(
            "aclsim: {}: {}{frames}{findings}\n    repeat with: --fault '*:{}'",
            self.verdict(),
            self.headline(),
            self.call
        )
    }

    /// Clean-up code often has nobody to tell that a release failed, so ignoring that is listed but passes.
    fn fails(&self) -> bool {
        self.problems.iter().any(|&problem| problem != Problem::Ignored || !releases(&self.site))
    }

    fn to_case(&self) -> Case<'_> {
        let failure = self.fails().then(|| (self.verdict(), self.headline()));
        let details = if self.problems.is_empty() { String::new() } else { self.describe() };
        Case { name: format!("call {} fails: {}", self.call, self.site), site: Some(&self.site), failure, details }
    }
}

fn releases(site: &Site) -> bool {
    RELEASING.iter().any(|part| site.function.contains(part))
}

fn is_new(finding: &Finding, normal: &Report) -> bool {
    !normal.findings.iter().any(|known| {
        known.kind == finding.kind && known.sites.first() == finding.sites.first() && known.count >= finding.count
    })
}

fn summary(trials: &[Trial]) -> String {
    let mut totals = BTreeMap::new();
    for problem in trials.iter().flat_map(|trial| &trial.problems) {
        *totals.entry(problem).or_insert(0) += 1;
    }
    let handled = trials.iter().filter(|trial| trial.problems.is_empty()).count();
    let problems: String = totals.iter().map(|(problem, total)| format!(", {total} {problem}")).collect();
    format!("aclsim: failed {} in turn: {handled} handled{problems}", counted(trials.len(), "call"))
}
