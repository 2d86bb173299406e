//! `aclsim coverage`. The functions that are lacking here are those of offline models, kernels and profiling, and
//! operators that nobody has.

use std::fs;

use serde_json::{Value, json};

use crate::shell::Shell;

fn shell_with(files: &[(&str, &str)]) -> Shell {
    let shell = Shell::new();
    for (name, text) in files {
        fs::create_dir_all(shell.path(name).parent().unwrap()).unwrap();
        fs::write(shell.path(name), text).unwrap();
    }
    shell
}

fn report(shell: &Shell, paths: &str) -> Value {
    let outcome = shell.run(&format!("aclsim coverage --json {paths}"));
    let report: Value = serde_json::from_str(&outcome.stdout).unwrap_or_else(|_| panic!("{outcome}"));
    let status = if report["lacking"] != json!([]) { 1 } else { 2 * i32::from(report["unread"] != json!([])) };
    assert_eq!(outcome.status.code(), Some(status), "{outcome}");
    report
}

/// What is present, lacking, and the files' own.
fn names(shell: &Shell, paths: &str) -> [String; 3] {
    let report = report(shell, paths);
    ["present", "lacking", "own"].map(|list| {
        let names = report[list].as_array().unwrap().iter().map(|function| function["name"].as_str().unwrap());
        names.collect::<Vec<_>>().join(" ")
    })
}

#[test]
fn source_names_functions_in_code_only() {
    let source = r#"
        #include "aclnnop/aclnn_add.h"
        // aclmdlUnload(id);
        /* aclmdlCreateDesc() */
        extern "C" aclError aclmdlGetDesc(aclmdlDesc *, uint32_t);
        aclmdlDataset *aclmdlCreateDataset();
        typedef aclnnStatus (*Launch)(void *);
        typedef aclmdlDesc (*Describe)(void);
        #if 0
        #ifdef X
        #endif
        void old() { aclprofStop(0); }
        #else
        auto start = &aclprofStart;
        #endif
        struct Holder { aclrtStream aclMine; Holder() : aclMine(nullptr), size(1) {} };
        size_t run(aclTensor *aclInput, aclrtStream stream) {
            puts("aclmdlQuerySize(path) is not used");
            auto aclnnLambda = [] {};
            aclnnLambda();
            aclrtSynchronizeStream(aclrtStream(stream));
            std::function<aclError(int)> callback;
            timer.rtElapsed();
        #ifdef NEW
            aclnnNovelGetWorkspaceSize(aclInput, &size, &executor); aclnnNovel(0, 0, executor, stream);
        #endif
            dlsym(library, "acldvppMalloc"); load("aclopCompileAndExecute");
            return 2 * aclDataTypeSize(ACL_FLOAT) + count * rtSomething();
        }"#;
    let lacking = "acldvppMalloc aclnnNovel aclopCompileAndExecute aclprofStart rtSomething";
    assert_eq!(
        names(&shell_with(&[("a.cpp", source)]), "a.cpp"),
        ["aclDataTypeSize aclrtSynchronizeStream", lacking, ""]
    );
}

#[test]
fn macros_paste_names_together() {
    let header = r#"
        #define PLAN(op, ...) aclnn##op##GetWorkspaceSize(__VA_ARGS__)
        #define FORWARD(...) PLAN(__VA_ARGS__)
        #define UNARY(Exp) FORWARD(Exp, in, out)
        #define FIND(api) lookup(#api "GetWorkspaceSize")
        #define FOREVER(a) FOREVER(a##a) FOREVER(a##b)
        #define myFree aclrtFree"#;
    let source = "void f() {
        UNARY(Sin); UNARY(First);
        FIND(aclnnSecond); FOREVER(x);
        GGML_CANN_CALL_ACLNN_OP(ctx, Add, a, b); GGML_CANN_CALL_ACLNN_OP(ctx, Third, a);
        EXEC_NPU_CMD(aclnnMul, a, b); EXEC_NPU_CMD(aclnnFourth, a);
        // EXEC_NPU_CMD(aclnnFifth, a);
    }";
    let shell = shell_with(&[("src/a.cc", source), ("src/z.h", header)]);
    let lacking = "aclnnFirst aclnnFourth aclnnSecond aclnnThird";
    assert_eq!(names(&shell, "src"), ["aclnnAdd aclnnMul aclnnSin aclrtFree", lacking, ""]);
    let first = json!({
        "name": "aclnnFirst", "symbols": ["aclnnFirstGetWorkspaceSize"], "evidence": "source", "file": "src/a.cc", "line": 2
    });
    assert_eq!(report(&shell, "src")["lacking"][0], first);
}

#[test]
fn what_the_tree_defines_is_not_lacking_but_what_it_wraps_is() {
    let definitions = r#"
        extern "C" { aclnnStatus aclnnMineGetWorkspaceSize(int) { return 0; } }
        namespace ops { class Custom : public OpDef {}; OP_ADD(Custom); }
        namespace wrap::acl { int aclmdlUnload(int id) { return find("aclmdlUnload")(id); } }
        inline int aclmdlExecute(Model &model) { return ::aclmdlExecute(model.id, 0, 0); }
        static int aclHelper(void) { return 0; }
        __global__ __aicore__ void kernel() {}"#;
    let uses = "int f() { aclnnMine(0); EXEC_NPU_CMD(aclnnCustom, x); return aclHelper(); }";
    let shell = shell_with(&[("ops.cpp", definitions), ("use.cpp", uses), (".git/old.c", "int x = aclprofInit();")]);
    shell.succeed("aclsim install --strict-link kit");
    assert_eq!(names(&shell, "."), ["", "aclmdlExecute aclmdlUnload", "aclHelper aclnnCustom aclnnMine"]);
    assert_eq!(report(&shell, ".")["kernel_files"], json!(["ops.cpp"]));
}

