//! Whole repositories, and the encodings of their files.

use std::process::ExitCode;

use aclsim_analyzer::model::MODEL_FILE;

use crate::support::*;

#[test]
fn one_failure_does_not_stop_a_repository() {
    let tree = Tree::operator("x -> y").with("math/broken/op_host/broken_def.cpp", "int nothing;").with(
        "nn/deep/twin/op_host/twin_def.cpp",
        definition("Twin", r#"Input("x").DataType({ge::DT_BOOL}); AICore().AddConfig("ascend310p");"#),
    );
    let out = tree.path("models");
    let (code, summary) = tree.run("", &["--out", out.to_str().unwrap()]).unwrap();
    assert_eq!(code, ExitCode::FAILURE);
    assert_mentions(&summary, &["FAILED math/broken: ", "has no OP_ADD", "2 of 3 models written, 1 failed"]);
    assert!(out.join("math/demo").join(MODEL_FILE).is_file() && out.join("nn/deep/twin").join(MODEL_FILE).is_file());
    assert!(!out.join("math/broken").exists() && !tree.path("math/demo/tests").exists());

    std::fs::remove_dir_all(tree.path("math/broken")).unwrap();
    let (code, summary) = tree.run("", &["--platform", "ascend950", "--reports"]).unwrap();
    assert_eq!(code, ExitCode::SUCCESS);
    assert_mentions(&summary, &["# demo (Demo) on ascend950", "1 of 2 models written, 0 failed, 1 not registered"]);
    assert_eq!(tree.written("math/demo"), std::fs::read_to_string(out.join("math/demo").join(MODEL_FILE)).unwrap());
}

#[test]
fn an_operator_outside_a_repository_finds_its_neighbours_inference() {
    let tree = Tree::operator("x -> y")
        .with("math/shared/op_host/all_infershape.cpp", "IMPL_OP_INFERSHAPE(Demo).InferShape(InferShape4Elewise);");
    std::fs::remove_file(tree.path("version.cmake")).unwrap();
    assert_eq!(tree.model()["outputs"][0]["shape"]["source"], "all_infershape.cpp:1");
}

#[test]
fn line_endings_and_encodings_give_the_same_model() {
    // In GBK the last character of the comment ends in the byte of a backslash, which must not join the next line to it.
    let source = format!(
        "#define LIST \\\n {{ge::DT_FLOAT}}\n// 原地更新: b = a 乗\n{}",
        definition("Demo", &(entries("a b") + "Input(\"c\").DataType(LIST);"))
    );
    let written = |bytes: Vec<u8>| {
        let tree = Tree::new().with(DEF, bytes);
        assert_eq!(tree.model()["outputs"][0]["name"], "b");
        tree.written("math/demo")
    };
    let expected = written(source.clone().into_bytes());
    let gbk = encoding_rs::GBK.encode(&source).0.into_owned();
    assert_eq!(gbk.windows(2).filter(|pair| pair == b"\\\n").count(), 2);
    let utf16 = format!("\u{feff}{source}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for (name, bytes) in [
        ("CRLF", source.replace('\n', "\r\n").into_bytes()),
        ("CR", source.replace('\n', "\r").into_bytes()),
        ("byte-order mark", format!("\u{feff}{source}").into_bytes()),
        ("GBK", gbk),
        ("UTF-16", utf16),
    ] {
        assert_eq!(written(bytes), expected, "{name}");
    }
}
