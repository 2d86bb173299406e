//! `aclsim run --fault-sweep`.

use crate::shell::Shell;

#[test]
fn each_badly_handled_failure_is_listed() {
    let shell = Shell::with_program("error_paths");
    let outcome = shell.fail(
        "aclsim run --fault-sweep --report sweep.json --junit sweep.xml ./error_paths",
        1,
        "failed 8 calls in turn: 3 handled, 1 ignored, 1 crashed, 1 hung, 1 leaked, 1 misused",
    );
    assert!(outcome.stderr.contains("ignored: aclrtGetDeviceCount at "), "{outcome}");
    assert!(outcome.stderr.contains("error_paths.c:21 in careless"), "{outcome}");

    let report = shell.json("sweep.json");
    let describe = |trial: &serde_json::Value| format!("{} {}", trial["site"]["function"], trial["problems"]);
    let trials: Vec<String> = report["sweep"].as_array().unwrap().iter().map(describe).collect();
    let expected = [
        r#""aclrtSetDevice" []"#,
        r#""aclrtGetDeviceCount" ["ignored"]"#,
        r#""aclrtMalloc" ["crashed"]"#,
        r#""aclrtMemset" ["leaked"]"#,
        r#""aclrtSynchronizeDevice" ["misused"]"#,
        r#""aclrtGetDevice" ["hung"]"#,
        r#""aclrtFree" []"#,
        r#""aclrtResetDevice" []"#,
    ];
    assert_eq!(trials, expected);
    assert!(shell.read("sweep.xml").contains(r#"tests="8" failures="5""#));
}

#[test]
fn a_careful_program_passes() {
    let shell = Shell::with_program("error_paths");
    let output = shell.succeed("aclsim run --fault-sweep ./error_paths careful 2>&1");
    assert!(output.starts_with("aclsim: ignored: aclrtFree at "), "{output}");
    assert!(output.ends_with("aclsim: failed 6 calls in turn: 5 handled, 1 ignored\n"), "{output}");
}

#[test]
fn the_variable_asks_for_a_sweep_and_does_not_reach_the_program() {
    let shell = Shell::with_program("error_paths");
    let program = r#"sh -c 'test -z "$ACLSIM_FAULT_SWEEP" && exec ./error_paths careful' 2>&1"#;
    let output = shell.succeed(&format!("ACLSIM_FAULT_SWEEP=on aclsim run {program}"));
    assert!(output.ends_with("aclsim: failed 6 calls in turn: 5 handled, 1 ignored\n"), "{output}");
    assert_eq!(shell.succeed(&format!("ACLSIM_FAULT_SWEEP=0 aclsim run {program}")), "");

    shell.fail("ACLSIM_FAULT_SWEEP=1 aclsim run --fault '*:1' true", 0, "so nothing was checked");
    shell.fail("ACLSIM_FAULT_SWEEP=1 ACLSIM_CHECKS=0 aclsim run true", 2, "ACLSIM_CHECKS");
    shell.fail("ACLSIM_FAULT_SWEEP=maybe aclsim run true", 2, r#"ACLSIM_FAULT_SWEEP is "maybe"; it must be 1 or 0"#);
}

#[test]
fn a_program_that_cannot_be_swept_is_refused() {
    let shell = Shell::new();
    shell.fail("aclsim run --fault-sweep sh -c 'exit 7'", 7, "exited with status 7 with no failure injected");
    shell.fail("aclsim run --fault-sweep true", 2, "made no call to the library");
    shell.fail("ACLSIM_CHECKS=0 aclsim run --fault-sweep true", 2, "ACLSIM_CHECKS");
}
