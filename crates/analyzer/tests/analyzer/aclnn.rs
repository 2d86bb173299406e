//! The entry points: their parameters, checks and statuses.

use serde_json::json;

use crate::support::*;

/// The level-0 function takes its arguments in another order than it launches them.
const LEVEL_0: &str = r#"namespace l0op {
const aclTensor* Demo(const aclTensor* ids, int64_t dim, const aclTensor* from, aclOpExecutor* executor) {
    L0_DFX(Demo, ids, from)
    auto made = executor->AllocTensor(from->GetDataType());
    ADD_TO_LAUNCHER_LIST_AICORE(Demo, OP_INPUT(from, ids), OP_OUTPUT(made), OP_ATTR(dim));
    return made; } }"#;

fn entry(name: &str) -> String {
    format!(
        r#"#include "demo.h"
#ifdef __cplusplus
extern "C" {{
#endif
static const std::initializer_list<op::DataType> OLD = {{op::DataType::DT_FLOAT}}, NEW = {{op::DataType::DT_FLOAT, op::DataType::DT_DOUBLE}};
static bool Valid(const aclTensor* self, const aclTensor* index, int64_t dim, int8_t mode) {{
    OP_CHECK_NULL(self, return false);
    OP_CHECK_DTYPE_NOT_SUPPORT(self, GetCurrentPlatformInfo().GetSocVersion() == SocVersion::ASCEND950 ? NEW : OLD, return false);
    OP_CHECK_MAX_DIM(self, 8, return false);
    OP_CHECK_WRONG_DIMENSION(index, 1, return false);
    return dim >= 0 && mode <= 2; }}
ACLNN_API aclnnStatus {name}GetWorkspaceSize(const aclTensor* index, const aclTensor *self, int64_t dim, int8_t mode,
    aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor) {{
    auto unique = CREATE_EXECUTOR();
    CHECK_RET(Valid(self, index, dim, mode), ACLNN_ERR_PARAM_INVALID);
    auto flat = l0op::Reshape(index, shape, unique.get());
    auto result = l0op::Demo(flat, dim, l0op::Cast(l0op::Contiguous(self, unique.get()), op::DataType::DT_FLOAT, unique.get()), unique.get());
    CHECK_RET(l0op::ViewCopy(result, out, unique.get()) != nullptr, ACLNN_ERR_INNER_NULLPTR);
    return ACLNN_SUCCESS; }}
#ifdef __cplusplus
}}
#endif"#
    )
}

pub fn operator_with_api(file: &str, name: &str) -> Tree {
    Tree::operator("x indices -> y | axis:Int")
        .with("math/demo/op_api/demo.h", "namespace l0op { const aclTensor* Demo(const aclTensor* ids, int64_t dim, const aclTensor* from, aclOpExecutor* executor); }")
        .with("math/demo/op_api/demo.cpp", LEVEL_0)
        .with(file, entry(name))
}

#[test]
fn parameters_are_traced_through_the_launch() {
    let model = operator_with_api(API, "aclnnDemo").model();
    let params = &model["aclnn"]["params"];
    assert_eq!(
        (&model["aclnn"]["name"], &model["aclnn"]["source"]),
        (&json!("aclnnDemo"), &json!("aclnn_demo.cpp:12"))
    );
    assert_eq!(column(params, "maps_to"), json!(["indices", "x", "axis", null, "y", null, null]));
    assert_eq!(
        column(params, "role"),
        json!(["input", "input", "attribute", "aclnn_only", "output", "workspace_size", "executor"])
    );
    let types = json!([
        "const aclTensor*",
        "const aclTensor*",
        "int64_t",
        "int8_t",
        "aclTensor*",
        "uint64_t*",
        "aclOpExecutor**"
    ]);
    assert_eq!(column(params, "c_type"), types);
    assert_eq!(column(params, "null_check"), json!([null, "aclnn_demo.cpp:7", null, null, null, null, null]));
    assert_eq!(column(&model["attributes"], "name"), json!(["axis"]));
}

