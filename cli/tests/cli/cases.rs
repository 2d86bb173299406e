//! `aclsim cases`, on small models whose rules the tests restate in Rust.

use std::collections::BTreeSet;
use std::fs;

use serde_json::{Value, json};

use crate::shell::Shell;

/// The cases, and what the command said about them.
fn generate(model: &Value, options: &str) -> (Vec<Value>, String) {
    let shell = with_model(model);
    let notes = shell.succeed(&format!("aclsim cases model.json --out cases.jsonl {options} 2>&1"));
    (shell.read("cases.jsonl").lines().map(|line| serde_json::from_str(line).unwrap()).collect(), notes)
}

fn with_model(model: &Value) -> Shell {
    let shell = Shell::new();
    fs::write(shell.path("model.json"), model.to_string()).unwrap();
    shell
}

fn shape(tensor: &Value) -> Vec<i64> {
    serde_json::from_value(tensor["shape"].clone()).unwrap()
}

fn legal(cases: &[Value]) -> impl Iterator<Item = &Value> {
    cases.iter().filter(|case| case["breaks"].is_null())
}

fn seen<T: Ord>(cases: &[Value], property: impl Fn(&Value) -> T) -> Vec<T> {
    BTreeSet::from_iter(legal(cases).map(|case| property(&case["args"]))).into_iter().collect()
}

/// A list `xs` of one dtype, an optional positive `scale`, and for each member its shape without one axis.
fn registration() -> Value {
    json!({
        "op_name": "demo", "op_type": "Demo", "platform": "ascend910b", "aclnn": null, "torch_npu_api_exposure": null,
        "unresolved": [],
        "inputs": [
            {"name": "xs", "param_type": "DYNAMIC", "same_shape": true, "same_dtype": true, "source": "def.cpp:1",
             "tensor_count": {"param": "xs_count", "min": 1, "max": 50, "source": "def.cpp:1"},
             "dtype": {"values": ["float32", "int8"]}, "rank": {"min": 1, "max": 3}, "shape": {"constraints": []}},
            {"name": "scale", "param_type": "OPTIONAL", "dtype": {"values": ["float16", "int32"]}, "source": "def.cpp:2",
             "rank": {"min": 0, "max": 0}, "shape": {"constraints": []}, "value_domain": {"type": "positive"}},
        ],
        "attributes": [{"name": "axis", "type": "int", "default": 0, "source": "def.cpp:3",
                        "range": "axis >= -len(xs[0].shape)  # infer.cpp:1\naxis < len(xs[0].shape)  # infer.cpp:2"}],
        "outputs": [{"name": "ys", "param_type": "DYNAMIC", "dtype": {"sync_with": "xs"}, "source": "def.cpp:4",
                     "tensor_count": {"derived_from": "xs", "source": "infer.cpp:3"},
                     "shape": {"rule": "derived", "expr": "[xs[0].shape[:axis] + xs[0].shape[axis+1:]] * len(xs)", "source": "infer.cpp:4",
                               "where": ["axis = axis + len(xs[0].shape) if axis < 0 else axis"]}}],
    })
}

/// `out = a @ b`, with a scalar and a mode.
fn entry_point() -> Value {
    let tensor = |name: &str, c_type: &str| {
        json!({"name": name, "c_type": c_type, "role": "aclnn_only", "maps_to": null, "null_check": "api.cpp:1",
               "dtypes": {"values": ["float32", "float16"], "source": "api.cpp:2"}})
    };
    let other =
        |name: &str, c_type: &str, role: &str| json!({"name": name, "c_type": c_type, "role": role, "maps_to": null});
    let mut model = registration();
    model["aclnn"] = json!({
        "name": "aclnnDemo", "source": "api.cpp:1",
        "params": [tensor("a", "const aclTensor*"), tensor("b", "const aclTensor*"), tensor("beta", "const aclScalar*"),
                   other("mode", "const char*", "aclnn_only"), tensor("out", "aclTensor*"),
                   other("workspaceSize", "uint64_t*", "workspace_size"), other("executor", "aclOpExecutor**", "executor")],
        "constraints": ["a.dtype in (float32, float16)  # api.cpp:2", "a.dtype == b.dtype  # api.cpp:3",
                        "a.dtype == out.dtype  # api.cpp:4", "len(a.shape) == 2  # api.cpp:5", "len(b.shape) == 2  # api.cpp:6",
                        "a.shape[1] == b.shape[0]  # api.cpp:7", "beta > 2  # api.cpp:8", "mode in ('fast', 'exact')  # api.cpp:9",
                        "out.shape == [a.shape[0], b.shape[1]]  # api.cpp:10"],
        "statuses": {"api.cpp:1": 161001, "api.cpp:7": 161002},
        "operator": {"constraints": [], "unmodelled": []},
    });
    model
}

