//! Builds that were written for the vendor's toolkit, against ours after it has moved. The tests of the docs cover
//! `find_package` and CTest.

use std::fs;

use crate::shell::{Shell, has_tools};

const FIRST_RESULT: &str = "token 101:  101 -101  101 -101\n";

fn shell_with_sources() -> Shell {
    let shell = Shell::new();
    shell.succeed(r#"aclsim install first; mv first kit; cp "$REPOSITORY/examples/embedding_lookup.cpp" main.cpp"#);
    shell
}

#[test]
fn cmake_finds_the_libraries_by_the_vendors_variables_and_paths() {
    if !has_tools(&["cmake", "make"]) {
        return;
    }
    let shell = shell_with_sources();
    let project = r#"
        cmake_minimum_required(VERSION 3.14)
        project(client CXX)
        set(CMAKE_CXX_STANDARD 11)
        set(root "$ENV{ASCEND_CUSTOM_PATH}")
        add_executable(client main.cpp)
        target_include_directories(client PRIVATE "${root}/include" "${root}/include/aclnn")
        foreach(name ascendcl nnopbase opapi_math opapi_nn)
          target_link_libraries(client PRIVATE "${root}/lib64/lib${name}.so")
        endforeach()"#;
    fs::write(shell.path("CMakeLists.txt"), project).unwrap();
    let output = shell.succeed(
        "source kit/set_env.sh
        cmake -B build -DCMAKE_SKIP_RPATH=TRUE >&2; cmake --build build >&2; build/client",
    );
    assert!(output.starts_with(FIRST_RESULT), "{output}");
}

#[test]
fn a_build_may_mention_kernels_but_not_launch_them() {
    if !has_tools(&["cmake", "make"]) {
        return;
    }
    let shell = shell_with_sources();
    let project = r#"
        cmake_minimum_required(VERSION 3.14)
        project(client CXX)
        include($ENV{ASCEND_HOME_PATH}/tikcpp/ascendc_kernel_cmake/ascendc.cmake)
        ascendc_library(kernels STATIC kernel.cpp)
        ascendc_compile_definitions(kernels PRIVATE FAST)
        include_directories($ENV{ASCEND_HOME_PATH}/include)
        link_directories($ENV{ASCEND_HOME_PATH}/lib64)
        add_executable(client main.cpp)
        target_link_libraries(client PRIVATE kernels nnopbase opapi)"#;
    fs::write(shell.path("CMakeLists.txt"), project).unwrap();
    let build = "source kit/set_env.sh; cmake -B build >&2 && cmake --build build >&2 && build/client";
    assert!(shell.fail(build, 0, "aclsim runs no device kernels").stdout.starts_with(FIRST_RESULT));
    fs::write(shell.path("main.cpp"), "void launch_kernel(); int main() { launch_kernel(); }").unwrap();
    shell.fail(build, 2, "launch_kernel");
}

#[test]
fn pkg_config_needs_only_its_own_variable() {
    if !has_tools(&["pkg-config"]) {
        return;
    }
    let output = shell_with_sources().succeed(
        "export PKG_CONFIG_PATH=$PWD/kit/lib64/pkgconfig
        c++ main.cpp $(pkg-config --cflags --libs 'aclsim >= 0.1') -o client; ./client",
    );
    assert!(output.starts_with(FIRST_RESULT), "{output}");
}
