//! What is read from the registration and the prototype.

use serde_json::{Value, json};

use crate::support::*;

fn model(before: &str, constructor: &str) -> Value {
    Tree::new().with(DEF, format!("{before}\n{}", definition("Demo", constructor))).model()
}

#[test]
fn dtypes_are_in_sync_only_when_equal_column_by_column() {
    let model = model(
        "",
        r#"Input("a").DataType({ge::DT_FLOAT, ge::DT_BF16, ge::DT_FLOAT});
           Input("b").ParamType(OPTIONAL).DataType({ge::DT_BF16, ge::DT_FLOAT, ge::DT_FLOAT});
           Input("c").DataType({ge::DT_BF16, ge::DT_FLOAT, ge::DT_FLOAT});
           Output("flag").DataType({ge::DT_BOOL, ge::DT_BOOL, ge::DT_BOOL});
           Output("copy").Follow("c");
           Output("other").DataType({ge::DT_FLOAT, ge::DT_FLOAT, ge::DT_BF16});
           AICore().AddConfig("ascend950");"#,
    );
    assert_eq!(column(&model["inputs"], "param_type"), json!(["REQUIRED", "OPTIONAL", "REQUIRED"]));
    let inputs = json!([{"values": ["float32", "bfloat16"]}, {"values": ["bfloat16", "float32"]}, {"sync_with": "b"}]);
    assert_eq!(column(&model["inputs"], "dtype"), inputs);
    assert_eq!(
        column(&model["outputs"], "dtype"),
        json!([{"fixed": "bool"}, {"sync_with": "b"}, {"values": ["float32", "bfloat16"]}])
    );
    assert_eq!(model["inputs"][1]["source"], "demo_def.cpp:4");
}

#[test]
fn computed_lists_and_names_are_evaluated() {
    let header = "#pragma once\n#define TWICE(t) ge::DT_##t, ge::DT_##t\n
        inline ge::DataType Wider(ge::DataType t) { switch (t) { case ge::DT_INT8: case ge::DT_INT16: return ge::DT_INT32; default: return t; } }";
    let constructor = r#"
        const std::vector<ge::DataType> narrow = {TWICE(INT8), ge::DT_INT16, ge::DT_DOUBLE};
        std::vector<ge::DataType> wide;
        std::for_each(narrow.begin(), narrow.end(), [&wide](ge::DataType t) { wide.push_back(Wider(t)); });
        for (int i = 1; i <= 2; ++i) { this->Input(i == 1 ? "first" : "second").DataType(i == 1 ? narrow : wide); }
        const std::map<std::string, std::vector<ge::DataType>> table = {{"k", std::vector<ge::DataType>(narrow.size(), ge::DT_UINT8)}};
        auto declare = [&](const char* slot) { this->Output(slot).DataType({table.at("k")}); };
        declare("y");
        this->AICore().AddConfig("ascend950");"#;
    let source = format!("#include \"lists.h\"\n{}", definition("Demo", constructor));
    let model = Tree::new().with("common/inc/lists.h", header).with(DEF, source).model();
    assert_eq!(column(&model["inputs"], "name"), json!(["first", "second"]));
    assert_eq!(
        column(&model["inputs"], "dtype"),
        json!([{"values": ["int8", "int16", "double"]}, {"values": ["int32", "double"]}])
    );
    assert_eq!(model["outputs"][0]["dtype"], json!({"fixed": "uint8"}));
}

#[test]
fn a_list_that_cannot_be_evaluated_is_unresolved() {
    let model = model(
        "",
        r#"Input("x").ParamType(VIRTUAL).DataType(FromAnotherLibrary()); Output("y").Follow("x"); AICore().AddConfig("ascend950");"#,
    );
    assert_eq!(model["inputs"][0]["dtype"], json!({"values": []}));
    assert_eq!(model["inputs"][0]["param_type"], "REQUIRED");
    assert_mentions(open_reason(&model, "inputs[0].dtype").unwrap(), &["cannot be evaluated"]);
    assert_mentions(open_reason(&model, "inputs[0].param_type").unwrap(), &["VIRTUAL"]);
}

