//! The printed reports.

use crate::support::*;

#[test]
fn a_brief_report_fits_one_screen() {
    let inputs: Vec<String> = (0..60).map(|at| format!("input{at}")).collect();
    let tree = Tree::operator(&format!("{} -> y | mode:Int", inputs.join(" "))).infers("", COPIES_SHAPE);
    let (_, report) = tree.run("math/demo", &["--brief"]).unwrap();
    let screen = report.split("\n\n").next().unwrap();
    assert!(screen.lines().count() <= 40 && screen.lines().all(|line| line.len() <= 120), "{screen}");
    assert_mentions(screen, &["in   input0: rank 0 to 8; float32 int8", "attr mode: int", "out  y: shape of input0"]);
}

#[test]
fn a_repeated_condition_is_named() {
    let body = "auto s = c->GetInputShape(0); int64_t n = *c->GetAttrs()->GetInt(0);
        if (s->GetDim(0) * s->GetDim(1) + s->GetDim(2) * n > 1000) {
            if (s->GetDim(0) % 2 != 0) return ge::GRAPH_FAILED;
            if (s->GetDim(1) % 3 != 0) return ge::GRAPH_FAILED; }";
    let report = Tree::operator("x -> y | n:Int").infers("", body).report();
    assert_mentions(&report, &["shape: E1 or x.shape[0] % 2 == 0", "shape: E1 or x.shape[1] % 3 == 0"]);
    assert_eq!(report.matches("x.shape[0] * x.shape[1] + x.shape[2] * n <= 1000").count(), 1, "{report}");
}

#[test]
fn of_shared_code_only_what_ran_is_quoted() {
    let shared = "struct Registry { static Registry& GetInstance() { OP_CHECK_IF(plumbing, OP_LOGE(1), return 0); } };
        ge::graphStatus Used(gert::TilingContext* c) { OP_CHECK_IF(c == nullptr, OP_LOGE(2), return 1); return 0; }
        ge::graphStatus Idle(gert::TilingContext* c) { OP_CHECK_IF(unrelated, OP_LOGE(3), return 1); return 0; }";
    let tiling = "#include \"shared.h\"
        ge::graphStatus Tile(gert::TilingContext* c) { Used(c); return Registry::GetInstance().DoTilingImpl(c); }
        IMPL_OP_OPTILING(Demo).Tiling(Tile);";
    let report = Tree::operator("x -> y").with("common/shared.h", shared).with(TILING, tiling).report();
    assert_mentions(&report, &["shared.h:2: OP_CHECK_IF(c == nullptr, OP_LOGE(2), return 1)"]);
    assert!(!report.contains("plumbing") && !report.contains("unrelated"), "{report}");
}

#[test]
fn very_many_checks_are_quoted_without_their_messages() {
    let check = format!("OP_CHECK_IF(c == nullptr,\n OP_LOGE(c, \"{}\"), return 1);\n", "long ".repeat(100));
    let report = Tree::operator("x -> y").tiles("", &check.repeat(100)).report();
    assert_mentions(&report, &["op_host/demo_tiling.cpp:\n  2: OP_CHECK_IF(c == nullptr, ...)\n  4: "]);
    assert!(!report.contains("long long"));
}
