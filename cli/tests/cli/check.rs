//! `aclsim check`, on the right library and on wrong ones.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};

use crate::shell::{Shell, repository};

const EVERY_OPERATOR: &str = r#""$REPOSITORY/examples/cases.jsonl""#;

/// With a toolkit, and `libwrong.so` in front of its library.
fn with_wrong_library() -> Shell {
    let shell = Shell::new();
    shell.succeed(
        r#"aclsim install toolkit
        cc -shared -fPIC -Wall -Wextra -Werror "$REPOSITORY/cli/tests/cli/programs/wrong_library.c" -o libwrong.so \
            -Itoolkit/include -Ltoolkit/lib64 -lascendcl -ldl -Wl,-rpath,"$PWD/toolkit/lib64""#,
    );
    shell
}

fn write_cases(shell: &Shell, cases: &[Value]) {
    fs::write(shell.path("cases.jsonl"), cases.iter().map(|case| format!("{case}\n")).collect::<String>()).unwrap();
}

fn tensor(shape: &[i64], dtype: &str) -> Value {
    json!({"shape": shape, "dtype": dtype})
}

fn gather() -> Value {
    let args = json!({"self": tensor(&[4, 3], "FLOAT"), "dim": 0, "index": tensor(&[2], "INT32"), "out": tensor(&[2, 3], "FLOAT")});
    json!({"op": "aclnnGatherV2", "args": args})
}

fn add() -> Value {
    let (row, alpha) = (tensor(&[5], "FLOAT"), json!({"value": 2, "dtype": "FLOAT"}));
    json!({"op": "aclnnAdd", "args": {"self": row, "other": row, "alpha": alpha, "out": row}})
}

/// `case` with the value at each JSON pointer replaced or added.
fn with(mut case: Value, changes: &[(&str, Value)]) -> Value {
    for (pointer, value) in changes {
        let (parent, key) = pointer.rsplit_once('/').unwrap();
        case.pointer_mut(parent).unwrap()[key] = value.clone();
    }
    case
}

/// The program must fail on the wrong library with this status, and pass on the right one with no finding.
fn assert_reproduces(shell: &Shell, program: &str, flaw: &str, status: i32) {
    shell.succeed(&format!(
        r#"cc -std=c99 -Wall -Wextra -Werror -pedantic -Itoolkit/include -c {program} -o program.o
        cc program.o -o right -Ltoolkit/lib64 -lascendcl
        aclsim run -- ./right
        cc program.o -o wrong -L. -lwrong -Ltoolkit/lib64 -lascendcl
        FLAW={flaw} LD_LIBRARY_PATH=.:toolkit/lib64 ./wrong && exit 9 || test $? = {status}"#
    ));
}