#[test]
fn defaults_keep_their_type_and_constants_are_evaluated() {
    let model = model(
        "constexpr int64_t BASE = 3 << 2; enum class Mode { A = 5, B };",
        r#"Attr("n").Int(1); Attr("dtype").Int(ge::DT_INT8); Attr("mode").Int(static_cast<int>(Mode::B)); Attr("eps").Float(1e-5f);
           Attr("on").Bool(true); Attr("pad").String("SAME"); Attr("ks").ListInt({-1, BASE}); Attr("need").AttrType(REQUIRED).ListFloat();
           Attr("n").Int(BASE + 1); AICore().AddConfig("ascend950");"#,
    );
    assert_eq!(column(&model["attributes"], "default"), json!([13, 2, 6, 1e-5, true, "SAME", [-1, 12], null]));
    assert_eq!(
        column(&model["attributes"], "type"),
        json!(["int", "int", "int", "float", "bool", "string", "list_int", "list_float"])
    );
}

#[test]
fn the_platform_chooses_among_configurations() {
    let constructor = r#"Input("x").DataType({ge::DT_FLOAT}); Output("y").DataType({ge::DT_FLOAT});
        AICore().AddConfig("ascend910b");
        OpAICoreConfig config; config.DynamicShapeSupportFlag(true).Input("x").DataType({ge::DT_HIFLOAT8});
        AICore().AddConfig("ascend950", config);
        config.Input("x").DataType({ge::DT_FLOAT16});
        AICore().AddConfig("ascend310p", config);"#;
    let tree = Tree::new().with(DEF, definition("Demo", constructor));
    for (options, soc, dtype) in [
        (&[][..], "ascend910b", "float32"),
        (&["--platform", "Ascend950"], "ascend950", "hifloat8"),
        (&["--npu-arch", "2002"], "ascend310p", "float16"),
    ] {
        let model = tree.model_of("math/demo", options);
        assert_eq!((&model["platform"], &model["inputs"][0]["dtype"]), (&json!(soc), &json!({"values": [dtype]})));
    }
    let refusal = tree.run("math/demo", &["--platform", "kirinx90"]).unwrap_err();
    assert_mentions(&refusal, &["--platform kirinx90", "ascend910b, ascend950, ascend310p"]);
    let (_, report) = tree.run("math/demo", &["--cores", "48", "--ub-size", "196608"]).unwrap();
    assert_mentions(&report, &["Cores: 48", "196608 bytes", "On ascend950, x is REQUIRED: hifloat8"]);
}

#[test]
fn an_ai_cpu_registration_lists_sets_and_the_inference_links_them() {
    let constructor = r#"Input("a").DataType({ge::DT_FLOAT, ge::DT_INT32}); Input("b").DataType({ge::DT_FLOAT, ge::DT_INT32});
        Output("y").DataType({ge::DT_FLOAT, ge::DT_INT32});"#;
    let rule =
        "static int Types(gert::InferDataTypeContext* c) { return c->SetOutputDataType(0, c->GetInputDataType(1)); }
        IMPL_OP(Other).InferDataType(Types);";
    let tree = Tree::new().with("math/demo/op_kernel_aicpu/demo_aicpu_def.cpp", definition("Other", constructor));
    let model = tree.with("math/demo/op_graph/demo_graph_infer.cpp", rule).model();
    assert_eq!((&model["platform"], &model["op_type"]), (&json!("aicpu"), &json!("Other")));
    assert_eq!(model["inputs"][1]["dtype"], json!({"values": ["float32", "int32"]}));
    assert_eq!(model["outputs"][0]["dtype"], json!({"sync_with": "b"}));
}

