//! Lists of tensors and their lengths.

use serde_json::json;

use crate::support::*;

#[test]
fn a_list_without_checks_gets_the_fallbacks() {
    let model = Tree::operator("xs* -> ys*").model();
    let input = &model["inputs"][0];
    assert_eq!(input["tensor_count"], json!({"param": "xs_count", "min": 1, "max": 50, "source": "demo_def.cpp:2"}));
    assert_eq!((&input["same_shape"], &input["same_dtype"]), (&json!(false), &json!(true)));
    assert_eq!(model["outputs"][0]["tensor_count"], json!({"derived_from": "xs", "source": "demo_def.cpp:3"}));
    for field in [
        "inputs[0].tensor_count.max",
        "inputs[0].same_shape",
        "inputs[0].same_dtype",
        "outputs[0].tensor_count.derived_from",
    ] {
        assert!(open_reason(&model, field).is_some(), "{field}");
    }
}

#[test]
fn counts_members_and_outputs_follow_the_checks() {
    let body =
        "size_t n = c->GetIrInputInstanceInfo(0)->GetInstanceNum(), m = c->GetIrInputInstanceInfo(1)->GetInstanceNum();
        if (n < 2 || n > 16) return ge::GRAPH_FAILED;
        if (m > 256) return ge::GRAPH_FAILED;
        for (size_t i = 0; i < n; ++i) {
            if (*c->GetDynamicInputShape(0, i) != *c->GetDynamicInputShape(0, 0)) return ge::GRAPH_FAILED;
            if (c->GetDynamicInputShape(0, i)->GetDimNum() > 4) return ge::GRAPH_FAILED;
        }
        for (size_t i = 0; i < m; ++i) { *c->GetOutputShape(i) = *c->GetInputShape(n + i); }";
    let model = Tree::operator("a* b* -> ys*").infers("", body).model();
    let counts = json!([
        {"param": "a_count", "min": 2, "max": 16, "source": "demo_infershape.cpp:3"},
        {"param": "b_count", "min": 1, "max": 50, "source": "demo_infershape.cpp:4"},
    ]);
    assert_eq!(column(&model["inputs"], "tensor_count"), counts);
    assert_eq!(column(&model["inputs"], "same_shape"), json!([true, false]));
    assert_eq!(model["inputs"][0]["rank"], json!({"min": 0, "max": 4, "source": "demo_infershape.cpp:7"}));
    assert_eq!(model["outputs"][0]["tensor_count"], json!({"derived_from": "b", "source": "demo_infershape.cpp:9"}));
    assert_eq!(model["outputs"][0]["shape"]["input"], "b");
}

#[test]
fn an_attribute_can_set_the_count() {
    let body = "int64_t parts = *c->GetAttrs()->GetAttrPointer<int64_t>(0);
        for (int64_t i = 0; i < parts; ++i) { auto y = c->GetOutputShape(i); *y = *c->GetInputShape(0); y->SetDim(0, y->GetDim(0) / parts); }";
    let output = &Tree::operator("x -> ys* | parts:Int").infers("", body).model()["outputs"][0];
    assert_eq!(
        output["tensor_count"],
        json!({"derived_from": "parts", "kind": "attribute", "source": "demo_infershape.cpp:3"})
    );
    assert_eq!(output["shape"]["expr"], "[[x.shape[0] // parts] + x.shape[1:]] * parts");
}

#[test]
fn a_count_is_found_even_where_the_shapes_are_not() {
    let body = "for (int i = 0; i < *c->GetAttrs()->GetInt(0); ++i) { *c->GetOutputShape(i) = NextPiece(); }";
    let output = &Tree::operator("x -> ys* | parts:Int").infers("", body).model()["outputs"][0];
    assert_eq!((&output["tensor_count"]["derived_from"], &output["shape"]["expr"]), (&json!("parts"), &json!(null)));
}
