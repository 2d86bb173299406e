//! The checks of a tiling and of its classes.

use serde_json::json;

use crate::support::*;

const RANK: &str = "context_->GetInputShape(0)->GetStorageShape().GetDimNum()";
const MODE: &str = "*context_->GetAttrs()->GetInt(0)";

/// An operator with one tiling class for each pair of what it is capable of and what it refuses.
fn with_classes(classes: &[(&str, &str)], dispatch: &str) -> Tree {
    let class = |(at, (capable, refused)): (usize, &(&str, &str))| {
        format!(
            "struct Way{at} : TilingBaseClass {{ using TilingBaseClass::TilingBaseClass;
               bool IsCapable() override {{ return {capable}; }}
               ge::graphStatus DoOpTiling() override {{ if ({refused}) return ge::GRAPH_FAILED; return ge::GRAPH_SUCCESS; }} }};
             REGISTER_TILING_TEMPLATE(\"Demo\", Way{at}, {at}0);\n"
        )
    };
    let source: String = classes.iter().enumerate().map(class).collect();
    Tree::operator("x -> y | mode:Int")
        .with("math/demo/op_host/ways.cpp", source.replace("RANK", RANK).replace("MODE", MODE))
        .tiles("", &format!("return TilingRegistry::GetInstance().DoTilingImpl({dispatch});"))
}

#[test]
fn each_tiling_class_has_its_checks_under_its_condition() {
    let model = with_classes(&[("MODE == 1", "RANK != 2"), ("MODE == 2", "RANK != 3")], "c").model();
    assert_eq!(
        uncited(&model["tiling"]["constraints"]),
        ["mode != 1 or len(x.shape) == 2", "mode == 1 or mode != 2 or len(x.shape) == 3", "mode in (1, 2)"]
    );
    assert_eq!(model["tiling"]["unmodelled"], json!([]));
}

#[test]
fn what_every_class_demands_holds_whichever_is_chosen() {
    let model = with_classes(&[("MODE > 0", "RANK != 3"), ("MODE <= 0", "RANK != 3")], "c").model();
    assert_eq!((ranks(&model, 0), &model["tiling"]["unmodelled"]), ([3, 3], &json!([])));

    let model = with_classes(&[("Secret(MODE)", "RANK != 3 || MODE > 5"), ("true", "RANK != 3")], "c").model();
    assert_eq!(uncited(&model["tiling"]["constraints"]), ["len(x.shape) == 3"]);
    assert_mentions(open_reason(&model, "tiling.constraints").unwrap(), &["Secret is not defined"]);
}

#[test]
fn a_list_of_priorities_chooses_the_classes() {
    let classes = [("true", "RANK != 2"), ("true", "RANK != 5")];
    assert_eq!(ranks(&with_classes(&classes, "c, {10}").model(), 0), [5, 5]);
    // The second takes over where the first fails.
    let model = with_classes(&classes, "c, {0, 10}").model();
    assert_eq!(ranks(&model, 0), [0, 8]);
    assert!(open_reason(&model, "tiling.constraints").is_some());
}

#[test]
fn a_check_is_seen_through_what_it_is_wrapped_in() {
    let bad = "c->GetInputShape(0)->GetStorageShape().GetDimNum() != 3";
    for wrapper in [
        "do { if (__builtin_expect(!!(bad), 0)) return ge::GRAPH_FAILED; } while (false)",
        "if (bad) [[unlikely]] { return ge::GRAPH_FAILED; }",
        "({ if (bad) { return ge::GRAPH_FAILED; } })",
        "if (static_cast<bool>(bad)) throw std::invalid_argument(#bad)",
        "if ([&] { return bad; }()) return ge::GRAPH_FAILED",
        "if (bad) return -1",
        "if (__builtin_expect(!Fine(!(bad)), 0)) return ge::GRAPH_FAILED",
    ] {
        let tree =
            Tree::operator("x -> y").with("math/demo/op_host/stop.h", format!("#define STOP_IF(bad) {wrapper}\n"));
        let tree = tree.tiles("bool Fine(bool good) { return good; }", &format!("STOP_IF({bad});"));
        let source = format!("#include \"stop.h\"\n{}", std::fs::read_to_string(tree.path(TILING)).unwrap());
        assert_eq!(ranks(&tree.with(TILING, source).model(), 0), [3, 3], "{wrapper}");
    }
}

#[test]
fn a_soc_is_known_by_its_name() {
    let tree = Tree::operator("x -> y").tiles(
        "",
        r#"std::string soc; c->GetPlatformInfo()->GetPlatformResWithLock("version", "Short_SoC_version", soc);
           size_t most = soc == "Ascend950" ? 6 : soc.find("910") != std::string::npos ? 4 : 2;
           if (c->GetInputShape(0)->GetStorageShape().GetDimNum() > most) return ge::GRAPH_FAILED;"#,
    );
    assert_eq!(ranks(&tree.model(), 0), [0, 6]);
    assert_eq!(ranks(&tree.model_of("math/demo", &["--platform", "ascend910b"]), 0), [0, 4]);
}

#[test]
fn only_a_check_of_the_device_alone_is_taken_to_pass() {
    let unmodelled = |refused: &str| {
        let body = format!(
            "platform_ascendc::PlatformAscendC device(c->GetPlatformInfo()); uint64_t ub = 0;
             device.GetCoreMemSize(platform_ascendc::CoreMemType::UB, ub);
             if ({refused}) return ge::GRAPH_FAILED;"
        );
        Tree::operator("x -> y").tiles("", &body).model()["tiling"]["unmodelled"].clone()
    };
    assert_eq!(unmodelled("ub / 2 == 0 || device.GetCoreNumAiv() < 1"), json!([]));
    assert_eq!(unmodelled("c->GetInputShape(0)->GetStorageShape().GetDim(0) * 4 > ub"), json!(["demo_tiling.cpp:4"]));
}

#[test]
fn a_tiling_that_is_not_read_is_named() {
    let model = Tree::operator("x -> y").tiles("", "return Elsewhere(c);").model();
    assert_mentions(open_reason(&model, "tiling.constraints").unwrap(), &["Elsewhere is not defined"]);
    let model = Tree::operator("x -> y").model();
    assert!(model["tiling"].is_null() && open_reason(&model, "tiling").is_some());
}

#[test]
fn a_layout_may_be_given_in_any_case() {
    for change in ["for (auto& k : s) k = toupper(k);", "std::transform(s.begin(), s.end(), s.begin(), ::toupper);"] {
        let body =
            format!(r#"std::string s = c->GetAttrs()->GetStr(0); {change} if (s != "TND") return ge::GRAPH_FAILED;"#);
        let model = Tree::operator("x -> y | layout:String").tiles("", &body).model();
        assert_eq!(uncited(&model["tiling"]["constraints"]), ["upper(layout) == 'TND'"]);
    }
}