#[test]
fn python_names_them_through_ctypes_or_the_vendors_module() {
    let script = r#"#!/usr/bin/env python3
"""Don't call lib.aclmdlUnload(),
or acl.rt.free()."""
lib.aclrtSetDevice(0)  # lib.aclprofInit()
getattr(lib, 'aclmdlExecute')("it's # not a comment", lib.acldvppMalloc())
def aclHelper(): return acl.rt.malloc(4, 0), acl.grant(user), self.aclHelper()
"#;
    let expected = ["aclrtSetDevice", "acl.rt.malloc acldvppMalloc aclmdlExecute", ""];
    assert_eq!(names(&shell_with(&[("tool", script)]), "tool"), expected);
}

#[test]
fn each_kind_of_binary_shows_what_it_links_and_looks_up() {
    let library = r#"#include <dlfcn.h>
        #include <stdio.h>
        namespace ge { int GEFinalize(); }
        extern "C" { int aclrtFree(void *), aclmdlExecute(), aclnnMine(), run(void *); }
        int run(void *from) {
            if (!dlsym(from, "aclprofInit")) puts("there is no aclprofInit");
            puts("aclmdlUnload was not called");
            return aclrtFree(dlsym(from, "aclnnAddGetWorkspaceSize")) + aclmdlExecute() + aclnnMine() + ge::GEFinalize();
        }"#;
    let shell = shell_with(&[
        ("run.cpp", library),
        ("mine.c", "int aclnnMine(void) { return 0; }"),
        ("main.c", "int run(void *); int main(void) { return run(0); }"),
    ]);
    shell.succeed(
        "cc -O2 -fPIC -c run.cpp mine.c; ar rc libfat.a run.o mine.o; ar rcT libthin.a run.o mine.o
        mkdir lib bin; cc -s -shared run.o mine.o -o lib/librun.so
        cc main.c -o bin/program -Llib -lrun -Wl,--allow-shlib-undefined,-rpath,'$ORIGIN/../lib'",
    );
    for paths in ["run.o mine.o", "libfat.a", "libthin.a", "lib/librun.so", "lib", "bin/program"] {
        let lacking = "aclmdlExecute aclprofInit ge::GEFinalize";
        assert_eq!(names(&shell, paths)[..2], ["aclnnAdd aclrtFree", lacking], "{paths}");
    }
    let lacking = &report(&shell, "libfat.a")["lacking"];
    assert_eq!([&lacking[0]["evidence"], &lacking[1]["evidence"]], ["link", "lookup"]);
    assert_eq!(lacking[0]["file"], "libfat.a(run.o)");
}

#[test]
fn a_program_that_runs_here_lacks_nothing() {
    let shell = Shell::with_program("scenario");
    let printed = shell.succeed(". toolkit/set_env.sh; aclsim coverage scenario");
    assert!(printed.contains(" aclrtMalloc") && printed.ends_with("and lacks 0.\n"), "{printed}");
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    let shell = Shell::new();
    let text = "// 注释\n#define A \\\n  1\nint x = aclmdlExecute();\n";
    let utf16: Vec<u8> = format!("\u{feff}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    // The comment's last byte is a backslash in ASCII.
    let gbk = b"// \x95\x5c\n\n\nint x = aclmdlExecute();".to_vec();
    for bytes in [text.replace('\n', "\r\n").into_bytes(), text.replace('\n', "\r").into_bytes(), utf16, gbk] {
        fs::write(shell.path("A.CPP"), bytes).unwrap();
        assert_eq!(report(&shell, "A.CPP")["lacking"][0]["line"], 4);
    }
}

#[test]
fn what_cannot_be_read_is_never_a_success() {
    let shell =
        shell_with(&[("tree/ok.c", "int x = aclInit(0);"), ("tree/cut.so", "\x7fELF\x02\x01"), ("a.whl", "PK")]);
    assert_eq!(report(&shell, "tree")["unread"][0]["file"], "tree/cut.so");
    shell.fail("aclsim coverage tree/cut.so", 2, "damaged");
    shell.fail("aclsim coverage absent", 2, "cannot read absent");
    shell.fail("aclsim coverage a.whl", 2, "Unpack a wheel");
    shell.fail("mkdir empty; aclsim coverage empty", 2, "holds no program");
    shell.fail("mkfifo pipe.c; aclsim coverage pipe.c", 2, "not a regular file");
    shell.fail("echo 'int f(void) { return 0; }' | cc -flto -c -xc - -o lto.o; aclsim coverage lto.o", 2, "-flto");
}

#[test]
fn source_that_is_cut_anywhere_is_read() {
    let source = "#define F(a, ...) G(a##b, #a \"c\", __VA_ARGS__)\nint aclrtX(int) const { F(\"é\\é\", '''x\\'''); acl.rt.x(); }";
    let shell = Shell::new();
    for (end, _) in source.char_indices() {
        ["c", "py"].iter().for_each(|kind| fs::write(shell.path(&format!("{end}.{kind}")), &source[..end]).unwrap());
    }
    assert_eq!(report(&shell, ".")["files_read"], 2 * source.chars().count());
}
