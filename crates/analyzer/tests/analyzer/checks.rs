//! How an operator's checks become ranks and constraints.

use serde_json::{Value, json};

use crate::support::*;

/// The inputs of an operator whose inference makes these checks, from line 2 on.
fn inputs(helpers: &str, checks: &str) -> Value {
    let names = "auto x = c->GetInputShape(0); auto w = c->GetInputShape(1); auto b = c->GetOptionalInputShape(2); auto n = *c->GetAttrs()->GetInt(0);";
    Tree::operator("x w b? -> y | n:Int").infers(helpers, &format!("{names} {checks}")).model()["inputs"].clone()
}

#[test]
fn each_macro_points_its_own_way() {
    let inputs = inputs(
        "constexpr size_t MOST = 2 * 3;",
        "OP_CHECK_IF(x->GetDimNum() > MOST, OP_LOGE(c, \"too many\"), return ge::GRAPH_FAILED);
         OP_CHECK(x->GetDimNum() > 1, OP_LOGE(c, \"too few\"), return ge::GRAPH_FAILED);
         if (w->GetDimNum() != 2 && w->GetDimNum() != 4) { return ge::GRAPH_FAILED; }",
    );
    assert_eq!(
        inputs[0]["rank"],
        json!({"min": 2, "max": 6, "source": "demo_infershape.cpp:2", "min_source": "demo_infershape.cpp:3"})
    );
    assert_eq!(inputs[0]["shape"], json!({"constraints": []}));
    assert_eq!(inputs[1]["rank"], json!({"min": 2, "max": 4, "source": "demo_infershape.cpp:4"}));
    assert_eq!(inputs[1]["shape"], json!({"constraints": ["len(w.shape) in (2, 4)  # demo_infershape.cpp:4"]}));
}

#[test]
fn a_check_under_a_condition_is_no_general_bound() {
    let unbounded = json!({"min": 0, "max": 8});
    let helper = "static bool Small(const gert::Shape* s) { if (s->GetDimNum() > 3) { OP_LOGE(\"\", \"large\"); return false; } return true; }";
    let conditional = inputs(helper, "if (n == 1 && !Small(x)) return ge::GRAPH_FAILED;");
    assert_eq!(conditional[0]["rank"], unbounded);
    assert_eq!(conditional[0]["shape"]["constraints"], json!(["n != 1 or len(x.shape) <= 3  # demo_infershape.cpp:1"]));
    for checks in [
        "if (n == 0) return ge::GRAPH_SUCCESS; if (!Small(x)) return ge::GRAPH_FAILED;",
        "if (FromTheDriver()) { if (!Small(x)) return ge::GRAPH_FAILED; }",
        "Small(x);",
        "if (Small(x)) { return ge::GRAPH_SUCCESS; }",
        "SOME_OTHER_CHECK(x->GetDimNum() > 3, return ge::GRAPH_FAILED);",
    ] {
        assert_eq!(inputs(helper, checks)[0]["rank"], unbounded, "{checks}");
    }
    for checks in [
        "if (!Small(x)) return ge::GRAPH_FAILED;",
        "if (n) { CHECK_RET(Small(x), ge::GRAPH_FAILED); } else { CHECK_RET(Small(x), ge::GRAPH_FAILED); }",
    ] {
        assert_eq!(inputs(helper, checks)[0]["rank"]["max"], 3, "{checks}");
    }
}

#[test]
fn shapes_compared_dimension_by_dimension_are_in_sync() {
    let inputs = inputs(
        "",
        "if (w->GetDimNum() != x->GetDimNum()) return ge::GRAPH_FAILED;
         for (size_t i = 0; i < x->GetDimNum(); ++i) if (x->GetDim(i) != w->GetDim(i)) return ge::GRAPH_FAILED;
         if (w->GetDimNum() > 5) return ge::GRAPH_FAILED;
         if (b != nullptr && b->GetDimNum() != 1) return ge::GRAPH_FAILED;",
    );
    assert_eq!(inputs[1]["shape"], json!({"sync_with": "x", "source": "demo_infershape.cpp:3"}));
    assert_eq!(inputs[1]["rank"], json!({"sync_with": "x", "source": "demo_infershape.cpp:2"}));
    assert_eq!(inputs[0]["rank"], json!({"min": 0, "max": 5, "source": "demo_infershape.cpp:4"}));
    assert_eq!(inputs[2]["rank"], json!({"min": 1, "max": 1, "source": "demo_infershape.cpp:5"}));
}

#[test]
fn an_optional_inputs_bound_does_not_bind_its_leader() {
    let inputs = inputs("", "if (b != nullptr) { if (*b != *x || b->GetDimNum() > 2) return ge::GRAPH_FAILED; }");
    assert_eq!(inputs[2]["shape"]["sync_with"], "x");
    assert_eq!(inputs[0]["rank"], json!({"min": 0, "max": 8}));
    assert_eq!(inputs[0]["shape"]["constraints"], json!(["b is None or len(b.shape) <= 2  # demo_infershape.cpp:2"]));
}

#[test]
fn tiling_is_followed_through_classes_and_for_the_chosen_soc() {
    let tiling = r#"class Common : public TilingBaseClass { public: explicit Common(gert::TilingContext* c) : TilingBaseClass(c) {}
          virtual size_t Most() { return 8; }
          ge::graphStatus GetShapeAttrsInfo() override { const auto& x = context_->GetInputShape(0)->GetStorageShape();
            OP_CHECK_IF(x.GetDimNum() > Most(), OP_LOGE(context_, "rank"), return ge::GRAPH_FAILED);
            OP_CHECK_IF(x != context_->GetOutputShape(0)->GetStorageShape(), OP_LOGE(context_, "shape"), return ge::GRAPH_FAILED);
            return ge::GRAPH_SUCCESS; } };
        class Narrow : public Common { public: using Common::Common;
          size_t Most() override { return platform_ascendc::PlatformAscendC(nullptr).GetCurNpuArch() == NpuArch::DAV_3510 ? 4 : 3; } };
        static ge::graphStatus Tile(gert::TilingContext* c) { return TilingRegistry::GetInstance().DoTilingImpl(c); }
        REGISTER_OPS_TILING_TEMPLATE(Demo, Narrow, 10);
        IMPL_OP_OPTILING(Demo).Tiling(Tile).TilingParse<Info>(Parse);"#;
    let tree = Tree::operator("x -> y").with(TILING, tiling);
    let model = tree.model();
    assert_eq!(model["inputs"][0]["rank"], json!({"min": 0, "max": 4, "source": "demo_tiling.cpp:4"}));
    assert_eq!(
        model["outputs"][0]["shape"],
        json!({"rule": "same_as_input", "input": "x", "source": "demo_tiling.cpp:5"})
    );
    assert_eq!(tree.model_of("math/demo", &["--platform", "ascend910b"])["inputs"][0]["rank"]["max"], 3);
}

#[test]
fn the_report_has_five_parts_and_quotes_checks_exactly() {
    let quoted = "OP_CHECK_IF(x  ==  nullptr, /* why ) */\n\t  OP_LOGE(c, \"no x :-(\"), return 1)";
    let body = format!(
        "auto x = c->GetInputShape(0); // CHECK_RET(in a comment)\n{quoted};\nif (x->IsScalar()) {{ OP_LOGE(c, \"CHECK_RET(text)\"); return 1; }}"
    );
    let report = Tree::operator("x -> y").infers("", &body).report();
    let titles: Vec<&str> = report.lines().filter(|line| line.starts_with("## ")).collect();
    assert_eq!(
        titles,
        [
            "## 1. Interface signature",
            "## 2. Inputs",
            "## 3. Outputs",
            "## 4. Platform limits",
            "## 5. Interface constraints"
        ]
    );
    let part = report.split_once("## 5. Interface constraints\n").unwrap().1.split_once("\n\nModel written").unwrap().0;
    assert_eq!(
        part,
        format!("op_host/demo_infershape.cpp:3: {quoted}\nop_host/demo_infershape.cpp:5: if (x->IsScalar())")
    );
}

#[test]
fn the_absolute_value_of_a_constant_is_not_negative() {
    for constant in ["3.0f", "-3.0f", "3", "-3"] {
        let check = format!("if (x->GetDimNum() > std::fabs({constant})) return ge::GRAPH_FAILED;");
        assert_eq!(inputs("", &check)[0]["rank"]["max"], 3, "{constant}");
    }
}

#[test]
fn a_macro_that_is_zero_is_defined_but_false() {
    for (test, most) in [("if OFF", 5), ("if !OFF", 3), ("if ON", 3), ("ifdef OFF", 3), ("if defined(OFF)", 3)] {
        let limit = format!("\n#define OFF 0\n#define ON 1\n#{test}\nint most = 3;\n#else\nint most = 5;\n#endif\n");
        let inputs = inputs("", &format!("{limit} if (x->GetDimNum() > most) return ge::GRAPH_FAILED;"));
        assert_eq!(inputs[0]["rank"]["max"], most, "#{test}");
    }
}
