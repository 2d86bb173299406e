//! What is refused, and in which words.

use std::fs;

use crate::support::*;

/// Breaks a sound operator, and checks the message and that its earlier model is still there, alone.
#[track_caller]
fn assert_refused(damage: impl FnOnce(Tree) -> Tree, message: &[&str]) {
    let tree = Tree::operator("x -> y");
    tree.model();
    let before = tree.written("math/demo");
    let tree = damage(tree);
    assert_mentions(&tree.error(), message);
    assert_eq!(tree.written("math/demo"), before);
    assert_eq!(fs::read_dir(tree.path("math/demo/tests/whitebox")).unwrap().count(), 1);
}

fn with_prefix(tree: Tree, prefix: &str) -> Tree {
    tree.with(DEF, format!("{prefix}\n{}", definition("Demo", &entries("x -> y"))))
}

fn without(tree: Tree, path: &str) -> Tree {
    fs::remove_file(tree.path(path)).unwrap();
    tree
}

#[test]
fn a_folder_without_one_usable_registration() {
    assert_refused(|tree| without(tree, DEF), &["has no registration", "OP_ADD"]);
    assert_refused(|tree| without(tree, DEF).with("math/demo/op_host/mine.cpp", "\0"), &["mine.cpp holds NUL bytes"]);
    assert_refused(|tree| tree.with(DEF, ""), &["demo_def.cpp has no OP_ADD"]);
    assert_refused(|tree| tree.with(DEF, "OP_ADD(Demo);"), &["the class Demo is not defined"]);
    assert_refused(
        |tree| tree.with(DEF, definition("Demo", "Input(NameFromElsewhere());")),
        &["the name given to Input on line 2"],
    );
    assert_refused(
        |tree| tree.with(DEF, definition("Demo", "if (Flag()) { Input(\"x\"); }")),
        &["input:x", "under a condition"],
    );
    assert_refused(
        |tree| tree.with(DEF, definition("Demo", "Input(\"x\").DataType({ge::DT_FLOAT,, 3 4});")),
        &["demo_def.cpp:2 is not understood"],
    );
}

#[test]
fn unreadable_files() {
    let dangling = |tree: Tree| {
        std::os::unix::fs::symlink("nowhere", tree.path(INFER)).unwrap();
        tree
    };
    assert_refused(dangling, &["cannot read", "demo_infershape.cpp"]);
    assert_refused(
        |tree| without(tree, DEF).with(&format!("{DEF}/inside"), ""),
        &["demo_def.cpp", "not a regular file"],
    );
    assert_refused(|tree| tree.with(DEF, b"\x7fELF\0\0\0"), &["demo_def.cpp holds NUL bytes"]);
}

#[test]
fn an_include_cycle_is_refused_unless_it_is_guarded() {
    let cycle = |tree: Tree, guard: &str| {
        let tree = with_prefix(tree, "#include \"a.h\"").with("math/demo/op_host/b.h", "#include \"a.h\"\n");
        tree.with("math/demo/op_host/a.h", format!("{guard}\n#include \"b.h\"\n"))
    };
    assert_refused(|tree| cycle(tree, ""), &["b.h:1: include cycle", "a.h -> b.h -> a.h"]);
    assert_eq!(cycle(Tree::new(), "#pragma once").model()["inputs"][0]["name"], "x");
}

#[test]
fn each_limit_is_named() {
    assert_refused(|tree| tree.with(DEF, vec![b' '; (4 << 20) + 1]), &["has 4194305 bytes", "at most 4194304"]);
    assert_refused(
        |tree| with_prefix(tree, &format!("int n = {}1{};", "(".repeat(257), ")".repeat(257))),
        &["demo_def.cpp:1", "the 256 allowed"],
    );
    assert_refused(
        |tree| with_prefix(tree, &format!("int n = 1{};", " + 1".repeat(2000))),
        &["demo_def.cpp:1", "1024 levels"],
    );
    let doubling: String = (0..30).map(|n| format!("#define M{} M{n} M{n}\n", n + 1)).collect();
    assert_refused(|tree| with_prefix(tree, &format!("{doubling}M30")), &["expands past the limit"]);
    assert_refused(|tree| tree.with(DEF, definition("Demo", "for (;;) {}")), &["more than 400000 steps"]);
    let chain = |tree| {
        (0..70).fold(with_prefix(tree, "#include \"0.h\""), |tree, n| {
            tree.with(&format!("math/demo/op_host/{n}.h"), format!("#include \"{}.h\"", n + 1))
        })
    };
    assert_refused(chain, &["includes nest deeper than the 64 allowed"]);
}

#[test]
fn bad_arguments_are_named() {
    let tree = Tree::operator("x -> y").with("empty/README.md", "");
    let file = tree.path("version.cmake");
    for (folder, options, message) in [
        ("missing", &[][..], "cannot open OPERATOR_DIR"),
        ("empty", &[], "has no registration"),
        (DEF, &[], "is a file; give the folder"),
        (
            "math/demo",
            &["--npu-arch", "7"],
            "--npu-arch 7 is not known; the architectures are [1001, 2002, 2201, 3002, 3510]",
        ),
        ("math/demo", &["--platform", "ascend950", "--npu-arch", "2201"], "has architecture 3510"),
        ("math", &["--platform", "ascend9"], "not registered for --platform ascend9"),
        ("math/demo", &["--out", file.to_str().unwrap()], "is a file; give a folder"),
        ("math/demo", &["--op-plugin", "/nowhere"], "--op-plugin /nowhere has no op_plugin/config"),
        ("math/demo", &["--python", "/nowhere/python"], "--python /nowhere/python cannot be run"),
    ] {
        assert_mentions(&tree.run(folder, options).unwrap_err(), &[message]);
    }
    assert!(!tree.path("math/demo/tests").exists());
}
