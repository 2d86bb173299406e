//! Random programs over streams, events, callbacks, pinned memory and indices, against an oracle that shares nothing with the sanitizer.
//!
//! `MISUSE_PROGRAMS` says how many to run, and `MISUSE_SEED` is the seed of the first.

mod generate;
mod oracle;
mod script;
mod steps;

use std::collections::BTreeSet;
use std::fmt::Write;
use std::fs;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use super::{check_all, setting};
use crate::support::{self, Program};
use oracle::Reported;
use script::Script;

/// Programs in one source file.
const BATCH: u64 = 100;

#[derive(Default)]
struct Tally {
    racy: AtomicUsize,
    race_free: AtomicUsize,
    findings: AtomicUsize,
    warnings: AtomicUsize,
}

fn compile(scripts: &[Script]) -> Program {
    let mut source = "#include \"misuse/random/prelude.h\"\n".to_owned();
    let mut calls = String::new();
    for (number, script) in scripts.iter().enumerate() {
        writeln!(source, "static void program_{number}(void) {{\n#line 1\n{}\n}}", script.lines.join("\n")).unwrap();
        writeln!(calls, "run(program_{number});").unwrap();
    }
    let folder = support::scratch();
    let path = folder.path().join("programs.c");
    fs::write(&path, format!("{source}int main(void) {{\n{calls}}}\n")).unwrap();
    Program::compile(path)
}

fn lines_after<'a>(prefix: &'a str, output: &'a str) -> impl Iterator<Item = &'a str> {
    output.lines().filter_map(move |line| line.strip_prefix(prefix))
}

fn findings(output: &str) -> Vec<Reported> {
    let parse = |line: &str| {
        let words: Vec<_> = line.split(' ').collect();
        let [line, other_line] = [1, 2].map(|at| words[at].parse().unwrap());
        Reported { kind: words[0].to_owned(), line, other_line, is_error: words[3] != "0" }
    };
    // A race with an indexed task that is held back is confirmed later than others.
    lines_after("finding ", output).map(parse).collect::<BTreeSet<_>>().into_iter().collect()
}

/// `outputs` are those of the same program at several thread counts and paces.
fn judge(script: &Script, outputs: &[&str], tally: &Tally) -> Result<(), String> {
    let verdict = findings(outputs[0]);
    script.graph.judge(&verdict)?;
    if let Some(other) = outputs.iter().map(|output| findings(output)).find(|other| *other != verdict) {
        return Err(format!("one run found {verdict:?} and another {other:?}"));
    }
    tally.findings.fetch_add(verdict.len(), Relaxed);
    tally.warnings.fetch_add(verdict.iter().filter(|finding| !finding.is_error).count(), Relaxed);
    if !verdict.is_empty() || script.graph.has_stray_store() {
        tally.racy.fetch_add(1, Relaxed);
        return Ok(());
    }
    tally.race_free.fetch_add(1, Relaxed);
    let expected = script.graph.printed();
    match outputs.iter().find(|output| !lines_after("data ", output).eq(&expected)) {
        Some(output) => Err(format!("the data should be {expected:#?}, but it printed\n{output}")),
        None => Ok(()),
    }
}

fn check_batch(seeds: Range<u64>, tally: &Tally) -> Result<(), String> {
    let scripts: Vec<_> = seeds.clone().map(generate::program).collect();
    let program = compile(&scripts);
    let runs = [("1", "even"), ("2", "callbacks"), ("8", "host")].map(|(threads, pace)| {
        program.command().envs([("ACLSIM_THREADS", threads), ("PACE", pace), ("ACLSIM_REPORT", "")]).run()
    });
    let outputs = runs.each_ref().map(|run| run.stdout.split("program\n").skip(1).collect::<Vec<_>>());
    for (number, (seed, script)) in seeds.zip(&scripts).enumerate() {
        let has_died_here = |at: &usize| !runs[*at].status.success() && outputs[*at].len() <= number + 1;
        let result = match (0..runs.len()).find(has_died_here) {
            Some(at) => Err(format!("{}, after {:?}", runs[at].status, outputs[at].last())),
            None => judge(script, &outputs.each_ref().map(|output| output[number]), tally),
        };
        let listing =
            || script.lines.iter().zip(1..).map(|(text, line)| format!("\n{line:3} {text}")).collect::<String>();
        result.map_err(|complaint| format!("MISUSE_SEED={seed}: {complaint}{}", listing()))?;
    }
    Ok(())
}

#[test]
fn no_race_is_missed_and_none_is_invented() {
    let (first, count, tally) = (setting("MISUSE_SEED", 0), setting("MISUSE_PROGRAMS", 300), Tally::default());
    let end = first + count;
    check_all((first..end).step_by(BATCH as usize), |start| check_batch(start..end.min(start + BATCH), &tally));
    let [racy, race_free, findings, warnings] =
        [tally.racy, tally.race_free, tally.findings, tally.warnings].map(AtomicUsize::into_inner);
    println!(
        "{racy} programs had {findings} findings ({warnings} of them warnings), and {race_free} had no race and the right data"
    );
    assert!(count < BATCH || racy.min(race_free) as u64 > count / 4, "the programs are too much of one sort");
}