#[test]
fn the_whole_loop_holds_for_gather_and_catches_a_wrong_library() {
    let shell = with_wrong_library();
    let report = shell.succeed(
        r#"aclsim analyze "$REPOSITORY/examples/operator/gather_v2" --out model > report.txt
        aclsim cases model --extra 50 --out cases.jsonl
        aclsim check cases.jsonl"#,
    );
    let cases = shell.read("cases.jsonl");
    let illegal = cases.matches(r#""breaks":"#).count();
    assert_eq!(illegal, 11, "three null checks and eight constraints");
    assert_eq!([":161001}", ":161002}"].map(|status| cases.matches(status).count()), [3, 8]);
    assert!(
        report.starts_with(&format!("{} hold", cases.lines().count())) && report.ends_with("0 differ, 0 skipped\n"),
        "{report}"
    );

    let lax = shell.fail("FLAW=lax aclsim check cases.jsonl --library libwrong.so --out lax", 1, "").stdout;
    assert_eq!(lax.matches("phase one returned 0, expected").count(), illegal, "{lax}");
    assert_reproduces(&shell, &format!("lax/line-{}.c", cases.lines().count()), "lax", 1);
    let spoilt = shell.fail("FLAW=last aclsim check cases.jsonl --library libwrong.so --out spoilt", 1, "").stdout;
    assert!(spoilt.matches("aclnnGatherV2: out[").count() > 50, "{spoilt}");
    assert_reproduces(&shell, "spoilt/line-1.c", "last", 1);
}

#[test]
fn every_exported_operator_has_a_reference_that_can_fail() {
    let shell = with_wrong_library();
    let cases = fs::read_to_string(repository().join("examples/cases.jsonl")).unwrap();
    let name =
        |line| serde_json::from_str::<Value>(line).unwrap()["op"].as_str().unwrap().to_owned() + "GetWorkspaceSize";
    let exported = shell.succeed(r"grep -ohE 'aclnn\w+GetWorkspaceSize' toolkit/include/aclnnop/*.h");
    assert_eq!(BTreeSet::from_iter(cases.lines().map(name)), exported.lines().map(str::to_owned).collect());

    let count = cases.lines().count();
    let report = shell.succeed(&format!("aclsim check {EVERY_OPERATOR} --library toolkit --seed 7"));
    assert_eq!(report, format!("{count} hold ({count} with values, 0 by status), 0 differ, 0 skipped\n"));
    // The output is the last tensor of a call, or the first of one in place.
    for (flaw, filter) in [("last", "-v"), ("first", "")] {
        let script = format!(
            "grep {filter} Inplace {EVERY_OPERATOR} | FLAW={flaw} aclsim check - --library libwrong.so --out {flaw}"
        );
        let report = shell.fail(&script, 1, "").stdout;
        assert!(report.contains("\n0 hold") && !report.contains("must not be written"), "{report}");
    }
    shell.succeed(
        "cc -std=c99 -Wall -Wextra -Werror -pedantic -Itoolkit/include -fsyntax-only first/*.c last/*.c
        c++ -x c++ -Wall -Wextra -Werror -Itoolkit/include -fsyntax-only first/line-1.c",
    );
    // Indices without repeats, and a result with a tolerance.
    assert_reproduces(&shell, "first/line-1.c", "first", 1);
    assert_reproduces(&shell, "first/line-2.c", "first", 1);
}

#[test]
fn copies_are_exact_and_arithmetic_has_a_tolerance() {
    let shell = with_wrong_library();
    write_cases(&shell, &[gather(), add()]);
    let report = shell.fail("FLAW=ulp aclsim check cases.jsonl --library libwrong.so", 1, "").stdout;
    assert!(report.starts_with("/* cases.jsonl:1: aclnnGatherV2: out[0, 0] is "), "{report}");
    assert!(report.ends_with("}\n\n1 hold (1 with values, 0 by status), 1 differ, 0 skipped\n"), "{report}");
}

#[test]
fn the_reference_computes_known_values() {
    let shell = with_wrong_library();
    let listed = |values: Value| json!({"shape": [2], "dtype": "INT32", "values": values});
    let args = json!({"self": listed(json!([5, 6])), "other": listed(json!([7, 8])), "alpha": {"value": 3, "dtype": "INT32"},
                      "out": tensor(&[2], "INT32")});
    write_cases(&shell, &[json!({"op": "aclnnAdd", "args": args})]);
    let report = shell.fail("FLAW=ulp aclsim check cases.jsonl --library libwrong.so --out .", 1, "").stdout;
    assert!(report.starts_with("cases.jsonl:1: aclnnAdd: out[0] is 27, expected 26\n"), "{report}");
}

#[test]
fn writes_outside_the_output_and_failures_are_differences() {
    let shell = with_wrong_library();
    // Text from a case must not end the comment that quotes it.
    write_cases(&shell, &[with(gather(), &[("/source", json!("a */ b /* c\n"))]), add()]);
    for (flaw, message, differences, status) in [
        ("stray", "element -8 of the storage of out, outside its view, is", 2, 1),
        ("first", "self[0, 0] is", 2, 1),
        ("fault", "aclrtSynchronizeStream returned 507035", 2, 1),
        ("crash", "the library ended the process (signal: 6", 1, 128 + 6),
        ("hang", "the library hung for 2 s", 1, 128 + 14),
    ] {
        let timeout = if flaw == "hang" { 2 } else { 60 };
        let script =
            format!("FLAW={flaw} aclsim check cases.jsonl --library libwrong.so --timeout {timeout} --out {flaw}");
        let report = shell.fail(&script, 1, "").stdout;
        assert!(
            report.contains(message) && report.ends_with(&format!(" {differences} differ, 0 skipped\n")),
            "{report}"
        );
        assert_reproduces(&shell, &format!("{flaw}/line-1.c"), flaw, status);
    }
}

#[test]
fn a_simulator_takes_each_cases_product_and_a_card_skips_the_others() {
    let shell = with_wrong_library();
    let changes = [("/op", json!("aclnnGatherV3")), ("/args/batchDims", json!(0)), ("/args/mode", json!(0))];
    let on =
        |soc: &str, status: i32| with(with(gather(), &changes), &[("/soc", json!(soc)), ("/status", json!(status))]);
    write_cases(
        &shell,
        &[on("Ascend950", 0), on("Ascend910B", 161002), on("Abacus", 0), json!({"op": "Sort", "args": {}})],
    );
    assert_eq!(
        shell.succeed("aclsim check cases.jsonl"),
        "1 skipped: Abacus is not a known product\n1 skipped: there is no reference for Sort\n\
         2 hold (1 with values, 1 by status), 0 differ, 2 skipped\n"
    );
    let card = "FLAW=card aclsim check - --library libwrong.so";
    let report = shell.succeed(&format!("{card} < cases.jsonl"));
    assert!(report.contains("1 skipped: the case is for Ascend950 and the device is Ascend910B4\n1 "), "{report}");
    shell.fail(&format!("head -1 cases.jsonl | {card}"), 2, "nothing was checked");
}

#[test]
fn bad_input_is_refused_with_its_line() {
    let shell = Shell::new();
    for (pointer, value, message) in [
        ("/status", json!("fine"), r#"status is "fine""#),
        ("/args/axis", json!(0), "args has `axis`; aclnnGatherV2 takes self, dim, index, out"),
        ("/args", json!({}), "args lacks `self`"),
        ("/args/dim", json!(0.5), "argument `dim`: it is 0.5; it must be a 64-bit integer"),
        ("/args/self/dtype", json!("float"), r#"argument `self`: dtype is "float"; it must be one of FLOAT,"#),
        ("/args/self/stride", json!([3, 1]), "argument `self`: unknown field `stride`"),
        ("/args/self/strides", json!([1]), "argument `self`: strides is [1]"),
        ("/args/index/range", json!([3, 0]), "argument `index`: range is [3, 0]"),
        ("/args/index/values", json!([1]), "argument `index`: values has 1 items"),
        ("/args/index/values", json!([1, 0.5]), "argument `index`: values: 0.5 is not a value of INT32"),
    ] {
        write_cases(&shell, &[gather(), with(gather(), &[(pointer, value)])]);
        assert_eq!(shell.fail("aclsim check cases.jsonl", 2, &format!("cases.jsonl:2: {message}")).stdout, "");
    }
    shell.fail(r#"printf '\n{"op": ' | aclsim check -"#, 2, "-:2: EOF while parsing");
    shell.fail("aclsim check /dev/null", 2, "nothing was checked");
    shell.fail("aclsim check absent", 2, "cannot read CASES absent");
    write_cases(&shell, &[gather()]);
    shell.succeed(r"(printf '\xef\xbb\xbf'; sed 's/$/\r/' cases.jsonl) | aclsim check -");
    shell.fail("aclsim check cases.jsonl --library absent", 2, "cannot open --library absent");
    shell.fail("aclsim check cases.jsonl --library .", 2, "has no libascendcl.so");
    shell.fail("aclsim check cases.jsonl --library cases.jsonl", 2, "invalid ELF header");
    shell.fail(
        "cc -shared -xc /dev/null -o empty.so && aclsim check cases.jsonl --library empty.so",
        2,
        "has no aclInit",
    );
}
