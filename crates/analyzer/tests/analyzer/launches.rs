//! What an entry point does between its parameters and the operator.

use serde_json::{Value, json};

use crate::support::*;

const LEVEL_0: &str = "namespace l0op { const aclTensor* Demo(const aclTensor* x, aclOpExecutor* e) {
    auto y = e->AllocTensor(x->GetDataType(), op::Format::FORMAT_ND, op::Format::FORMAT_ND);
    INFER_SHAPE(Demo, OP_INPUT(x), OP_OUTPUT(y));
    ADD_TO_LAUNCHER_LIST_AICORE(Demo, OP_INPUT(x), OP_OUTPUT(y));
    return y; } }\n";

fn entry(name: &str, body: &str) -> String {
    format!(
        "aclnnStatus aclnn{name}GetWorkspaceSize(const aclTensor* self, aclTensor* out, uint64_t* size, aclOpExecutor** ran) {{
           auto e = CREATE_EXECUTOR(); {body} return ACLNN_SUCCESS; }}\n"
    )
}

/// The tiling wants an even first dimension.
fn operator() -> Tree {
    let tiling = "if (c->GetInputShape(0)->GetStorageShape().GetDim(0) % 2 != 0) return ge::GRAPH_FAILED;";
    Tree::operator("x -> y").infers("", COPIES_SHAPE).tiles("", tiling)
}

fn demands(body: &str) -> Value {
    operator().with(API, LEVEL_0.to_owned() + &entry("Demo", body)).model()["aclnn"]["operator"].clone()
}

#[track_caller]
fn assert_demands(demands: &Value, wanted: &[&str]) {
    let constraints = uncited(&demands["constraints"]);
    assert!(wanted.iter().all(|text| constraints.contains(text)), "{constraints:#?}");
    assert_eq!(demands["unmodelled"], json!([]));
}

#[test]
fn a_transpose_is_followed_on_either_side() {
    let swap = "int64_t axes[] = {1, 0}; auto swap = e->AllocIntArray(axes, 2);";
    let after =
        format!("{swap} l0op::ViewCopy(l0op::Transpose(l0op::Demo(self, e.get()), swap, e.get()), out, e.get());");
    assert_demands(&demands(&after), &["self.shape[0] % 2 == 0", "out.shape == [self.shape[1], self.shape[0]]"]);
    let before =
        format!("{swap} l0op::ViewCopy(l0op::Demo(l0op::Transpose(self, swap, e.get()), e.get()), out, e.get());");
    assert_demands(&demands(&before), &["self.shape[1] % 2 == 0", "out.shape == [self.shape[1], self.shape[0]]"]);
}

#[test]
fn a_cast_is_followed() {
    let body = "l0op::ViewCopy(l0op::Demo(l0op::Cast(self, op::DataType::DT_INT8, e.get()), e.get()), out, e.get());";
    let demands = demands(body);
    assert_demands(&demands, &["out.dtype == int8", "out.shape == self.shape"]);
    assert!(!demands.to_string().contains("self.dtype"), "{demands}");
}

#[test]
fn another_operator_on_the_way_is_named() {
    let body = "l0op::ViewCopy(l0op::Pad(l0op::Demo(self, e.get()), e.get()), out, e.get());";
    let model = operator().with(API, LEVEL_0.to_owned() + &entry("Demo", body)).model();
    let demands = &model["aclnn"]["operator"];
    assert!(demands["unmodelled"] != json!([]) && !demands.to_string().contains("out.shape"), "{demands}");
    assert_mentions(&model["unresolved"].to_string(), &["l0op::Pad is not followed"]);
}

#[test]
fn the_generated_function_is_a_launch() {
    let demands = demands("return aclnnInnerDemoGetWorkspaceSize(self, out, size, ran);");
    assert_demands(&demands, &["self.shape[0] % 2 == 0", "out.shape == self.shape", "self is not None"]);
}

#[test]
fn the_model_is_the_union_of_the_entry_points() {
    let takes = |name: &str, check: &str| {
        entry(name, &format!("{check} l0op::ViewCopy(l0op::Demo(self, e.get()), out, e.get());"))
    };
    let of_rank = |rank: u32| format!("OP_CHECK_WRONG_DIMENSION(self, {rank}, return ACLNN_ERR_PARAM_INVALID);");
    let with = |other: &str| {
        Tree::operator("x -> y")
            .with(API, format!("{LEVEL_0}{}{}", takes("Flat", &of_rank(2)), takes("Deep", other)))
            .model()
    };
    assert_eq!(ranks(&with(&of_rank(3)), 0), [2, 3]);
    assert_eq!(ranks(&with(""), 0), [0, 8]);
}

#[test]
fn an_allocation_gives_the_shape_that_no_inference_does() {
    let level_0 = LEVEL_0.replace(
        "x->GetDataType(), op::Format::FORMAT_ND,",
        "op::Shape({x->GetViewShape().GetDim(1), 7}), x->GetDataType(),",
    );
    let body = "l0op::ViewCopy(l0op::Demo(self, e.get()), out, e.get());";
    let model = Tree::operator("data -> y").with(API, level_0 + &entry("Demo", body)).model();
    assert_eq!(model["outputs"][0]["shape"]["expr"], "[data.shape[1], 7]");
    assert_eq!(ranks(&model, 0), [2, 8]);
}

#[test]
fn a_launch_that_trusts_its_caller_leaves_the_shape_to_the_others() {
    const ALLOCATES_ALIKE: &str = "namespace l0op {
        const aclTensor* Demo(const aclTensor* x, int64_t n, const aclTensor* like, aclOpExecutor* e) {
        auto y = e->AllocTensor(like->GetViewShape(), x->GetDataType(), op::Format::FORMAT_ND);
        ADD_TO_LAUNCHER_LIST_AICORE(Demo, OP_INPUT(x), OP_OUTPUT(y), OP_ATTR(n));
        return y; } }\n";
    const COLUMNS: &str = "self->GetViewShape().GetDim(1)";
    let launching = |name: &str, n: &str, like: &str| {
        let launch = "l0op::ViewCopy(l0op::Demo(self, n, like, e.get()), out, e.get());";
        entry(name, &format!("int64_t n = {n}; auto like = {like}; {launch}"))
    };
    let seven = "e->AllocTensor(op::Shape({n, 7}), self->GetDataType(), op::Format::FORMAT_ND)";
    let formula = |entries: &[&str]| {
        let source = ALLOCATES_ALIKE.to_owned() + &entries.concat();
        Tree::operator("x -> y | n:Int").with(API, source).model()["outputs"][0]["shape"]["expr"].clone()
    };
    let (sized, trusting) = (launching("Sized", COLUMNS, seven), launching("Trusting", COLUMNS, "out"));
    let (special, other) = (launching("Three", "3", seven), launching("Other", COLUMNS, &seven.replace('7', "9")));
    assert_eq!(formula(&[&sized, &trusting]), "[n, 7]");
    assert_eq!(formula(&[&trusting]), Value::Null);
    assert_eq!(formula(&[&special, &trusting]), Value::Null);
    assert_eq!(formula(&[&sized, &other, &trusting]), Value::Null);
}
