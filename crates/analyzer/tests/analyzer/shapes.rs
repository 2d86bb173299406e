//! Formulas for the outputs' shapes.

use serde_json::{Value, json};

use crate::support::*;

const NAMES: &str = "const gert::Shape* x = c->GetInputShape(0); const gert::Shape* w = c->GetInputShape(1);
    gert::Shape* y = c->GetOutputShape(0); int64_t axis = *c->GetAttrs()->GetInt(0); bool keep = *c->GetAttrs()->GetBool(1);
    int64_t rank = x->GetDimNum();";

fn model(helpers: &str, body: &str) -> Value {
    let tree = Tree::operator("x w -> y | axis:Int keep:Bool mode:String axes:ListInt");
    tree.infers(helpers, &format!("{} {body}", NAMES.replace('\n', " "))).model()
}

#[track_caller]
fn assert_rule(body: &str, expr: &str) {
    let model = model("", body);
    assert_eq!(model["outputs"][0]["shape"]["expr"], expr, "{}", model["unresolved"]);
}

#[test]
fn every_way_to_copy_is_same_as_input() {
    for body in [
        "*y = *w;",
        "y->SetDimNum(w->GetDimNum()); for (size_t i = 0; i < w->GetDimNum(); i++) { y->SetDim(i, w->GetDim(i)); }",
        "y->SetDimNum(0); size_t i = 0; while (i < w->GetDimNum()) { y->AppendDim((*w)[i]); ++i; }",
        "if (Ops::Base::IsUnknownRank(*w) || w->GetDim(0) == -1) { y->SetDimNum(1); y->SetDim(0, -2); return ge::GRAPH_SUCCESS; } *y = *w;",
    ] {
        assert_eq!(
            model("", body)["outputs"][0]["shape"],
            json!({"rule": "same_as_input", "input": "w", "source": "demo_infershape.cpp:2"}),
            "{body}"
        );
    }
}

#[test]
fn writes_become_slices() {
    assert_rule("*y = *x; y->SetDim(rank - 1, 1);", "x.shape[:-1] + [1]");
    assert_rule(
        "y->SetDim(1, w->GetDim(1) * 2); y->SetDim(0, (x->GetDim(0) + 3) / 4); y->SetDimNum(2);",
        "[(x.shape[0] + 3) // 4, 2 * w.shape[1]]",
    );
    assert_rule(
        "y->SetDimNum(rank + 1); for (int i = rank; i > 0; --i) y->SetDim(i, x->GetDim(i - 1)); y->SetDim(0, axis);",
        "[axis] + x.shape",
    );
    assert_rule("y->SetDimNum(0);", "[]");
}

#[test]
fn loops_become_comprehensions_and_products() {
    assert_rule(
        "for (int i = 0; i < rank; ++i) { if (i == axis) continue; y->AppendDim(x->GetDim(i)); }",
        "[x.shape[i] for i in range(len(x.shape)) if i != axis]",
    );
    assert_rule(
        "y->SetDimNum(rank - 1); int n = 0; for (int i = 0; i < rank; ++i) { if (i != axis) y->SetDim(n++, x->GetDim(i)); }",
        "[x.shape[i] for i in range(len(x.shape)) if i != axis]",
    );
    assert_rule(
        "int64_t n = 1; for (int i = 1; i < rank; ++i) n *= x->GetDim(i); *y = gert::Shape({x->GetDim(0), n});",
        "[x.shape[0], prod(x.shape[1:])]",
    );
}

#[test]
fn branches_become_conditional_expressions() {
    assert_rule(
        r#"if (strcmp(c->GetAttrs()->GetStr(2), "none") != 0) { y->SetDimNum(0); return 0; } *y = *x;"#,
        "x.shape if mode == 'none' else []",
    );
    assert_rule(
        "switch (axis) { case 1: case 2: *y = *x; break; default: *y = *w; }",
        "x.shape if axis in (1, 2) else w.shape",
    );
    assert_rule("*y = gert::Shape({axis > 0 ? axis : -1});", "[axis if axis > 0 else -1]");
    assert_rule("if (keep) { *y = *x; }", "x.shape if keep else None");
}

