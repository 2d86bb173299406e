//! The checker, and the program that it prints, against an operator that has every kind of parameter.

use std::fs;
use std::process::Command;
use std::time::Duration;

use aclsim_checker::case::{ForAclsim, SUCCESS, Status};
use aclsim_checker::check::session::{Session, Setup};
use aclsim_checker::check::verdict::{Claim, Verdict, judge};
use aclsim_checker::check::{input, signature};
use serde_json::{Map, Value, json};

use crate::suite::root;

/// The kind, the C type and the argument of each parameter, and a C condition on `@` that only that argument meets.
fn parameters() -> Vec<(&'static str, &'static str, Value, String)> {
    let tensor = |length: i64| json!({"shape": [length], "dtype": "FLOAT"});
    let scalar = |value: i64| json!({"value": value, "dtype": "INT64"});
    let once = [
        ("tensor", "const aclTensor *", tensor(3), "@->value == 3"),
        ("tensor", "const aclTensor *", json!(null), "!@"),
        (
            "tensor_list",
            "const aclTensorList *",
            json!([tensor(4), null, tensor(5)]),
            "@->count == 3 && @->at[0]->value == 4 && !@->at[1] && @->at[2]->value == 5",
        ),
        ("scalar", "const aclScalar *", scalar(-6), "@->value == -6"),
        (
            "scalar_list",
            "const aclScalarList *",
            json!([scalar(7), scalar(8)]),
            "@->count == 2 && @->at[1]->value == 8",
        ),
        ("int_array", "const aclIntArray *", json!([1, i64::MIN]), "@->count == 2 && @->at[1] == INT64_MIN"),
        ("int_array", "const aclIntArray *", json!([]), "@->count == 0"),
        (
            "float_array",
            "const aclFloatArray *",
            json!([0.1, 2, "-inf"]),
            "@->at[0] == 0.1f && @->at[1] == 2 && @->at[2] == -INFINITY",
        ),
        ("bool_array", "const aclBoolArray *", json!([true, false, true]), "@->at[0] && !@->at[1] && @->at[2]"),
        ("string", "char *", json!("a\"\\\n??/é"), r#"!strcmp(@, "a\"\\\n?" "?/é")"#),
        ("uint64", "uint64_t", json!(u64::MAX), "@ == UINT64_MAX"),
        ("int32", "int32_t", json!(-9), "@ == -9"),
        ("uint32", "uint32_t", json!(u32::MAX), "@ == UINT32_MAX"),
        ("uint8", "uint8_t", json!(200), "@ == 200"),
        ("bool", "bool", json!(true), "@"),
        ("data_type", "aclDataType", json!("BF16"), "@ == ACL_BF16"),
        ("double", "double", json!("nan"), "isnan(@)"),
    ];
    // Enough to use up both kinds of register, so that they take turns on the stack.
    let repeated = (1..=8).flat_map(|n| {
        [
            ("double", "double", json!(f64::from(n) + 0.1), format!("@ == {n}.1")),
            ("int8", "int8_t", json!(-n), format!("@ == -{n}")),
            ("float", "float", json!(f64::from(n) + 0.3), format!("@ == {n}.3f")),
            ("int64", "int64_t", json!(i64::from(n) << 40), format!("@ == {n}ll << 40")),
        ]
    });
    once.map(|(kind, c_type, value, test)| (kind, c_type, value, test.to_owned())).into_iter().chain(repeated).collect()
}

pub fn test() -> Result<(), String> {
    let (mut described, mut args, mut declared, mut tests) = (Vec::new(), Map::new(), String::new(), String::new());
    for ((kind, c_type, value, test), number) in parameters().into_iter().zip(1..) {
        let name = format!("p{number}");
        described.push(json!({"name": name, "kind": kind, "use": "in", "optional": true}));
        declared += &format!("{c_type} {name}, ");
        tests += &format!("if (!({})) return {number};\n", test.replace('@', &name));
        args.insert(name, value);
    }
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    let run = |program: &str, words: &str| {
        let mut command = Command::new(program);
        command.args(words.split_whitespace()).current_dir(folder.path()).env("CPATH", root().join("include"));
        let output = command.output().unwrap();
        let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
        if output.status.success() { Ok(printed) } else { Err(format!("{program} {words}: {printed}")) }
    };
    let prototype = format!("aclnnStatus aclnnAllGetWorkspaceSize({declared}uint64_t *size, aclOpExecutor **executor)");
    write("all.h", &format!("#include <aclnn/acl_meta.h>\n{prototype};\n"));
    write(
        "all.c",
        &format!("{}{prototype} {{\n{tests}return size && executor ? 0 : -1; }}", include_str!("recorder.c")),
    );
    run("cc", "-shared -fPIC -Wall -Wextra -Werror all.c -o liball.so")?;

    let signatures = json!({"aclnnAll": {"header": "all.h", "family": "", "parameters": described}});
    let case = json!({"op": "aclnnAll", "args": args}).to_string();
    let call = input::parse(case.as_bytes(), 1, &signature::parse(&signatures.to_string()).unwrap()).unwrap().call?;
    let files = &[folder.path().join("liball.so")];
    let setup = Setup { files, wanted: None, threads: None, timeout: Duration::from_secs(60), verbose: false };
    let mut session = Session::start(setup).unwrap();
    let mut verdict = |status| judge(&mut session, &call, &Claim::new(status, ForAclsim::default()), 0);
    if let Verdict::Differs { problem, .. } | Verdict::Skipped(problem) = verdict(SUCCESS) {
        return Err(format!("the status is the number of the parameter that is wrong: {problem}"));
    }
    let Verdict::Differs { program, .. } = verdict(Status::Refused) else { return Err("it was not refused".into()) };
    write("program.c", &program);
    run("c++", "-x c++ -Wall -Wextra -Werror -I. -fsyntax-only program.c")?;
    run("cc", "-std=c99 -pedantic -Wall -Wextra -Werror -I. program.c -o program -L. -lall -Wl,-rpath,$ORIGIN")?;
    let printed = run(folder.path().join("program").to_str().unwrap(), "").expect_err("it expects a refusal");
    printed.ends_with("phase one returned 0\nfailed: status != 0\n").then_some(()).ok_or(printed)
}
