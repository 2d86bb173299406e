//! Random calls with hostile arguments, in any order, over the whole C API: no crash, no hang and no panic.
//!
//! The calls are written from the headers, and an operator's start from its cases, so a new export needs no edit here.
//! `MISUSE_CALLS=1000000` makes the runs that long, and `MISUSE_SEED` picks others. Without `--release` the library
//! has overflow checks, so an overflow is a panic too.

mod calls;
mod samples;

use std::collections::BTreeSet;
use std::process::Command;
use std::sync::LazyLock;

use super::setting;
use crate::support::{self, Mode, Program};

static DRIVER: LazyLock<Program> = LazyLock::new(|| {
    let folder = support::scratch();
    calls::write_into(folder.path());
    let path = folder.path().to_str().unwrap();
    let flags = ["-I", path, "-include", &format!("{path}/all.h")];
    Program::compile_with(Mode::Native, "c_tests/misuse/hostile/driver.c", &flags)
});

fn survive(threads: u64) {
    let enough = 30_000.max(25 * support::exported_symbols().len() as u64);
    let (seed, calls) = (setting("MISUSE_SEED", 0), setting("MISUSE_CALLS", enough));
    // Not through the harness, whose time limit is too short for a long run.
    let mut command = Command::new(&DRIVER.path);
    command.args([seed, calls, threads].map(|number| number.to_string()));
    // The other ranks never come.
    let folder = support::scratch();
    command
        .env_clear()
        .envs([("ACLSIM_JOIN_TIMEOUT", "0.001"), ("HCCL_EXEC_TIMEOUT", "0.001")])
        .env("TMPDIR", folder.path());
    let run = command.env("LD_LIBRARY_PATH", support::library_folder()).output().unwrap();
    let [stdout, stderr] = [&run.stdout, &run.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    let is_ours = |line: &&str| line.starts_with("aclsim: ") || line.starts_with("    ");
    let foreign: Vec<_> = stderr.lines().filter(|line| !is_ours(line) && !line.is_empty()).take(20).collect();
    assert!(run.status.success() && foreign.is_empty(), "{}, with\n{}", run.status, foreign.join("\n"));

    let rows: Vec<Vec<&str>> = stdout.lines().map(|line| line.split(' ').collect()).collect();
    let called: BTreeSet<_> = rows.iter().filter(|row| row[1] != "0").map(|row| row[0].to_owned()).collect();
    let missed: Vec<_> = support::exported_symbols().difference(&called).cloned().collect();
    assert!(missed.is_empty(), "never called: {missed:?}");
    // A run in which every call is turned away at the door would prove little.
    let refused: Vec<_> = rows.iter().filter(|row| row[2] == "0").map(|row| row[0]).collect();
    let total = |column: usize| rows.iter().map(|row| row[column].parse::<u64>().unwrap()).sum::<u64>();
    println!("{} functions, {} calls, {} succeeded; always refused: {refused:?}", rows.len(), total(1), total(2));
    assert!(refused.len() < rows.len() / 5 && total(2) > total(1) / 5, "too many refusals:\n{stdout}");
}

#[test]
fn from_one_thread() {
    survive(1);
}

#[test]
fn from_four_threads() {
    survive(4);
}
