//! The library that stands in for what `torch-npu` asks for and aclsim lacks.

use crate::shell::Shell;

#[test]
fn an_absent_function_fails_to_link_and_its_stand_in_refuses() {
    let shell = Shell::new();
    shell.succeed(
        r#"aclsim install kit
        echo 'int aclopCompileAndExecute(const char *), printf(const char *, ...); const char *aclGetRecentErrMsg(void);
            int main(void) { printf("%d ", aclopCompileAndExecute("Swish")); printf("%s", aclGetRecentErrMsg()); }' > main.c"#,
    );
    shell.fail("cc main.c -Lkit/lib64 -lascendcl -lopapi -lacl_op_compiler -lhccl", 1, "aclopCompileAndExecute");
    let printed = shell.succeed("cc main.c -Lkit/lib64 -lascendcl -lge_runner; aclsim run ./a.out");
    assert!(printed.starts_with("200001 ") && printed.contains("aclsim lacks \"Swish"), "{printed}");
}

#[test]
fn nothing_that_aclsim_has_is_said_to_be_absent() {
    let names = "nm --dynamic --defined-only --just-symbols kit/lib64/libaclsim.so kit/lib64/libaclsim_adapter.so";
    let twice = Shell::new().succeed(&format!("aclsim install kit > /dev/null; {names} | grep . | sort | uniq -d"));
    assert_eq!(twice, "");
}

#[test]
fn the_launcher_turns_the_queue_off_unless_the_user_chose() {
    let script = "aclsim run printenv TASK_QUEUE_ENABLE; TASK_QUEUE_ENABLE=2 aclsim run printenv TASK_QUEUE_ENABLE";
    assert_eq!(Shell::new().succeed(script), "0\n2\n");
}

/// Python from conda has one, and the adapter prints a warning if anything is preloaded.
#[test]
fn an_rpath_without_a_toolkit_preloads_nothing() {
    let script = r#"echo 'char *getenv(const char *); int main(void) { return !!getenv("LD_PRELOAD"); }' > main.c
        cc main.c -Wl,-rpath,'$ORIGIN/lib',--disable-new-dtags
        aclsim run ./a.out && echo plain
        mkdir lib; touch lib/libascendcl.so
        aclsim run ./a.out || echo preloaded"#;
    assert_eq!(Shell::new().succeed(script), "plain\npreloaded\n");
}
