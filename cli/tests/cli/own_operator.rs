//! From the source of a user's own operator to its cases, and on to a check of its library.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};

use crate::shell::Shell;

/// `y` has the shape of `x`, which must have two dimensions. The build generates `aclnnScaleUp`.
const SOURCE: &str = r#"
ge::graphStatus Infer(gert::InferShapeContext* c) { *c->GetOutputShape(0) = *c->GetInputShape(0); return 0; }
ge::graphStatus Tile(gert::TilingContext* c) {
    return c->GetInputShape(0)->GetStorageShape().GetDimNum() == 2 ? ge::GRAPH_SUCCESS : ge::GRAPH_FAILED;
}
struct ScaleUp : OpDef { ScaleUp(const char* name) : OpDef(name) {
    Input("x").DataType({ge::DT_FLOAT, ge::DT_INT8}).Format({ge::FORMAT_ND, ge::FORMAT_NHWC});
    Input("by").ParamType(OPTIONAL).DataType({ge::DT_FLOAT16, ge::DT_INT32}).Format({ge::FORMAT_ND, ge::FORMAT_ND});
    Output("y").DataType({ge::DT_FLOAT, ge::DT_INT8}).Format({ge::FORMAT_ND, ge::FORMAT_NHWC});
    Attr("gain").AttrType(OPTIONAL).Float(1.5);
    SetInferShape(Infer); AICore().SetTiling(Tile).AddConfig("ascend910b");
} };
OP_ADD(ScaleUp);
"#;

fn analyzed(source: &str) -> Shell {
    let shell = Shell::new();
    fs::create_dir_all(shell.path("op/op_host")).unwrap();
    fs::write(shell.path("op/op_host/scale_up.cpp"), source).unwrap();
    shell.succeed("aclsim analyze op --python false > report; aclsim cases op --out cases.jsonl 2> notes");
    shell
}

fn legal_cases(shell: &Shell) -> Vec<Value> {
    let cases = shell.read("cases.jsonl");
    cases
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap())
        .filter(|case| case["breaks"].is_null())
        .collect()
}

#[test]
fn cases_keep_to_the_registered_combinations() {
    let cases = legal_cases(&analyzed(SOURCE));
    let combination = |case: &Value| {
        let args = &case["args"];
        [&args["x"]["dtype"], &args["x"]["format"], &args["by"]["dtype"], &args["y"]["format"]]
            .map(Value::to_string)
            .join(" ")
    };
    let given = cases.iter().filter(|case| !case["args"]["by"].is_null());
    assert_eq!(
        BTreeSet::from_iter(given.map(|case| combination(case).replace('"', ""))),
        ["FLOAT ND FLOAT16 ND", "INT8 NHWC INT32 NHWC"].map(str::to_owned).into()
    );
    assert!(cases.iter().all(|case| case["status"] == 0 && case["args"]["x"]["shape"].as_array().unwrap().len() == 2));
}

#[test]
fn no_success_is_claimed_past_a_tiling_that_is_not_read() {
    for source in [SOURCE.replace(".SetTiling(Tile)", ""), SOURCE.replace("? ge::GRAPH_SUCCESS", "? Elsewhere(c)")] {
        assert!(legal_cases(&analyzed(&source)).iter().all(|case| case["status"] == "unknown"));
    }
}

#[test]
fn check_finds_wrong_statuses_crashes_and_stray_writes() {
    let shell = analyzed(SOURCE);
    let link = "-Wall -Wextra -Werror -Itoolkit/include -Ltoolkit/lib64 -lascendcl -Wl,-rpath,$PWD/toolkit/lib64";
    let check = "aclsim check cases.jsonl --library libown.so";
    let report = shell.succeed(&format!(
        r#"aclsim install toolkit > /dev/null
        cc -shared -fPIC "$REPOSITORY/cli/tests/cli/programs/own_operator.c" -o libown.so {link}
        {check}"#
    ));
    assert!(report.contains(" 0 differ") && !report.contains("\n0 hold"), "{report}");
    for (flaw, problem) in [
        ("lax", "phase one returned 0, expected a refusal"),
        ("strict", "phase one returned 161002, expected 0"),
        ("crash", "the library ended the process"),
        ("overrun", "of the storage of y, outside its view"),
        ("input", "must not be written"),
    ] {
        let report = shell.fail(&format!("FLAW={flaw} {check} --out {flaw}"), 1, "").stdout;
        assert!(report.contains(problem), "{flaw}: {report}");
    }
    let build = format!("cc $(ls overrun/*.c | head -1) -o again -L. -lown -Wl,-rpath,$PWD {link}");
    shell.succeed(&format!("{build}; ./again"));
    shell.fail("FLAW=overrun ./again", 1, "");
    shell.fail(&format!("sed -i s/aclnnScaleUp/a-b/ cases.jsonl; {check}"), 2, "must be a C identifier");
}

#[test]
fn the_workflow_gets_its_case_files_and_csv() {
    let shell = analyzed(&SOURCE.replace("ParamType(OPTIONAL)", "ParamType(OPTIONAL).ValueDepend(REQUIRED)"));
    shell.succeed("aclsim cases op --workflow box 2> notes");
    let [low, high] =
        ["low", "high"].map(|level| shell.json(&format!("box/S5_cases_{level}.json")).as_array().unwrap().clone());
    assert_eq!(high.len(), low.len() * 9, "each case, and eight kinds of data for x");
    let first = &low[0];
    let x = &first["inputs"]["x"];
    assert_eq!(
        [&first["id"], &x["kind"], &x["param_type"], &x["data_range"]],
        ["low_case_00", "tensor", "REQUIRED", "normal"]
    );
    assert_eq!((&first["outputs"]["y"]["shape"], &first["params"]["gain"]), (&x["shape"], &json!(1.5)));
    assert!(first["params"]["by"].is_array() && low.iter().any(|case| case["source"] == "empty"));

    let csv = shell.read("box/ttk_scale_up_cases_low.csv");
    let rows: Vec<&str> = csv.lines().collect();
    assert!(
        rows[0].starts_with("testcase_name,network_name,op_name,input_shapes,") && rows[0].split(',').count() == 26
    );
    let start = format!("case00000,,scale_up,\"(({}, {}), (", x["shape"][0], x["shape"][1]);
    assert!(rows.len() == low.len() + 1 && rows[1].starts_with(&start), "{csv}");
    assert!(shell.read("box/ttk_scale_up_cases_optional.csv").contains("), None)"));
}

#[test]
fn the_workflow_gets_no_case_with_a_size_that_is_a_guess() {
    let first_size_alone = "
        if (c->GetOutputShape(0)->GetStorageShape().GetDimNum() != 2) return ge::GRAPH_FAILED;
        if (c->GetOutputShape(0)->GetStorageShape().GetDim(0) != 3) return ge::GRAPH_FAILED;
        return c->GetInputShape";
    let source = SOURCE.replace("SetInferShape(Infer);", "");
    let shell = analyzed(&source.replace("return c->GetInputShape", first_size_alone));
    shell.fail("aclsim cases op --workflow box", 1, "an output has no known shape");
    assert!(!shell.path("box").exists());
}
