//! `aclsim install --strict-link`.

#[path = "../../src/toolkit/filter.rs"]
mod filter;

use std::collections::BTreeSet;
use std::fs;

use crate::shell::{Shell, has_tools};
use filter::Filter;

/// Shares a pointer between two libraries, and frees it twice on line 8.
const TWO_LIBRARIES: &str = r#"#include "acl/acl.h"
    #include "aclnn/acl_meta.h"
    int run(void) {
        void *memory; int64_t four = 4, one = 1;
        if (aclInit(0) || aclrtSetDevice(0) || aclrtMalloc(&memory, 16, ACL_MEM_MALLOC_HUGE_FIRST)) return 3;
        aclDestroyTensor(aclCreateTensor(&four, 1, ACL_FLOAT, &one, 0, ACL_FORMAT_ND, &four, 1, memory));
        aclError (*volatile release)(void *) = aclrtFree; release(memory);
        return aclrtFree(memory) ? 0 : 4;
    }"#;

fn strict_shell() -> Shell {
    let shell = Shell::new();
    shell.succeed("aclsim install --strict-link first; mv first kit");
    fs::write(shell.path("run.c"), TWO_LIBRARIES).unwrap();
    shell.succeed("echo 'int run(void); int main(void) { return run(); }' > main.c");
    shell
}

fn exports(shell: &Shell, name: &str) -> BTreeSet<String> {
    let symbols = shell.succeed(&format!("nm --dynamic --defined-only --just-symbols kit/lib64/lib{name}.so"));
    symbols.lines().map(str::to_owned).collect()
}

#[test]
fn a_function_links_only_with_the_libraries_that_have_it_in_cann() {
    let shell = strict_shell();
    let owners = [
        ("aclrtMalloc", "ascendcl acl_rt"),
        ("aclmdlRICaptureBegin", "ascendcl acl_rt"),
        ("aclCreateDataBuffer", "ascendcl acl_rt"),
        ("aclSetCompileopt", "acl_op_compiler"),
        ("aclCreateTensor", "nnopbase"),
        ("aclnnInit", "nnopbase"),
        ("aclnnAddGetWorkspaceSize", "opapi opapi_math"),
        ("aclnnGatherV3", "opapi opapi_nn"),
        ("aclnnCalculateMatmulWeightSize", "opapi opapi_math"),
        ("aclnnUpsampleNearest2d", "opapi opapi_cv"),
        ("aclnnFlashAttentionScore", "opapi opapi_transformer"),
        ("HcclAllReduce", "hccl"),
        ("HcclGetRootInfo", "hccl hcomm"),
        ("aclopCompileAndExecute", ""),
    ];
    let all = "ascendcl acl_rt acl_op_compiler nnopbase opapi opapi_math opapi_nn opapi_cv opapi_transformer hccl hcomm \
               acl_rt_impl runtime ascend_hal ge_runner";
    for (function, owners) in owners {
        let (right, wrong): (Vec<_>, Vec<_>) = all.split(' ').partition(|name| owners.split(' ').any(|it| it == *name));
        shell.succeed(&format!(
            "echo 'int {function}(void); int main(void) {{ return {function}(); }}' | cc -c -xc - -o one.o"
        ));
        shell.fail(&format!("cc one.o -Lkit/lib64 -l{}", wrong.join(" -l")), 1, function);
        right.iter().for_each(|name| _ = shell.succeed(&format!("cc one.o -Lkit/lib64 -l{name}")));
    }
}

#[test]
fn every_function_has_a_library() {
    let shell = strict_shell();
    let union = |names: &[&str]| names.iter().flat_map(|name| exports(&shell, name)).collect::<Vec<_>>();
    let mut all = union(&["ascendcl", "acl_op_compiler", "nnopbase", "opapi", "hccl"]);
    all.sort();
    assert_eq!(all, Vec::from_iter(exports(&shell, "aclsim").into_iter().filter(|name| !name.starts_with("aclsim"))));
    let operators = union(&["opapi_math", "opapi_nn", "opapi_cv", "opapi_transformer"]);
    assert_eq!(BTreeSet::from_iter(operators), exports(&shell, "opapi"));
}

