//! Runs the programs in `cases/` against their own comments, which `case.h` explains.
//!
//! `MISUSE_RUNS=100` runs each program and its twin that often, and `MISUSE_CASE=text` those with it in their name.

use std::collections::BTreeSet;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::{env, fs};

use aclsim_protocol::kind::Kind;
use aclsim_protocol::report::{Finding, Site};
use strum::VariantArray;

use super::{check_all, setting};
use crate::support::{self, Invocation, Mode, Program, Run};

pub const RUNNER: &str = "c_tests/misuse/run_case.c";
const FOLDER: &str = "c_tests/misuse/cases";
const WARNINGS: [Kind; 3] = [Kind::UninitializedRead, Kind::Leak, Kind::Undocumented];

static PLAIN: LazyLock<Program> = LazyLock::new(|| compile("-O0"));

#[derive(Default)]
struct Case {
    file: PathBuf,
    name: String,
    has_twin: bool,
    crashes: bool,
    findings: Vec<Expected>,
    related: BTreeSet<(String, u32)>,
}

struct Expected {
    kind: Kind,
    line: u32,
    count: u64,
    is_warning: bool,
    words: Vec<String>,
}

fn compile(flag: &str) -> Program {
    let files = support::files_in(FOLDER);
    let flags: Vec<_> = files.iter().map(|file| file.to_str().unwrap()).chain([flag]).collect();
    Program::compile_with(Mode::Native, RUNNER, &flags)
}

/// The wrong run of one case, for the suites that look at what else becomes of a finding.
pub fn wrong(file: &str, name: &str) -> Invocation {
    PLAIN.command().arg(format!("{FOLDER}/{file}.c")).arg(name).arg("wrong")
}

/// A case's comments reach to the next case, so that a function which it starts can follow it.
fn read_cases(file: PathBuf) -> Vec<Case> {
    let mut cases: Vec<Case> = Vec::new();
    for (text, line) in fs::read_to_string(support::root().join(&file)).unwrap().lines().zip(1..) {
        if let Some((form @ ("CASE" | "BARE_CASE" | "CORRECT"), rest)) = text.split_once('(') {
            let name = rest.split_once(')').unwrap().0.to_owned();
            cases.push(Case { file: file.clone(), name, has_twin: form != "CORRECT", ..Case::default() });
        }
        let Some(case) = cases.last_mut() else { continue };
        for comment in text.split(" // ").skip(1) {
            match comment.split_once(": ") {
                Some(("finding", rest)) => case.findings.push(Expected::parse(rest, line)),
                Some(("related", roles)) => case.related.extend(roles.split(' ').map(|role| (role.to_owned(), line))),
                _ if comment == "crashes" => case.crashes = true,
                _ => panic!("{}:{line}: {comment:?} is no expectation", file.display()),
            }
        }
    }
    cases
}

pub fn names_in(file: &str) -> impl Iterator<Item = String> {
    read_cases(file.into()).into_iter().map(|case| case.name)
}

fn all_cases() -> Vec<Case> {
    support::files_in(FOLDER).into_iter().flat_map(read_cases).collect()
}

impl Expected {
    fn parse(text: &str, line: u32) -> Expected {
        let mut head = text.split('"').next().unwrap().split_whitespace().peekable();
        let is_lowered = head.next_if_eq(&"warning").is_some();
        let kind = head.next().unwrap().parse().unwrap();
        let count = head.next().map_or(1, |count| count.strip_prefix('x').unwrap().parse().unwrap());
        let is_warning = is_lowered || WARNINGS.contains(&kind);
        Expected {
            kind,
            line,
            count,
            is_warning,
            words: text.split('"').skip(1).step_by(2).map(str::to_owned).collect(),
        }
    }

    fn is_met_by(&self, finding: &Finding, file: &Path) -> bool {
        let severity = if self.is_warning { "warning" } else { "error" };
        (finding.kind, finding.count, place(&finding.sites[0], file))
            == (self.kind, self.count, ("call".into(), self.line))
            && finding.severity.to_string() == severity
            && self.words.iter().all(|words| finding.message.contains(words))
    }
}

/// The site's role and line; line 0 if it is in another file.
fn place(site: &Site, file: &Path) -> (String, u32) {
    let is_in_file = site.file.as_ref().is_some_and(|path| Path::new(path).ends_with(file));
    (site.role.clone(), site.line.filter(|_| is_in_file).unwrap_or(0))
}

impl Case {
    fn judge(&self, run: &Run, is_wrong: bool) -> Result<(), String> {
        let ensure = |holds: bool, complaint: &str| if holds { Ok(()) } else { Err(complaint.to_owned()) };
        let crashes = is_wrong && self.crashes;
        ensure(if crashes { run.status.signal() == Some(libc::SIGSEGV) } else { run.status.success() }, "bad ending")?;
        let findings = run.report().findings;
        if !is_wrong || self.findings.is_empty() {
            return ensure(findings.is_empty() && run.stderr.is_empty() && run.stdout.is_empty(), "not silent");
        }
        for expected in &self.findings {
            let is_met = findings.iter().any(|finding| expected.is_met_by(finding, &self.file));
            ensure(is_met, &format!("the finding of line {} is missing or differs", expected.line))?;
        }
        ensure(findings.len() == self.findings.len(), "too many findings")?;
        let related = findings.iter().flat_map(|finding| &finding.sites[1..]).map(|site| place(site, &self.file));
        ensure(self.related == related.collect(), &format!("the related calls are not {:?}", self.related))?;
        for finding in &findings {
            let heading = format!("aclsim: {}: {}: {}", finding.severity, finding.kind, finding.message);
            ensure(run.stderr.matches(&heading).count() == 1, "not printed exactly once")?;
            let is_printed = |site: &Site| run.stderr.contains(&site.location());
            ensure(finding.sites.iter().all(is_printed) && run.stderr.contains(&finding.fix), "printed in part")?;
        }
        Ok(())
    }

    fn check(&self, program: &Program, is_wrong: bool, threads: &str) -> Result<(), String> {
        let mode = if is_wrong { "wrong" } else { "right" };
        let run = program.command().arg(&self.file).arg(&self.name).arg(mode).env("ACLSIM_THREADS", threads).run();
        let Case { file, name, .. } = self;
        let explain = |complaint| format!("{} {name} {mode}, {threads} threads: {complaint}\n{run}", file.display());
        self.judge(&run, is_wrong).map_err(explain)
    }
}

#[test]
fn each_mistake_is_reported_with_its_lines_and_each_twin_is_silent() {
    let (programs, runs) = ([&*PLAIN, &compile("-O2")], setting("MISUSE_RUNS", 2) as usize);
    let (mut cases, filter) = (all_cases(), env::var("MISUSE_CASE").unwrap_or_default());
    cases.retain(|case| case.name.contains(&filter));
    assert!(!cases.is_empty(), "no case has {filter:?} in its name");
    check_all(cases.iter(), |case| {
        (0..runs).try_for_each(|run| {
            let (program, threads) = (programs[run % 2], ["1", "4", "2"][run % 3]);
            case.check(program, false, threads)?;
            if case.has_twin { case.check(program, true, threads) } else { Ok(()) }
        })
    });
}

#[test]
fn each_kind_has_a_case() {
    let mut covered: BTreeSet<_> = all_cases().iter().flat_map(|case| &case.findings).map(|found| found.kind).collect();
    // It takes a second process, and is tested in `processes.rs`.
    covered.insert(Kind::UseAfterFork);
    assert_eq!(covered, Kind::VARIANTS.iter().copied().collect());
}
