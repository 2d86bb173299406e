//! `aclsim run`.

use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::shell::Shell;

fn kinds(report: &Value) -> Vec<String> {
    let findings = report["findings"].as_array().unwrap().iter();
    let mut kinds: Vec<_> = findings.map(|it| format!("{} x{}", it["kind"].as_str().unwrap(), it["count"])).collect();
    kinds.sort();
    kinds
}

#[test]
fn streams_arguments_and_status_pass_through() {
    let script = r#"echo in | aclsim run -- sh -c 'cat; echo "$1" >&2; exit 42' sh --report"#;
    let outcome = Shell::new().fail(script, 42, "");
    assert_eq!((outcome.stdout.as_str(), outcome.stderr.as_str()), ("in\n", "--report\n"));
}

#[test]
fn only_an_error_finding_fails_a_program_that_returns_zero() {
    let shell = Shell::with_program("scenario");
    assert_eq!(shell.succeed("aclsim run --report clean.json ./scenario 2>&1"), "");
    assert_eq!(shell.json("clean.json"), json!({"version": 1, "findings": []}));
    shell.fail("aclsim run ./scenario leak", 0, "aclsim: 0 errors, 1 warning");
    shell.fail("aclsim run ./scenario error", 1, "scenario.c:20");
    shell.fail("aclsim run ./scenario error 5", 5, "aclsim: 1 error, 0 warnings");
    shell.fail("aclsim run sh -c './scenario error 2>/dev/null; true'", 1, "bad-free: aclrtFree at ");
    shell.fail("LD_LIBRARY_PATH=toolkit/lib64 ./scenario error", 0, "bad-free");
    shell.fail("aclsim run true", 0, "made no call to the library");
}

#[test]
fn options_reach_the_library_and_outrank_variables() {
    let shell = Shell::with_program("scenario");
    assert_eq!(shell.succeed("ACLSIM_SOC=ascend910b4 aclsim run ./scenario describe"), "2 x Ascend910B4\n");
    let overridden = "ACLSIM_SOC=nonsense aclsim run --product Ascend310P3 --devices 5 ./scenario describe";
    assert_eq!(shell.succeed(overridden), "5 x Ascend310P3\n");
    assert_eq!(shell.succeed("aclsim run --device-memory 2M ./scenario leak"), "207001\n");
    let faults = "aclsim run --fault aclrtMalloc:1:11 --fault aclrtMalloc:3:33 ./scenario leak leak leak";
    assert_eq!(shell.succeed(faults), "11\n0\n33\n");
    assert_eq!(shell.succeed("aclsim run --no-checks ./scenario leak 2>&1"), "0\n");
    let hidden =
        "echo bad-free:scenario.c > known; aclsim run --suppressions known sh -c 'cd /; ~/scenario error' 2>&1";
    assert_eq!(shell.succeed(hidden), "");
}

#[test]
fn stopping_at_the_first_error_leaves_the_report() {
    let shell = Shell::with_program("scenario");
    let outcome = shell.run("exec aclsim run --stop-on-error --report r.json ./scenario error describe");
    assert_eq!((outcome.status.signal(), outcome.stdout.as_str()), (Some(libc::SIGABRT), ""), "{outcome}");
    assert_eq!(kinds(&shell.json("r.json")), ["bad-free x1"]);
}

#[test]
fn a_crash_is_passed_on_and_reported() {
    let shell = Shell::with_program("scenario");
    let outcome =
        shell.run("mkdir tmp; TMPDIR=tmp exec aclsim run --report r.json --junit r.xml ./scenario error crash");
    assert_eq!(outcome.status.signal(), Some(libc::SIGSEGV), "{outcome}");
    assert_eq!(kinds(&shell.json("r.json")), ["bad-free x1"]);
    let xml = shell.read("r.xml");
    let document = roxmltree::Document::parse(&xml).unwrap();
    let failures: Vec<_> = document.descendants().filter_map(|node| node.attribute("type")).collect();
    assert_eq!(failures, ["bad-free", "exit"]);
    assert_eq!(shell.succeed("ls -A tmp"), "");
}