#[test]
fn however_it_is_linked_a_program_needs_only_canns_names_and_keeps_its_lines() {
    let shell = strict_shell();
    let gold = has_tools(&["ld.gold"]).then_some("-fuse-ld=gold");
    for flags in ["", "-Wl,-z,now", "-Wl,--as-needed", "-fno-pie -no-pie"].into_iter().chain(gold) {
        let dynamic = shell.succeed(&format!(
            "cc -g {flags} main.c run.c -Ikit/include -Lkit/lib64 -lascendcl -lnnopbase -Wl,-rpath,$PWD/kit/lib64
            readelf --dynamic a.out | grep NEEDED"
        ));
        assert!(dynamic.contains("[libascendcl.so]") && dynamic.contains("[libnnopbase.so]"), "{dynamic}");
        assert!(!dynamic.contains("aclsim"), "{dynamic}");
        shell.fail("./a.out", 0, "run.c:8");
    }
    // With the other kind of toolkit, which a launcher from elsewhere brings.
    shell.fail("aclsim run ./a.out", 1, "run.c:8");
}

#[test]
fn a_plugin_loads_them_and_finds_the_stand_ins() {
    let shell = strict_shell();
    let host = r#"#include <dlfcn.h>
        int main(void) {
            for (int round = 0; round < 2; round++) dlclose(dlopen("libhccl.so", RTLD_NOW));
            int (*run)(void) = (int (*)(void))dlsym(dlopen("./plugin.so", RTLD_NOW), "run");
            int (*absent)(void) = (int (*)(void))dlsym(dlopen("libge_runner.so", RTLD_NOW), "aclmdlInitDump");
            return run() || absent() != 200001;
        }"#;
    fs::write(shell.path("host.c"), host).unwrap();
    shell.succeed(
        "cc host.c -ldl; cc -g -shared -fPIC run.c -o plugin.so -Ikit/include -Lkit/lib64 -lacl_rt -lnnopbase",
    );
    shell.fail(". kit/set_env.sh; ./a.out", 0, "run.c:8");
}

#[test]
fn an_install_changes_the_kind_but_spares_a_real_library() {
    let shell = strict_shell();
    shell.succeed(
        "aclsim install --strict-link kit; aclsim install kit; test -L kit/lib64/libopapi.so
        aclsim install --strict-link kit; test ! -L kit/lib64/libopapi.so
        rm kit/lib64/libopapi.so; cc -shared -fPIC main.c -Wl,-soname,libopapi.so -o kit/lib64/libopapi.so",
    );
    for option in ["", "--strict-link"] {
        shell.fail(&format!("aclsim install {option} kit"), 2, "has lib64/libopapi.so, which aclsim did not put there");
    }
}

/// On such a machine the other tests cover it.
#[test]
#[ignore = "needs a cross compiler and qemu-user; .ci/run runs it"]
fn a_filter_works_on_aarch64() {
    let shell = Shell::new();
    shell.succeed(
        "echo 'void *caller(void) { return __builtin_return_address(0); } void other(void) {}' > real.c
        aarch64-linux-gnu-gcc -shared -fPIC real.c -Wl,-soname,libreal.so -o libreal.so",
    );
    let filter = Filter { soname: "libfront.so", target: "libreal.so", needed: &[], functions: &["caller"] };
    fs::write(shell.path("libfront.so"), filter.write(&fs::read(shell.path("libreal.so")).unwrap()).unwrap()).unwrap();
    let build = "aarch64-linux-gnu-gcc -xc - -L. -lfront -Wl,-rpath,$PWD";
    shell.succeed(&format!(
        "echo 'char *caller(void); int main(void) {{ return (unsigned long)(caller() - (char *)main) > 64; }}' | {build}
        qemu-aarch64 -L /usr/aarch64-linux-gnu a.out"
    ));
    shell.fail(&format!("echo 'void other(void); int main(void) {{ other(); }}' | {build}"), 1, "other");
}
