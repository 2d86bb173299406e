//! How torch_npu calls the operator.

use std::os::unix::fs::PermissionsExt;

use serde_json::{Value, json};

use crate::aclnn::operator_with_api;
use crate::support::*;

const FUNCTIONS: &str = "plugin/op_plugin/config/op_plugin_functions.yaml";

fn exposure(tree: &Tree) -> Value {
    tree.model_of("math/demo", &["--op-plugin", tree.path("plugin").to_str().unwrap()])["torch_npu_api_exposure"]
        .clone()
}

fn gaps(exposure: &Value) -> Value {
    let gap = |gap: &Value| json!([gap["aclnn_param"], gap["torch_npu_status"], gap["fixed_value"]]);
    exposure["param_gaps"].as_array().unwrap().iter().map(gap).collect()
}

#[test]
fn a_generated_call_is_classed_by_position() {
    let functions = "official:
  - func: unrelated(Tensor self) -> Tensor
  - func: pick(Tensor input, Tensor index, int[2] dims=[0, 1]) -> Tensor
    gen_opapi:
      out: {size: input, dtype: input}
      new_params: {dim: 'dims[0] + 1', mode: '(int8_t)2'}
      exec: aclnnDemo, index, input, dim, mode, out
";
    let exposure = exposure(&operator_with_api(API, "aclnnDemo").with(FUNCTIONS, functions));
    assert_eq!((&exposure["entry_point"], &exposure["source"]), (&json!("pick"), &json!("op_plugin_functions.yaml:7")));
    assert_eq!(gaps(&exposure), json!([["self", "direct", null], ["dim", "derived", null], ["mode", "fixed", 2]]));
    assert_eq!(exposure["param_gaps"][2]["blocked_values"], json!(["any value but 2"]));
}

#[test]
fn a_handwritten_call_is_followed_through_helpers() {
    let code = "static void launch(const at::Tensor& data, int64_t dim, bool fast, at::Tensor& result) {
            at::Tensor none; int8_t mode = 0; if (fast) { mode = 1; }
            EXEC_NPU_CMD(aclnnDemo, none, data, dim, mode, result); }
        at::Tensor npu_demo(const at::Tensor& self, bool fast) {
            const int64_t last = -1; at::Tensor result = npu_preparation::apply_tensor(self);
            launch(self, last, fast, result); return result; }";
    let tree = operator_with_api(API, "aclnnDemo")
        .with(FUNCTIONS, "custom:\n  - func: npu_demo(Tensor self, bool fast=False) -> Tensor\n")
        .with("plugin/op_plugin/ops/opapi/Demo.cpp", code);
    let exposure = exposure(&tree);
    assert_eq!(exposure["source"], "Demo.cpp:3");
    assert_eq!(gaps(&exposure), json!([["index", "absent", null], ["dim", "fixed", -1], ["mode", "derived", null]]));
}

#[test]
fn an_installed_module_is_asked_first() {
    let script =
        "#!/bin/sh\necho 'a banner'\necho \"schema: npu::npu_$3(Tensor index, Tensor input, int dim=0) -> Tensor\"\n";
    let tree = operator_with_api(API, "aclnnDemo").with("python", script);
    std::fs::set_permissions(tree.path("python"), PermissionsExt::from_mode(0o755)).unwrap();
    // Another test's fork can hold the script open for writing for a moment, which makes running it fail.
    let python = tree.path("python");
    while std::process::Command::new(&python)
        .output()
        .is_err_and(|error| error.kind() == std::io::ErrorKind::ExecutableFileBusy)
    {}
    let model = tree.model_of("math/demo", &["--python", python.to_str().unwrap()]);
    assert_eq!(model["torch_npu_api_exposure"]["entry_point"], "npu_demo");
    assert_eq!(gaps(&model["torch_npu_api_exposure"]), json!([["self", "direct", null], ["mode", "absent", null]]));
    assert_mentions(open_reason(&model, "torch_npu_api_exposure.param_gaps").unwrap(), &["matched by name"]);
}

#[test]
fn no_entry_point_is_null_and_no_source_is_unresolved() {
    let tree =
        operator_with_api(API, "aclnnDemo").with(FUNCTIONS, "official:\n  - func: other(Tensor self) -> Tensor\n");
    let searched = tree.model_of("math/demo", &["--op-plugin", tree.path("plugin").to_str().unwrap()]);
    assert_eq!(
        (&searched["torch_npu_api_exposure"], open_reason(&searched, "torch_npu_api_exposure")),
        (&Value::Null, None)
    );
    let unsearched = tree.model();
    assert_eq!(unsearched["torch_npu_api_exposure"], Value::Null);
    assert_mentions(open_reason(&unsearched, "torch_npu_api_exposure").unwrap(), &["--op-plugin"]);
}

#[test]
fn a_call_that_does_not_fit_the_signature_is_unresolved() {
    let functions = "official:\n  - func: pick(Tensor self) -> Tensor\n    gen_opapi:\n      exec: aclnnDemo\n";
    let tree = operator_with_api(API, "aclnnDemo").with(FUNCTIONS, functions);
    let model = tree.model_of("math/demo", &["--op-plugin", tree.path("plugin").to_str().unwrap()]);
    assert_eq!(model["torch_npu_api_exposure"], Value::Null);
    assert_mentions(
        open_reason(&model, "torch_npu_api_exposure").unwrap(),
        &["yaml:4 passes 1 arguments to aclnnDemo, which takes 5"],
    );
}

#[test]
fn a_parameter_that_is_only_unwrapped_is_direct() {
    for (passed, status) in [
        ("int64_t dim = axis.value_or(0);", "direct"),
        ("int32_t dim = static_cast<int32_t>(*axis);", "direct"),
        ("int64_t dim = axis.has_value() ? axis.value() : -1;", "direct"),
        ("int64_t dim = 0; if (axis.has_value()) { dim = axis.value(); }", "direct"),
        ("int64_t dim = axis.value_or(0) * 2;", "derived"),
        ("int64_t dim = axis.value() > 3 ? axis.value() : 3;", "derived"),
    ] {
        let code = format!(
            "at::Tensor npu_demo(const at::Tensor& self, const c10::optional<at::Tensor>& index, c10::optional<int64_t> axis, int64_t mode) {{
                const at::Tensor& given = c10::value_or_else(index, [] {{ return at::Tensor(); }}); {passed}
                at::Tensor result = npu_preparation::apply_tensor(self);
                EXEC_NPU_CMD(aclnnDemo, given, self, dim, mode, result); return result; }}"
        );
        let tree = operator_with_api(API, "aclnnDemo")
            .with(FUNCTIONS, "custom:\n  - func: npu_demo(Tensor self, Tensor? index, int? axis, int mode) -> Tensor\n")
            .with("plugin/op_plugin/ops/opapi/Demo.cpp", code);
        assert_eq!(gaps(&exposure(&tree)), json!([["dim", status, null]]), "{passed}");
    }
}
