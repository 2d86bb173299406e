//! Compiles and runs each `.c` and `.cpp` file directly in `c_tests/` and `examples/`: as it is, under valgrind, and
//! with AddressSanitizer and ThreadSanitizer.
//! `cargo test --test programs -- native::c_tests/streams` runs one of them one way. All but the first way need `CI=1`.
//!
//! A program passes if it exits with 0, has no finding and prints nothing on standard error. Comments at the start of
//! a line ask for something else:
//!
//! | comment | meaning |
//! |---|---|
//! | `// env: NAME=value ...` | run with these variables; each such line is a run of its own |
//! | `// findings: kind ...` | exactly these kinds must be reported, and standard error is free |
//! | `// findings: any` | neither findings nor standard error are looked at |
//! | `// skip: valgrind asan tsan` | do not run these ways; say why in a comment beside it |
//!
//! Under valgrind `C_TEST_SLOW` is set, so that a program can shorten its long loops.

mod support;

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::{env, fs};

use libtest_mimic::{Arguments, Trial};
use strum::VariantArray;
use support::{Mode, Program};

#[derive(Clone)]
struct Expectation {
    environments: Vec<Vec<(String, String)>>,
    /// `None` accepts any.
    findings: Option<BTreeSet<String>>,
    skipped_modes: Vec<String>,
}

fn main() -> ExitCode {
    let mut trials = Vec::new();
    for &mode in Mode::VARIANTS {
        // The others take several minutes.
        let is_wanted = mode == Mode::Native || env::var_os("CI").is_some();
        let is_available = is_wanted && mode.is_available();
        for source in ["c_tests", "examples"].into_iter().flat_map(sources_in) {
            let expected = Expectation::read(&source);
            let is_skipped = !is_available || expected.skipped_modes.contains(&mode.to_string());
            let trial = Trial::test(format!("{mode}::{}", source.display()), move || {
                expected.check(&Program::compile_for(mode, &source));
                Ok(())
            });
            trials.push(trial.with_ignored_flag(is_skipped));
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit_code()
}

fn sources_in(folder: &str) -> Vec<PathBuf> {
    support::files_in(folder).into_iter().filter(|path| support::Language::of(path).is_some()).collect()
}

impl Expectation {
    fn read(source: &Path) -> Expectation {
        let text = fs::read_to_string(support::root().join(source)).unwrap();
        let lines_of = |key: &str| -> Vec<Vec<String>> {
            let values = text.lines().filter_map(|line| line.strip_prefix("// ")?.strip_prefix(key)?.strip_prefix(':'));
            values.map(|value| value.split_whitespace().map(str::to_owned).collect()).collect()
        };
        let variable = |word: &String| {
            let (name, value) = word.split_once('=').unwrap_or_else(|| panic!("{source:?}: {word} is not NAME=value"));
            (name.to_owned(), value.to_owned())
        };
        let mut environments: Vec<_> = lines_of("env").iter().map(|line| line.iter().map(variable).collect()).collect();
        if environments.is_empty() {
            environments.push(Vec::new());
        }
        let findings = BTreeSet::from_iter(lines_of("findings").concat());
        let findings = (!findings.contains("any")).then_some(findings);
        Expectation { environments, findings, skipped_modes: lines_of("skip").concat() }
    }

    fn check(&self, program: &Program) {
        for environment in &self.environments {
            let run = program.command().envs(environment.iter().cloned()).run();
            assert!(run.status.success(), "with {environment:?}, {run}");
            let Some(expected) = &self.findings else { continue };
            let found: BTreeSet<String> = run.findings().iter().map(|finding| finding.kind.to_string()).collect();
            assert_eq!(&found, expected, "with {environment:?}, {run}");
            assert_eq!(run.stderr.is_empty(), expected.is_empty(), "standard error with {environment:?}: {run}");
        }
    }
}