#[test]
fn the_toolkits_helpers_are_known() {
    assert_rule("return Ops::Base::InferShape4Broadcast(c);", "broadcast(x.shape, w.shape)");
    assert_rule(
        "return Ops::Base::ReduceDims<int64_t>(x, c->GetInputTensor(1), w->GetShapeSize(), keep, y);",
        "reduce(x.shape, w.values, keep)",
    );
    let model = Tree::operator("x -> y")
        .with(INFER, "\nIMPL_OP_INFERSHAPE(Demo).InferShape(Ops::Base::InferShape4Elewise);")
        .model();
    assert_eq!(
        model["outputs"][0]["shape"],
        json!({"rule": "same_as_input", "input": "x", "source": "demo_infershape.cpp:2"})
    );
}

#[test]
fn a_negative_axis_is_turned_around_once() {
    let helpers = "struct Part { const gert::Shape* of; int64_t from; int64_t to; };
        static void Add(gert::Shape& out, const Part& part) { for (int64_t i = part.from; i < part.to; ++i) out.AppendDim(part.of->GetDim(i)); }";
    let body = "if (axis < 0) axis += rank;
        if (axis < 0 || axis >= rank) return ge::GRAPH_FAILED;
        Add(*y, {x, 0, axis}); Add(*y, {w, 0, int64_t(w->GetDimNum())}); Add(*y, {x, axis + 1, rank});";
    let model = model(helpers, body);
    assert_eq!(model["outputs"][0]["shape"]["expr"], "x.shape[:axis] + w.shape + x.shape[axis+1:]");
    assert_eq!(model["outputs"][0]["shape"]["where"], json!(["axis = axis + len(x.shape) if axis < 0 else axis"]));
    assert_eq!(
        model["attributes"][0]["range"],
        "axis >= -len(x.shape)  # demo_infershape.cpp:3\naxis < len(x.shape)  # demo_infershape.cpp:3"
    );
}

#[test]
fn what_is_not_followed_is_never_guessed() {
    for (body, reason) in [
        ("*y = *x; Reshape(*y);", "Reshape is not defined"),
        ("*y = *x; vendor::Finish(c);", "Finish is not defined"),
        ("if (FeatureIsOn()) { *y = *x; } else { *y = *w; }", "FeatureIsOn is not defined"),
        ("y->SetDimNum(2); y->SetDim(0, 3);", "every dimension"),
        ("y->SetDimNum(1); y->SetDim(0, rank == 0 ? 0 : -1);", "depends on the data"),
        ("int64_t n = 1; while (n < rank) n *= 2; *y = gert::Shape({n});", "no closed form"),
        ("*y = *x; goto end;", "not understood"),
        ("", "does not set its shape"),
    ] {
        let model = model("", body);
        assert_eq!(model["outputs"][0]["shape"]["expr"], Value::Null, "{body}");
        assert_mentions(open_reason(&model, "outputs[0].shape.expr").unwrap(), &[reason]);
    }
}

#[test]
fn inference_is_found_in_shared_code_but_not_in_experimental() {
    let shared = |input: u32| {
        format!(
            "#include \"copy.h\"\nstatic int F(gert::InferShapeContext* c) {{ return util::Copy(c, {input}); }}
             IMPL_OP_INFERSHAPE(DemoV2).InferShape(Other);\nIMPL_OP_INFERSHAPE(Demo).InferShape(F);"
        )
    };
    let tree = Tree::operator("a b -> y")
        .with("common/inc/copy.h", "namespace util { int Copy(gert::InferShapeContext* c, int from, int to = 0); }")
        .with("common/src/copy.cpp", "int util::Copy(gert::InferShapeContext* c, int from, int to) {\n*c->GetOutputShape(to) = *c->GetInputShape(from); return 0; }")
        .with("experimental/math/demo/op_host/demo_infershape.cpp", shared(0));
    let description = "There is no formula, because no shape inference is registered.";
    assert_eq!(
        tree.model()["outputs"][0]["shape"],
        json!({"rule": "derived", "expr": null, "description": description, "source": "demo_def.cpp:4"})
    );
    let model = tree.with("other/shared/op_host/all_infershape.cpp", shared(1)).model();
    assert_eq!(model["outputs"][0]["shape"], json!({"rule": "same_as_input", "input": "b", "source": "copy.cpp:2"}));
    assert_eq!(model["files"]["copy.cpp"], "../../common/src/copy.cpp");
}
