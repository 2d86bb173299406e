//! Custom-operator projects, and the fields that the vendor's workflow looks for.

use std::process::ExitCode;

use serde_json::{Value, json};

use crate::support::*;

const SAME: &str = "namespace ge { graphStatus Same(gert::InferShapeContext* c) {
    *c->GetOutputShape(0) = *c->GetInputShape(0); return GRAPH_SUCCESS; } }\n";

fn own(op_type: &str) -> String {
    definition(op_type, &(entries("x -> y") + "SetInferShape(ge::Same);"))
}

fn model_at(tree: &Tree, folder: &str) -> Value {
    serde_json::from_slice(&std::fs::read(tree.path(folder).join("S2P1_operator_model.json")).unwrap()).unwrap()
}

#[test]
fn a_registration_may_be_in_any_source_file() {
    for (file, folder) in
        [("mine/op_host/anything.cpp", "mine"), ("mine/op_host/deep/er.cc", "mine"), ("src/host.cpp", "src")]
    {
        let model = Tree::new().with(file, SAME.to_owned() + &own("Mine")).model_of(folder, &[]);
        assert_eq!(
            (&model["op_type"], &model["outputs"][0]["shape"]["input"]),
            (&json!("Mine"), &json!("x")),
            "{file}"
        );
        assert_eq!(model["aclnn_is_generated"], true);
    }
}

#[test]
fn operators_that_share_a_folder_get_a_subfolder_each() {
    let tree = Tree::new()
        .with("kit/op_host/pair.cpp", format!("{SAME}{}{}", own("LeftHand"), own("RightHand")))
        .with("kit/op_host/arch35/pair.cpp", SAME.to_owned() + &own("LeftHand"))
        .with("kit/op_host/add.h", "#define ENLIST(type) OP_ADD(type)\n")
        .with(
            "kit/op_host/third.cpp",
            format!("#include \"add.h\"\n{SAME}{}", own("Foot").replace("OP_ADD", "ENLIST")),
        );
    let (code, output) = tree.run("kit", &[]).unwrap();
    assert_eq!(code, ExitCode::SUCCESS);
    assert_mentions(&output, &["# right_hand (RightHand)", "4 of 4 models written"]);
    for (subfolder, name) in [
        ("LeftHand", "left_hand"),
        ("RightHand", "right_hand"),
        ("Foot", "foot"),
        ("LeftHand/arch35/pair", "left_hand"),
    ] {
        assert_eq!(model_at(&tree, &format!("kit/tests/whitebox/{subfolder}"))["op_name"], name);
    }
}

#[test]
fn no_registration_is_passed_over_in_silence() {
    let tree = Tree::operator("x -> y")
        .with("math/demo/op_host/extra.cpp", SAME.to_owned() + &own("Extra"))
        .with("math/demo/op_host/retired.cpp", format!("#if 0\n{}#endif\n", own("Retired")))
        .with("math/demo/op_host/remark.cpp", "// OP_ADD(Remark) is elsewhere.\n")
        .with("math/demo/tests/stub.cpp", own("Stub"));
    let (code, output) = tree.run("", &[]).unwrap();
    assert_eq!(code, ExitCode::FAILURE);
    assert_mentions(&output, &["retired.cpp has no OP_ADD", "Not analyzed: math/demo/tests/stub.cpp", "2 of 3 models"]);
    assert_eq!(model_at(&tree, "math/demo/tests/whitebox")["op_type"], "Demo");
    assert_eq!(model_at(&tree, "math/demo/tests/whitebox/Extra")["op_type"], "Extra");
}

#[test]
fn a_registration_that_is_not_read_is_named_beside_one_that_is() {
    let source = format!("{SAME}{}\n#if 0\n{}\n#endif\n", own("Kept"), own("Retired"));
    let tree = Tree::new().with("math/demo/op_host/both.cpp", source);
    let (code, output) = tree.run("", &[]).unwrap();
    assert_eq!(code, ExitCode::FAILURE);
    assert_mentions(&output, &["both.cpp also has an OP_ADD of Retired,", "1 of 2 models"]);
    assert_eq!(model_at(&tree, "math/demo/tests/whitebox")["op_type"], "Kept");
}