#[test]
fn the_prototype_warns_and_changes_nothing() {
    let tree = Tree::operator("x -> y | axis:Int");
    assert_mentions(&tree.report(), &["no prototype"]);
    let before = tree.model();
    let prototype = "REG_OP(Demo)\n.OPTIONAL_INPUT(x, TensorType::ALL())\n.INPUT(extra, TensorType({DT_FLOAT}))\n.ATTR(mode, Int, 0)\n.OP_END_FACTORY_REG(Demo)";
    let tree = tree.with("common/inc/all_proto.h", prototype);
    assert_mentions(
        &tree.report(),
        &[
            "input x as OPTIONAL",
            "input extra, which is not registered (../../common/inc/all_proto.h:3)",
            "attribute mode",
        ],
    );
    assert_eq!(tree.model(), before);
}

#[test]
fn a_comment_names_the_overwritten_input() {
    let model = model("// In-place: acc += step * 2", &entries("step acc*"));
    let source = "demo_def.cpp:1";
    let expected = json!([{
        "name": "acc", "param_type": "DYNAMIC", "tensor_count": {"derived_from": "acc", "source": source}, "dtype": {"sync_with": "acc"},
        "shape": {"rule": "same_as_input", "input": "acc", "source": source}, "inplace": true, "source": source,
    }]);
    assert_eq!(model["outputs"], expected);
}

#[test]
fn other_signs_of_working_in_place() {
    let readme = "| 参数名 | 输入/输出/属性 |\n|-|-|\n| a | 输入 |\n| b | 输入/输出 |\n";
    assert_eq!(
        column(&Tree::operator("a b").with("math/demo/README.md", readme).model()["outputs"], "name"),
        json!(["b"])
    );
    let api = "aclnnStatus aclnnDemoGetWorkspaceSize(const aclTensor* a, aclTensor* bRef, uint64_t* size, aclOpExecutor** e) { return 0; }";
    assert_eq!(Tree::operator("a b").with(API, api).model()["outputs"][0]["source"], "demo_def.cpp:3");

    let named = Tree::new().with("zero_inplace/op_host/zero_inplace_def.cpp", definition("Zero", &entries("a b")));
    let model = named.model_of("zero_inplace", &[]);
    assert_eq!(column(&model["outputs"], "name"), json!(["a"]));
    assert_mentions(open_reason(&model, "outputs[0].name").unwrap(), &["the first is taken"]);

    let model = Tree::operator("a").model();
    assert_eq!(model["outputs"], json!([]));
    assert!(open_reason(&model, "outputs").is_some());
    assert_eq!(Tree::operator("a -> a").model()["outputs"][0].get("inplace"), None);
}

#[test]
fn value_domains_match_whole_names() {
    for (name, domains) in [
        ("acosh", json!([{"type": "range", "min": 1.0, "max": null}, null])),
        ("foreach_div_list_inplace", json!([null, {"type": "non_zero"}])),
        ("pow_v2", json!([{"type": "non_negative"}, null])),
        ("log_softmax", json!([null, null])),
        ("div_no_nan", json!([null, null])),
    ] {
        let tree =
            Tree::new().with(&format!("{name}/op_host/{name}_def.cpp"), definition("Demo", &entries("a b -> y")));
        assert_eq!(column(&tree.model_of(name, &[])["inputs"], "value_domain"), domains, "{name}");
    }
}

#[test]
fn the_prototype_fills_in_missing_dtypes() {
    let constructor = r#"Input("x").Format({ge::FORMAT_NCHW, ge::FORMAT_ND}); Output("y").DataType({ge::DT_BOOL}); AICore().AddConfig("ascend950");"#;
    let prototype = "REG_OP(Demo).INPUT(x, TensorType({DT_INT8, DT_BF16})).OUTPUT(y, TensorType({DT_INT8})).OP_END_FACTORY_REG(Demo)";
    let tree =
        Tree::new().with(DEF, definition("Demo", constructor)).with("math/demo/op_graph/demo_proto.h", prototype);
    let model = tree.model();
    assert_eq!(model["inputs"][0]["dtype"], json!({"values": ["int8", "bfloat16"]}));
    assert_eq!(model["outputs"][0]["dtype"], json!({"fixed": "bool"}));
    assert_mentions(&tree.report(), &["they are the prototype's (op_graph/demo_proto.h:1)", "Formats of x: NCHW, ND"]);
}