#[test]
fn checks_reach_a_slot_only_if_its_value_does() {
    let tree = operator_with_api(API, "aclnnDemo");
    let model = tree.model();
    assert_eq!(model["inputs"][0]["rank"], json!({"min": 0, "max": 8, "source": "aclnn_demo.cpp:9"}));
    assert_eq!(model["inputs"][0]["dtype"], json!({"values": ["float32", "int8"]}));
    assert_eq!(
        model["inputs"][0]["aclnn_dtypes"],
        json!({"values": ["float32", "double"], "source": "aclnn_demo.cpp:8"})
    );
    assert_eq!(model["attributes"][0]["range"], "axis >= 0  # aclnn_demo.cpp:11");
    // The index is reshaped on its way, so its rank is the parameter's alone.
    assert_eq!(model["inputs"][1]["rank"], json!({"min": 0, "max": 8}));
    assert_eq!(model["aclnn"]["params"][0]["rank"], json!({"min": 1, "max": 1, "source": "aclnn_demo.cpp:10"}));
    assert_eq!(
        tree.model_of("math/demo", &["--platform", "ascend910b"])["inputs"][0]["aclnn_dtypes"]["values"],
        json!(["float32"])
    );
}

#[test]
fn only_the_primary_entry_point_constrains_but_all_are_reported() {
    let other = "aclnnStatus aclnnAardvarkGetWorkspaceSize(const aclTensor* x, uint64_t* size, aclOpExecutor** e) {
        OP_CHECK_MAX_DIM(x, 2, return ACLNN_ERR_PARAM_INVALID); return ACLNN_SUCCESS; }";
    let tree = operator_with_api("math/demo/op_api/aclnn_take.cpp", "aclnnTake")
        .with("math/demo/op_host/op_api/aclnn_aardvark.cpp", other);
    let model = tree.model();
    assert_eq!((&model["aclnn"]["name"], &model["inputs"][0]["rank"]["max"]), (&json!("aclnnTake"), &json!(8)));
    assert_mentions(
        &tree.report(),
        &[
            "aclnnAardvarkGetWorkspaceSize(const aclTensor* x,",
            "aclnn_aardvark.cpp:2: OP_CHECK_MAX_DIM(x, 2,",
            "aclnn-only parameters: mode",
        ],
    );
}

#[test]
fn a_generated_api_gets_no_signature() {
    let build = |kind: &str| {
        Tree::operator("x -> y")
            .with("math/demo/op_host/CMakeLists.txt", format!("add_sources(OPTYPE demo ACLNNTYPE {kind})"))
    };
    assert_eq!(build("aclnn").model()["aclnn"], json!(null));
    assert_mentions(&build("aclnn").report(), &["The build generates the aclnn API"]);
    assert_mentions(&build("aclnn_exclude").report(), &["has no aclnn API"]);
}

#[test]
fn every_entry_point_has_its_statuses_and_owns_up_to_lost_checks() {
    let source = r#"static bool Small(const aclTensor* self) {
    OP_CHECK_MAX_DIM(self, 4, return false);
    return true; }
static aclnnStatus Check(const aclTensor* self) {
    OP_CHECK_NULL(self, return ACLNN_ERR_PARAM_NULLPTR);
    CHECK_RET(Small(self), ACLNN_ERR_PARAM_INVALID);
    return ACLNN_SUCCESS; }
aclnnStatus aclnnDemoGetWorkspaceSize(const aclTensor* self, uint64_t* workspaceSize, aclOpExecutor** executor) {
    auto ret = Check(self);
    CHECK_RET(ret == ACLNN_SUCCESS, ret);
    CHECK_RET(Elsewhere(self) != nullptr, ACLNN_ERR_INNER_NULLPTR);
    return ACLNN_SUCCESS; }
aclnnStatus aclnnDemoV2GetWorkspaceSize(const aclTensor* self, uint64_t* workspaceSize, aclOpExecutor** executor) {
    auto ret = Check(self);
    CHECK_RET(ret == ACLNN_SUCCESS, ACLNN_ERR_PARAM_INVALID);
    CHECK_RET(Elsewhere(self), ACLNN_ERR_PARAM_INVALID);
    return ACLNN_SUCCESS; }"#;
    let model = Tree::operator("x -> y").with(API, source).model();
    let (primary, other) = (&model["aclnn"], &model["other_aclnn"][0]);
    assert_eq!(primary["statuses"], json!({"aclnn_demo.cpp:5": 161001, "aclnn_demo.cpp:2": 161002}));
    assert_eq!(primary["unmodelled"], json!([]));
    assert_eq!(column(&model["other_aclnn"], "name"), json!(["aclnnDemoV2"]));
    assert_eq!(other["constraints"], primary["constraints"]);
    assert_eq!(other["statuses"], json!({"aclnn_demo.cpp:2": 161002}));
    assert_eq!(other["unmodelled"], json!(["aclnn_demo.cpp:16"]));
}
