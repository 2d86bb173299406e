//! `aclsim run` fails for every error that was printed, and its files are this run's, however the run ends.

use std::os::unix::process::ExitStatusExt;

use crate::shell::Shell;

/// With `steps`, which finds the library with no help from the environment.
fn shell() -> Shell {
    let shell = Shell::new();
    shell.succeed(
        r#"aclsim install toolkit
        cc -g "$REPOSITORY/c_tests/misuse/programs/steps.c" -o steps -Itoolkit/include -Ltoolkit/lib64 -lascendcl \
            -Wl,-rpath,"$PWD/toolkit/lib64",--enable-new-dtags"#,
    );
    shell
}

const RUN: &str = "toolkit/bin/aclsim run --report r.json --junit r.xml";

fn reported(shell: &Shell) -> Vec<String> {
    let report = shell.json("r.json");
    let sites = report["findings"].as_array().unwrap().iter().map(|finding| &finding["sites"][0]);
    sites.map(|site| site["function"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn an_error_fails_the_run_whatever_the_process_does() {
    let shell = shell();
    for program in [
        "./steps exhaust bad-tensor",
        "./steps count reuse-descriptors bad-tensor _exit",
        "./steps count forbid-opening bad-tensor",
        "./steps count forbid-writing bad-tensor",
        "./steps bad-tensor exec use",
        "./steps bad-tensor exec clear",
        "./steps clearenv chdir exhaust bad-tensor",
        "./steps '(' bad-tensor ')'",
        "./steps count '(' umask bad-tensor _exit ')' count",
        "./steps detach clearenv bad-tensor",
        "env -i ./steps bad-tensor",
        "env ACLSIM_REPORT=own.json ./steps bad-tensor",
        "sh -c './steps bad-tensor kill; true'",
    ] {
        shell.fail(&format!("{RUN} {program}"), 1, "error: bad-handle");
        assert_eq!(reported(&shell), ["aclDestroyTensor"], "{program}");
        assert!(shell.read("r.xml").contains(r#"tests="2" failures="1""#), "{program}");
    }
    for program in ["bad-tensor clear _exit", "count forbid-opening bad-tensor clear"] {
        shell.fail(&format!("{RUN} ./steps {program}"), 0, "error: bad-handle");
        assert_eq!(reported(&shell), [""; 0], "{program}");
    }
}

#[test]
fn options_reach_a_process_without_an_environment() {
    let script = "aclsim run --soc Ascend310P3 --suppressions <(echo bad-handle) env -i ./steps soc bad-tensor 2>&1";
    assert_eq!(shell().succeed(script), "Ascend310P3\n");
}

#[test]
fn a_launcher_that_is_killed_leaves_this_runs_results() {
    let shell = shell();
    shell.fail(&format!("{RUN} --trace t.json ./steps bad-scalar"), 1, "");
    let outcome = shell.run(&format!("TMPDIR=. exec {RUN} --trace t.json ./steps bad-tensor count kill-parent"));
    assert_eq!(outcome.status.signal(), Some(libc::SIGKILL), "{outcome}");
    assert!(reported(&shell) == ["aclDestroyTensor"] && shell.json("r.json")["running"].is_string());
    let (xml, trace) = (shell.read("r.xml"), shell.json("t.json").to_string());
    assert!(xml.contains("the run did not finish") && xml.contains("aclDestroyTensor"), "{xml}");
    assert!(trace.contains("aclrtGetDeviceCount") && !(xml + &trace).contains("aclDestroyScalar"));
}

#[test]
fn a_program_that_never_starts_leaves_no_passing_results() {
    let shell = Shell::new();
    for (program, status) in [("./absent", 127), ("absent.c", 2)] {
        shell.succeed("aclsim run --report r.json --junit r.xml true 2> /dev/null");
        shell.fail(&format!("aclsim run --report r.json --junit r.xml {program}"), status, "absent");
        assert!(!shell.path("r.json").exists() && shell.read("r.xml").contains(r#"failures="1""#));
    }
    shell.succeed("aclsim run --report r.json --junit r.xml --trace t.json true 2> /dev/null");
    shell.fail("aclsim run --report r.json --junit r.xml --trace t.json --devices 0 true", 2, "--devices");
    assert_eq!(shell.succeed("cat r.json r.xml t.json"), "");
}

#[test]
fn the_program_gets_the_traces_path_even_if_a_child_calls_first() {
    let shell = shell();
    shell.succeed("aclsim run --trace t.json ./steps '(' soc ')' count; grep -q aclrtGetSocName t.*.json");
    let trace = shell.json("t.json").to_string();
    assert!(trace.contains("aclrtGetDeviceCount") && !trace.contains("aclrtGetSocName"));
    assert!(shell.succeed("aclsim run --trace /dev/stdout ./steps count").contains("aclrtGetDeviceCount"));
}

#[test]
fn a_write_that_fails_fails_the_run() {
    let shell = shell();
    let script = format!("{RUN} --trace t.json sh -c './steps small-files many-calls 2> /dev/null'");
    shell.fail(&script, 2, "t.json: File too large");
    assert!(shell.json("t.json").is_object() && shell.read("r.xml").contains(r#"failures="1""#));
    shell.fail("aclsim run --report /dev/full --junit r.xml ./steps bad-tensor", 2, "cannot write /dev/full");
    assert!(shell.read("r.xml").contains("aclDestroyTensor"));
}

#[test]
fn a_file_past_its_limit_gets_a_quick_and_short_refusal() {
    let shell = Shell::new();
    shell.succeed("truncate -s 3G big.c; truncate -s 8M zeros; mkfifo pipe.c");
    for (arguments, words) in [
        ("run big.c", "limit of 64 MiB"),
        ("run pipe.c", "regular file"),
        ("run --suppressions big.c true", "limit of 16 MiB"),
        ("run --suppressions /dev/zero true", "limit of 16 MiB"),
        ("run --suppressions zeros true", "... (8388608 bytes)"),
        ("run $'\\e[2J.c'", r"\u{1b}[2J.c"),
        ("check big.c", "limit of"),
        ("check pipe.c", "nothing was written"),
        ("cases big.c", "limit of"),
    ] {
        let outcome = shell.fail(&format!("ulimit -v 1000000; aclsim {arguments}"), 2, words);
        assert!(outcome.stderr.len() < 2000 && !outcome.stderr.contains(['\0', '\x1b']), "{outcome}");
    }
}
