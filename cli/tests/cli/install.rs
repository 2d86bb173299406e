//! `aclsim install`.

use std::fs;
use std::path::Path;

use crate::shell::{Shell, has_tools};

#[test]
fn the_toolkit_has_the_vendors_layout() {
    let shell = Shell::new();
    shell.succeed(r#"aclsim install kit; diff -r kit/include "$REPOSITORY/include"; kit/bin/aclsim --version"#);
    let names = "ascendcl acl_rt acl_rt_impl acl_op_compiler nnopbase opapi opapi_nn opapi_math opapi_cv \
                 opapi_transformer hccl hcomm runtime ascend_hal";
    for name in names.split(' ') {
        let link = fs::read_link(shell.path(&format!("kit/lib64/lib{name}.so"))).unwrap();
        assert_eq!(link, Path::new("libaclsim.so"));
    }
    assert_eq!(shell.read("kit/bin/setenv.bash"), shell.read("kit/set_env.sh"));
}

#[test]
fn the_library_exports_only_its_api_and_needs_only_the_c_runtime() {
    let shell = Shell::new();
    let dynamic = shell.succeed("aclsim install kit >/dev/null; readelf --dynamic kit/lib64/libaclsim.so");
    assert!(dynamic.contains("soname: [libaclsim.so]") && dynamic.contains("NODELETE"), "{dynamic}");
    let c_runtime = ["[libc.so", "[libm.so", "[libgcc_s.so", "[ld-linux", "[libpthread.so", "[libdl.so", "[librt.so"];
    for needed in dynamic.lines().filter(|line| line.contains("(NEEDED)")) {
        assert!(c_runtime.iter().any(|name| needed.contains(name)), "{needed}");
    }
    let symbols = shell.succeed("nm --dynamic --defined-only kit/lib64/libaclsim.so | cut -d' ' -f3");
    assert!(symbols.lines().any(|name| name == "aclInit"));
    assert!(symbols.lines().all(|name| ["acl", "Acl", "Hccl"].iter().any(|it| name.starts_with(it))), "{symbols}");
}

/// The C tests use the unoptimised library, and the optimiser can add reads of its own.
#[test]
fn the_optimised_library_is_clean_under_valgrind() {
    if has_tools(&["valgrind"]) {
        Shell::new().succeed(
            r#"aclsim install kit; . kit/set_env.sh
            for example in gather_v3 train_embedding; do
                cc "$REPOSITORY/examples/$example.c" -Ikit/include -Lkit/lib64 -laclsim -lm -o example
                ACLSIM_SOC=Ascend950 valgrind --quiet --leak-check=full --error-exitcode=1 ./example || exit
            done"#,
        );
    }
}

#[test]
fn set_env_finds_a_moved_toolkit_from_any_shell() {
    let shell = Shell::new();
    shell.succeed("aclsim install kit; mv kit 'moved kit'");
    let root = shell.path("moved kit").canonicalize().unwrap();
    let root = root.display();
    for (program, script) in [("bash", "set_env.sh"), ("bash", "bin/setenv.bash"), ("sh", "set_env.sh")] {
        // Sourcing it twice adds nothing twice.
        let seen = shell.succeed(&format!(
            r#"{program} -euc '. "./moved kit/{script}"; . "./moved kit/{script}"
            printenv ASCEND_HOME_PATH ASCEND_TOOLKIT_HOME LD_LIBRARY_PATH; command -v aclsim'"#
        ));
        assert_eq!(seen, format!("{root}\n{root}\n{root}/lib64\n{root}/bin/aclsim\n"), "{program} {script}");
    }
}

#[test]
fn a_second_install_updates_its_own_files_and_keeps_the_users() {
    let shell = Shell::new();
    shell.succeed(
        "aclsim install kit
        echo mine > kit/include/aclnnop/aclnn_mine.h; echo mine > outside
        echo old > kit/include/aclnnop/aclnn_old.h; echo old > kit/include/acl/acl.h
        printf 'include/aclnnop/aclnn_old.h\\n../outside\\n' >> kit/share/aclsim/manifest
        kit/bin/aclsim install kit",
    );
    assert!(shell.read("kit/include/acl/acl.h").contains("#include"));
    assert!(!shell.path("kit/include/aclnnop/aclnn_old.h").exists());
    assert_eq!([shell.read("kit/include/aclnnop/aclnn_mine.h"), shell.read("outside")], ["mine\n"; 2]);
}

#[test]
fn a_real_toolkit_is_left_alone() {
    let shell = Shell::new();
    for file in ["lib64/libascendcl.so", "lib64/libruntime.so", "include/acl/acl.h", "set_env.sh", "version.cfg"] {
        shell.succeed(&format!("rm -rf cann; mkdir -p $(dirname cann/{file}); echo real > cann/{file}"));
        shell.fail("aclsim install cann", 2, &format!("has {file}, which aclsim did not put there"));
        assert_eq!(shell.succeed("find cann ! -type d -print -exec cat {} +"), format!("cann/{file}\nreal\n"));
    }
    shell.succeed("aclsim install kit; rm kit/lib64/libopapi.so; echo real > kit/lib64/libopapi.so");
    shell.fail("aclsim install kit", 2, "lib64/libopapi.so");
}

#[test]
fn a_folder_that_cannot_work_is_refused() {
    let shell = Shell::new();
    shell.fail("touch file; aclsim install file", 2, "is not a folder");
    shell.fail("aclsim install file/kit", 2, "cannot write");
    shell.fail("aclsim install a:b", 2, "colon");
}