#[test]
fn a_prototype_may_be_in_a_source_file() {
    let prototype = "REG_OP(Demo).INPUT(z, TensorType({DT_FLOAT})).OP_END_FACTORY_REG(Demo)";
    let report = Tree::operator("x -> y").with("math/demo/op_host/graph.cpp", prototype).report();
    assert_mentions(&report, &["the prototype has input z, which is not registered (op_host/graph.cpp:1)"]);
}

#[test]
fn combinations_and_constant_inputs_are_recorded() {
    let constructor = r#"Input("w").DataType({ge::DT_INT8, ge::DT_FLOAT, ge::DT_INT8}).Format({ge::FORMAT_FRACTAL_NZ, ge::FORMAT_ND, ge::FORMAT_FRACTAL_NZ});
        Input("size").DataTypeList({ge::DT_INT32, ge::DT_INT64}).FormatList({ge::FORMAT_ND}).ValueDepend(OPTIONAL);
        Output("y").DataType({ge::DT_INT32, ge::DT_FLOAT, ge::DT_INT32}); AICore().AddConfig("ascend910b");"#;
    let model = Tree::new().with(DEF, definition("Demo", constructor)).model();
    assert_eq!(
        model["combinations"],
        json!([{"dtypes": ["int8", null, "int32"], "formats": ["FRACTAL_NZ", "ND", null]},
               {"dtypes": ["float32", null, "float32"], "formats": ["ND", "ND", null]}])
    );
    assert_eq!(model["inputs"][0]["formats"], json!(["FRACTAL_NZ", "ND"]));
    assert_eq!(column(&model["inputs"], "value_depend"), json!([null, "OPTIONAL"]));
    assert_eq!(model["inputs"][1]["shape"]["constraints"], json!(["ValueDepend(size)  # demo_def.cpp:3"]));
}

#[test]
fn the_least_rank_is_one_at_which_the_rules_can_be_evaluated() {
    for (size, least) in [
        ("s->GetDim(2)", 3),
        ("s->GetDim(s->GetDimNum() - 2)", 2),
        ("*c->GetAttrs()->GetBool(0) ? s->GetDim(4) : s->GetDim(1)", 2),
        ("s->GetDimNum() > 3 ? s->GetDim(3) : 1", 0),
    ] {
        let body = format!("auto s = c->GetInputShape(0); *c->GetOutputShape(0) = gert::Shape({{{size}}});");
        let model = Tree::operator("x -> y | far:Bool").infers("", &body).model();
        assert_eq!(ranks(&model, 0), [least, 8], "{size}");
        assert!(open_reason(&model, "inputs[0].rank.max").is_some());
    }
}

#[test]
fn what_the_source_leaves_open_has_a_fallback() {
    let model = Tree::operator("k xs* -> ys*").model();
    let output = &model["outputs"][0];
    assert_eq!((&output["tensor_count"]["derived_from"], &output["shape"]["expr"]), (&json!("xs"), &json!(null)));
    assert_mentions(output["shape"]["description"].as_str().unwrap(), &["no shape inference is registered"]);
    assert!(open_reason(&model, "outputs[0].tensor_count.derived_from").is_some());
}

#[test]
fn the_workflows_spellings_are_accepted() {
    let tree = Tree::operator("x -> y");
    for (options, soc) in [
        (&["--npu-arch", "DAV_2201"][..], "ascend910b"),
        (&["--npu-arch", "dav-3510", "--chip-model", "Ascend950PR"], "ascend950"),
        (&["--platform", "Ascend910B4-1"], "ascend910b"),
        (&["--soc-version", "ASCEND910B", "--chip-model", "910B3"], "ascend910b"),
        (&["--platform", "ascend910_95"], "ascend950"),
    ] {
        assert_eq!(tree.model_of("math/demo", options)["platform"], soc, "{options:?}");
    }
    for chip in ["Ascend910_9391", "Ascend910A"] {
        assert_mentions(&tree.run("math/demo", &["--platform", chip]).unwrap_err(), &["is not registered for"]);
    }
    for size in ["192", "192KB", "192 KiB", "196608"] {
        assert_mentions(&tree.run("math/demo", &["--ub-size", size]).unwrap().1, &["Unified buffer: 196608 bytes"]);
    }
}
