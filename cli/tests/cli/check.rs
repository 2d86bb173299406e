//! `aclsim check`, on the right library and on wrong ones.

use std::collections::BTreeSet;
use std::fs;

use aclsim_checker::check::roles::REFERENCES;
use serde_json::{Value, json};

use crate::shell::{Shell, repository};

const EXAMPLES: &str = r#""$REPOSITORY/examples/cases.jsonl""#;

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
fn every_reference_can_fail() {
    let shell = with_wrong_library();
    let cases = fs::read_to_string(repository().join("examples/cases.jsonl")).unwrap();
    let name = |line| serde_json::from_str::<Value>(line).unwrap()["op"].as_str().unwrap().to_owned();
    assert_eq!(
        BTreeSet::from_iter(cases.lines().map(name)),
        REFERENCES.iter().map(|one| one.operator.into()).collect()
    );

    let count = cases.lines().count();
    let report = shell.succeed(&format!("aclsim check {EXAMPLES} --library toolkit --seed 7"));
    assert_eq!(report, format!("{count} hold ({count} with values, 0 by status), 0 differ, 0 skipped\n"));
    // The output is the last tensor of a call, or the first of one in place.
    for (flaw, filter) in [("last", "-v"), ("first", "")] {
        let script =
            format!("grep {filter} Inplace {EXAMPLES} | FLAW={flaw} aclsim check - --library libwrong.so --out {flaw}");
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

/// `out = self * 1`, which must give `expect`.
fn identity(dtype: &str, values: Value, expect: Value) -> Value {
    let shape = [values.as_array().unwrap().len()];
    let args = json!({"self": {"shape": shape, "dtype": dtype, "values": values}, "other": {"value": 1, "dtype": dtype},
                      "out": {"shape": shape, "dtype": dtype, "expect": expect}});
    json!({"op": "aclnnMuls", "args": args})
}

fn nonzero(shape: &[i64]) -> Value {
    let args = json!({"self": {"shape": [3], "dtype": "FLOAT", "values": [0, 5, 0]},
                      "out": {"shape": [3, 1], "dtype": "INT64", "expect": {"shape": shape}}});
    json!({"op": "aclnnNonzero", "args": args})
}

#[test]
fn stated_results_hold_within_their_tolerance() {
    let shell = Shell::new();
    write_cases(
        &shell,
        &[
            identity("FLOAT", json!([1, "nan", "-inf", 7]), json!({"values": [1.0000003, "nan", "-inf", null]})),
            identity("FLOAT", json!([100]), json!({"values": [101], "tolerance": {"rtol": 0.01}})),
            identity("INT8", json!([-1, 127]), json!({"values": [0, 127], "tolerance": {"atol": 1}})),
            identity("FLOAT16", json!([1]), json!({"bytes": "003c"})),
            identity("FLOAT", json!([1]), json!({})),
            with(nonzero(&[1, 1]), &[("/args/out/expect/values", json!([1])), ("/warns", json!([]))]),
            // The first release knew no aclnnExp and had no `skip`, so it read this line.
            json!({"op": "aclnnExp", "args": {"x": 1}, "skip": true}),
        ],
    );
    assert_eq!(
        shell.succeed("aclsim check cases.jsonl"),
        "1 skipped: aclnnExp: args has `x`; aclnnExp takes self, out\n6 hold (5 with values, 1 by status), 0 differ, 1 skipped\n"
    );
}

#[test]
fn each_kind_of_stated_result_can_differ_and_its_program_shows_that() {
    let shell = Shell::new();
    let undocumented = with(gather(), &[("/args/self/format", json!("FRACTAL_NZ")), ("/warns", json!([]))]);
    let refused = with(gather(), &[("/args/dim", json!(2)), ("/status", json!(161002)), ("/says", json!("a \"?"))]);
    let joined = json!({"op": "aclnnCat", "args": {
        "tensors": [{"shape": [1], "dtype": "INT32", "values": [4]}, {"shape": [1], "dtype": "INT32", "values": [5]}],
        "dim": 0, "out": {"shape": [2], "dtype": "INT32", "expect": {"values": [4, 6]}}}});
    let (cases, problems): (Vec<_>, Vec<_>) = [
        (
            identity("FLOAT", json!([1]), json!({"values": [1.000001]})),
            "out[0] is 1.0 (0x3f800000), expected 1.0000005",
        ),
        (identity("FLOAT", json!([1]), json!({"values": [1.0000001], "tolerance": {"ulps": 0}})), "out[0] is 1.0"),
        (identity("BF16", json!(["inf"]), json!({"values": ["nan"]})), "out[0] is inf (0x7f80), expected NaN"),
        (identity("FLOAT", json!(["nan"]), json!({"values": ["inf"]})), "out[0] is NaN"),
        (
            identity("INT8", json!([-2]), json!({"values": [0], "tolerance": {"atol": 1}})),
            "out[0] is -2, expected -1 to 1",
        ),
        (identity("FLOAT16", json!([1]), json!({"bytes": "003d"})), "out[1] is 60, expected 61"),
        (joined, "out[1] is 5, expected 6"),
        (nonzero(&[2, 1]), "out has shape [1, 1], expected [2, 1]"),
        (with(gather(), &[("/warns", json!(["undocumented"]))]), "`undocumented` was not reported"),
        (undocumented, "`undocumented` was reported"),
        (refused, "the message ("),
    ]
    .into_iter()
    .unzip();
    write_cases(&shell, &cases);
    let report = shell.fail("aclsim check cases.jsonl --out .", 1, "").stdout;
    assert!(report.contains("\n0 hold"), "{report}");
    for ((line, problem), number) in report.lines().zip(problems).zip(1..) {
        assert!(line.contains(&format!(": {problem}")), "{line}");
        let script = format!(
            "[ -d toolkit ] || aclsim install toolkit > /dev/null
            cc -std=c99 -Wall -Wextra -Werror -pedantic -Itoolkit/include line-{number}.c -o program -Ltoolkit/lib64 -laclsim
            LD_LIBRARY_PATH=toolkit/lib64 ./program"
        );
        let printed = shell.fail(&script, 1, "").stdout;
        assert!(printed.contains("phase one returned") && !printed.contains("failed: status =="), "{line}\n{printed}");
    }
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
        "1 skipped: Abacus is not a known product\n1 skipped: there is no signature for Sort\n\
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
        ("/args/self/bytes", json!("00"), "argument `self`: bytes has 1 bytes; it must fill storage [4, 3] of FLOAT"),
        ("/args/self/expect", json!({}), "argument `self`: it has `expect`, which only an output may have"),
        ("/args/out/expect", json!({"values": [1]}), "argument `out`: expect: values has 1 items"),
        (
            "/args/out/expect",
            json!({"shape": [7]}),
            "argument `out`: expect: shape is [7]; it must fit into shape [2, 3]",
        ),
        ("/args/out/expect", json!({"value": []}), "argument `out`: unknown field `value`"),
        ("/args/out/expect", json!({"tolerance": {"atol": -1}}), "argument `out`: expect: tolerance has -1"),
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
