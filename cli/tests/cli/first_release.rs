//! What was written for the first release, commit 14ff582, still works. The files in `first_release/` are its examples
//! and what its own command made of them, and never change.

use serde_json::Value;

use crate::shell::Shell;

fn with_old_files() -> Shell {
    let shell = Shell::new();
    shell.succeed(r#"cp -r "$REPOSITORY"/cli/tests/cli/first_release/* ."#);
    shell
}

/// Each field of `old` is in `new`, with the same kind of value. The first member stands for an array.
fn assert_keeps_fields(old: &Value, new: &Value, path: &str) {
    match (old, new) {
        (Value::Object(old), Value::Object(new)) => {
            for (name, value) in old {
                let path = format!("{path}/{name}");
                assert_keeps_fields(value, new.get(name).unwrap_or_else(|| panic!("{path} is gone")), &path);
            }
        }
        (Value::Array(old), Value::Array(new)) => {
            if let Some(old) = old.first() {
                assert_keeps_fields(old, new.first().unwrap_or_else(|| panic!("{path} is empty")), path);
            }
        }
        _ => assert!(old.is_null() || std::mem::discriminant(old) == std::mem::discriminant(new), "{path} is {new}"),
    }
}

#[test]
fn its_functions_constants_and_library_names_are_there() {
    with_old_files().succeed(
        "aclsim install kit
        for name in aclsim ascendcl acl_rt nnopbase opapi opapi_nn opapi_math; do
            cc -Wall -Wextra -Werror interface.c -Ikit/include -Lkit/lib64 -l$name
        done",
    );
}

#[test]
fn its_programs_print_the_same_with_its_options_and_its_variables() {
    let shell = with_old_files();
    let with_options = shell.succeed(
        "aclsim run --product Ascend950 --devices 1 --device-memory 1G --threads 2 --isa portable --stop-on-error \
            --junit junit.xml --trace trace.json gather_v3.c
        aclsim run --soc Ascend910B --no-checks train_embedding.c
        test -s junit.xml -a -s trace.json",
    );
    assert_eq!(with_options, shell.read("output.txt"));
    let with_variables = shell.succeed(
        "ACLSIM_SOC=Ascend950 ACLSIM_DEVICES=1 ACLSIM_DEVICE_MEMORY=1G ACLSIM_THREADS=2 ACLSIM_ISA=portable \
            ACLSIM_STOP_ON_ERROR=on ACLSIM_REPORT=a ACLSIM_JUNIT=b ACLSIM_TRACE=c aclsim run gather_v3.c
        ACLSIM_CHECKS=0 aclsim run train_embedding.c
        test -s a -a -s b -a -s c",
    );
    assert_eq!(with_variables, shell.read("output.txt"));
    shell.fail("aclsim run --fault aclrtMalloc:2:207001 gather_v3.c", 1, "207001");
    shell.fail("ACLSIM_FAULT=aclrtMalloc aclsim run gather_v3.c", 1, "207001");
}

#[test]
fn its_report_keeps_its_fields_and_its_suppressions_hide_the_finding() {
    let shell = with_old_files();
    shell.fail("aclsim run --report new.json missing_sync.c", 1, "missing-sync");
    let (old, new) = (shell.json("report.json"), shell.json("new.json"));
    assert_keeps_fields(&old, &new, "");
    for field in ["/version", "/findings/0/kind", "/findings/0/sites/1/role", "/findings/0/sites/1/line"] {
        assert_eq!(old.pointer(field), new.pointer(field), "{field}");
    }
    shell.succeed("aclsim run --suppressions known.supp missing_sync.c");
    shell.succeed("ACLSIM_SUPPRESSIONS=known.supp aclsim run missing_sync.c");
}

#[test]
fn its_cases_hold_and_its_model_gives_cases() {
    let shell = with_old_files();
    for (file, verdict) in [
        ("cases.jsonl", "29 hold (29 with values, 0 by status), 0 differ, 0 skipped\n"),
        ("generated.jsonl", "49 hold (35 with values, 14 by status), 0 differ, 0 skipped\n"),
    ] {
        assert_eq!(shell.succeed(&format!("aclsim check {file} --seed 1 --timeout 60 --out differences")), verdict);
    }
    shell.succeed("aclsim cases . --entry aclnnGatherV2 --seed 1 --extra 5 --out new.jsonl");
    assert!(shell.read("new.jsonl").lines().count() >= shell.read("generated.jsonl").lines().count());
    // Such a model says nothing of the tiling, so no success is claimed and three cases have nothing to compare.
    let verdict = shell.succeed("aclsim check new.jsonl");
    assert!(verdict.ends_with("50 hold (39 with values, 11 by status), 0 differ, 3 skipped\n"), "{verdict}");
}

#[test]
fn a_new_model_keeps_the_fields_of_its_model() {
    let shell = with_old_files();
    shell.succeed("aclsim analyze operator/gather_v2 --platform ascend910b --cores 48 --ub-size 196608 --out new");
    let model = "S2P1_operator_model.json";
    assert_keeps_fields(&shell.json(model), &shell.json(&format!("new/{model}")), "");
}