/// The lines of `entry_point`'s rules that these arguments break.
fn broken_lines(args: &Value) -> Vec<u32> {
    if ["a", "b", "beta", "out"].iter().any(|name| args[name].is_null()) {
        return vec![1];
    }
    let ([a, b, out], dtype) = (["a", "b", "out"].map(|name| shape(&args[name])), &args["a"]["dtype"]);
    let holds = [
        dtype == "FLOAT" || dtype == "FLOAT16",
        *dtype == args["b"]["dtype"],
        *dtype == args["out"]["dtype"],
        a.len() == 2,
        b.len() == 2,
        a.get(1).zip(b.first()).is_none_or(|(a, b)| a == b),
        args["beta"]["value"].as_f64().unwrap() > 2.0,
        args["mode"] == "fast" || args["mode"] == "exact",
        a.first().zip(b.get(1)).is_none_or(|(&rows, &columns)| out == [rows, columns]),
    ];
    (2..).zip(holds).filter(|(_, holds)| !holds).map(|(line, _)| line).collect()
}

#[test]
fn legal_cases_cover_lists_ranks_dtype_pairs_and_domains() {
    let (cases, notes) = generate(&registration(), "");
    for args in legal(&cases).map(|case| &case["args"]) {
        let (xs, ys) = (args["xs"].as_array().unwrap(), args["ys"].as_array().unwrap());
        let mut expected = shape(&xs[0]);
        expected.remove(args["axis"].as_i64().unwrap().rem_euclid(expected.len() as i64) as usize);
        assert!(xs.len() == ys.len() && xs.iter().all(|x| *x == xs[0]), "{args}");
        assert!(ys.iter().all(|y| shape(y) == expected && y["dtype"] == xs[0]["dtype"]), "{args}");
        assert!(args["scale"].is_null() || args["scale"]["range"][0].as_f64().unwrap() > 0.0, "{args}");
    }
    let lengths = seen(&cases, |args| args["xs"].as_array().unwrap().len());
    assert!([1, 2, 50].iter().all(|length| lengths.contains(length)) && lengths.last() == Some(&50), "{lengths:?}");
    assert_eq!(seen(&cases, |args| shape(&args["xs"][0]).len()), [1, 2, 3]);
    assert_eq!(seen(&cases, |args| shape(&args["xs"][0]).contains(&0)), [false, true]);
    assert_eq!(seen(&cases, |args| args["axis"].as_i64().unwrap().signum()), [-1, 0, 1]);
    let pairs = seen(&cases, |args| (args["xs"][0]["dtype"].to_string(), args["scale"]["dtype"].to_string()));
    assert_eq!(pairs.iter().filter(|(_, scale)| scale != "null").count(), 4);
    assert!(pairs.iter().any(|(_, scale)| scale == "null"));

    let breaking = |rule: &str| &cases.iter().find(|case| case["breaks"] == rule).expect(rule)["args"];
    assert!(breaking("len(xs) <= 50")["xs"].as_array().unwrap().len() > 50);
    assert_eq!(breaking("the values of scale are positive")["scale"]["range"][1].as_f64(), Some(0.0));
    assert!(
        cases.iter().all(|case| case["status"] == "unknown" && case["soc"] == "Ascend910B" && case["op"] == "Demo")
    );
    assert!(notes.contains("there is no aclnn entry point"), "{notes}");
}

#[test]
fn an_illegal_case_breaks_the_one_rule_that_it_names() {
    for seed in 0..5 {
        let (cases, _) = generate(&entry_point(), &format!("--seed {seed} --extra 20"));
        let mut broken = BTreeSet::new();
        for case in &cases {
            match broken_lines(&case["args"])[..] {
                [] => assert!(
                    case["breaks"].is_null() && (case["status"] == 0 || case["args"]["a"]["storage"].is_array()),
                    "{case}"
                ),
                [line] => {
                    let status = match line {
                        1 => json!(161001),
                        7 => json!(161002),
                        _ => json!("refused"),
                    };
                    assert_eq!(
                        (&case["source"], &case["status"]),
                        (&json!(format!("api.cpp:{line}")), &status),
                        "{case}"
                    );
                    broken.insert(line);
                }
                _ => panic!("{case}"),
            }
        }
        assert_eq!(broken, (1..=10).collect());
        assert_eq!(seen(&cases, |args| args["mode"].as_str().unwrap().to_owned()), ["exact", "fast"]);
    }
}