#[test]
fn a_signal_reaches_the_program() {
    let shell = Shell::new();
    let script = "exec aclsim run bash -c 'trap \"exit 33\" TERM; echo ready; for i in {1..600}; do sleep 0.05; done'";
    let mut launcher = shell.command(script).stdout(Stdio::piped()).spawn().unwrap();
    BufReader::new(launcher.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    shell.succeed(&format!("kill -TERM {}", launcher.id()));
    assert_eq!(launcher.wait().unwrap().code(), Some(33));
}

#[test]
fn findings_of_child_processes_are_gathered() {
    let shell = Shell::with_program("scenario");
    let family = "./scenario id leak child './scenario error; ./scenario error'";
    shell.fail(&format!("ACLSIM_REPORT=all.json aclsim run {family}"), 1, "in all processes: 1 error, 1 warning");
    assert_eq!(kinds(&shell.json("all.json")), ["bad-free x2", "leak x1"]);

    let outcome = shell.fail(&format!("aclsim run --report each.%p.json {family}"), 1, "");
    let parent = outcome.stdout.lines().next().unwrap();
    assert_eq!(kinds(&shell.json(&format!("each.{parent}.json"))), ["leak x1"]);
    assert_eq!(shell.succeed("ls each.*.json").lines().count(), 3);
}

#[test]
fn a_child_gets_a_trace_of_its_own() {
    let shell = Shell::with_program("scenario");
    let child = shell.succeed("aclsim run --trace t.json ./scenario child './scenario id describe'");
    let child = child.lines().next().unwrap();
    let has_query = |name: &str| shell.json(name).to_string().contains("aclrtGetDeviceCount");
    assert!(!has_query("t.json") && has_query(&format!("t.{child}.json")));

    shell.succeed("aclsim run --trace script.json sh -c './scenario describe; true'");
    assert!(has_query("script.json"));
}

#[test]
fn a_bad_option_stops_the_run_before_it_starts() {
    let shell = Shell::new();
    shell.succeed("echo leek > typo; echo earlier > kept.json");
    for (options, message) in [
        ("--soc Ascend911", r#"--soc is "Ascend911"; it must be one of Ascend910B"#),
        ("--devices 0", "a number from 1 to"),
        ("--fault malloc", "TARGET[:N[:STATUS]]"),
        ("--suppressions typo", r#"line 1 is "leek""#),
        ("--suppressions absent", "a readable file"),
        ("--report ''", "--report is empty"),
        ("--report absent/r.json", "cannot write the report to"),
        ("--report kept.json --junit .", "cannot write the JUnit results to"),
        ("--report new.json --trace absent/%p.json", "cannot write the trace to"),
        ("--report same --trace ./same", "would both go to"),
        ("--frobnicate", "unexpected argument"),
    ] {
        shell.fail(&format!("aclsim run {options} -- touch started"), 2, message);
    }
    shell.fail("ACLSIM_THREADS=many aclsim run touch started", 2, r#"ACLSIM_THREADS is "many""#);
    assert_eq!(shell.succeed("ls; cat kept.json"), "kept.json\ntypo\nearlier\n");
}

#[test]
fn a_program_that_cannot_start_gets_a_shells_status() {
    let shell = Shell::new();
    shell.fail("aclsim run ./absent", 127, "cannot start ./absent");
    shell.fail("touch text; aclsim run ./text", 126, "cannot start ./text");
    shell.fail("aclsim run absent.c", 2, "there is no file absent.c");
    shell.fail("echo nonsense > bad.c; aclsim run bad.c", 2, "bad.c did not compile");
}

#[test]
fn a_program_built_for_another_toolkit_gets_our_library() {
    let shell = Shell::new();
    shell.succeed(
        r#"mkdir cann
        echo 'const char *aclrtGetSocName(void) { return "other"; }' | cc -xc - -shared -fPIC -o cann/libascendcl.so
        echo 'int puts(const char *); const char *aclrtGetSocName(void); int main(void) { puts(aclrtGetSocName()); }' \
            > main.c
        cc main.c -Lcann -lascendcl -Wl,-rpath,$PWD/cann,--enable-new-dtags -o runpath
        cc main.c -Lcann -lascendcl -Wl,-rpath,$PWD/cann,--disable-new-dtags -o rpath"#,
    );
    for program in ["./runpath", "./rpath"] {
        assert_eq!(shell.succeed(&format!("{program}; aclsim run {program}")), "other\nAscend910B1\n");
    }
}