#[test]
fn no_status_is_claimed_that_the_model_does_not_support() {
    let changed = |change: fn(&mut Value)| {
        let mut model = entry_point();
        change(&mut model["aclnn"]);
        let (cases, notes) = generate(&model, "");
        assert!(legal(&cases).all(|case| case["status"] == "unknown"), "{notes}");
        (cases, notes)
    };
    let (cases, notes) = changed(|entry| entry["unmodelled"] = json!(["api.cpp:77"]));
    assert!(notes.contains("api.cpp:77") && cases.iter().all(|case| !case["status"].is_number()), "{notes}");
    let (_, notes) = changed(|entry| entry["operator"]["unmodelled"] = json!(["tiling.cpp:5"]));
    assert!(notes.contains("tiling.cpp:5"), "{notes}");
    let (_, notes) = changed(|entry| drop(entry.as_object_mut().unwrap().remove("operator")));
    assert!(notes.contains("run `aclsim analyze` again"), "{notes}");
    let (_, notes) = changed(|entry| entry["constraints"][6] = json!("mystery(beta)  # api.cpp:8"));
    assert!(notes.contains("the rule at api.cpp:8 is not understood: the function `mystery` is unknown"), "{notes}");
    let (cases, notes) = changed(|entry| drop(entry["constraints"].as_array_mut().unwrap().pop()));
    assert!(
        notes.contains("shape of out") && legal(&cases).all(|case| case["args"]["out"]["shape"].is_null()),
        "{notes}"
    );
}

#[test]
fn success_is_claimed_only_where_the_operator_agrees() {
    let mut model = entry_point();
    model["aclnn"]["operator"]["constraints"] =
        json!(["a.shape[1] % 4 == 0  # tiling.cpp:1", "a.dtype == float16  # def.cpp:1"]);
    let (cases, _) = generate(&model, "--extra 20");
    let sure: Vec<&Value> = cases.iter().filter(|case| case["status"] == 0).map(|case| &case["args"]["a"]).collect();
    assert!(sure.len() > 20 && sure.iter().all(|a| shape(a)[1] % 4 == 0 && a["dtype"] == "FLOAT16"), "{sure:?}");
    assert!(legal(&cases).any(|case| case["args"]["a"]["dtype"] == "FLOAT"));
}

#[test]
fn formats_are_ordered_by_their_codes() {
    let mut model = entry_point();
    model["aclnn"]["constraints"][6] = json!("a.format < FORMAT_END and a.format < FORMAT_NHWC  # api.cpp:8");
    assert_eq!(seen(&generate(&model, "").0, |args| args["a"]["format"].to_string()), [r#""NCHW""#]);
}

#[test]
fn the_seed_decides_the_bytes() {
    let shell = with_model(&entry_point());
    let [first, again, other] = [1, 1, 2].map(|seed| shell.succeed(&format!("aclsim cases model.json --seed {seed}")));
    assert!(first == again && first != other);
    assert!(
        first.starts_with(r#"{"op":"aclnnDemo","soc":"Ascend910B","#) && first.contains(r#""args":{"a":{"shape":["#)
    );
}

#[test]
fn another_entry_point_can_be_chosen() {
    let mut model = entry_point();
    model["other_aclnn"] = json!([model["aclnn"]]);
    model["other_aclnn"][0]["name"] = json!("aclnnDemoV2");
    let operators =
        |options: &str| BTreeSet::from_iter(generate(&model, options).0.iter().map(|case| case["op"].to_string()));
    assert_eq!(operators("--entry aclnnDemoV2"), [r#""aclnnDemoV2""#.to_owned()].into());
    assert_eq!(operators("--entry Demo"), [r#""Demo""#.to_owned()].into());
    assert_eq!(operators("--entry all").len(), 2);
    with_model(&model).fail("aclsim cases model.json --entry x", 2, "one of aclnnDemo, aclnnDemoV2, Demo, all");
}

#[test]
fn an_in_place_form_may_write_its_first_tensor_though_it_is_const() {
    for (name, first_use) in [("aclnnDemo", "in"), ("aclnnInplaceDemo", "in_out")] {
        let mut model = entry_point();
        model["aclnn"]["name"] = json!(name);
        (0..2).for_each(|at| model["aclnn"]["params"][at]["role"] = json!("input"));
        let parameters = &generate(&model, "").0[0]["signature"]["parameters"];
        assert_eq!([&parameters[0]["use"], &parameters[1]["use"]], [first_use, "in"]);
    }
}

#[test]
fn a_failure_leaves_the_output_whole() {
    let mut model = entry_point();
    model["aclnn"]["constraints"][6] = json!("len(a.shape) == 3  # api.cpp:8");
    let shell = with_model(&model);
    shell.fail(
        "echo kept > out; aclsim cases model.json --out out",
        1,
        "the search found no call that keeps all 13 rules",
    );
    shell.fail("echo '{}' > empty.json; aclsim cases empty.json --out out", 2, "empty.json is not an operator model");
    shell.fail("aclsim cases . --out out", 2, "run `aclsim analyze` on it first");
    shell.fail("aclsim cases absent --out out", 2, "cannot read MODEL absent");
    shell.fail("aclsim cases model.json --entry Demo --out absent/out", 2, "cannot write --out absent/out");
    assert_eq!(shell.read("out"), "kept\n");
}
