//! Builds the shared libraries and lists the headers, so that the command carries a whole toolkit inside it.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use walkdir::WalkDir;

const LIBRARIES: [&str; 2] = ["libaclsim.so", "libaclsim_adapter.so"];
const FRAME_POINTERS: &str = "-Cforce-frame-pointers=yes";

fn main() {
    let out = PathBuf::from(variable("OUT_DIR"));
    let root = PathBuf::from(variable("CARGO_MANIFEST_DIR")).join("..");
    for input in
        ["src", "crates/adapter", "crates/protocol", "include", "build.rs", "build", "Cargo.toml", "Cargo.lock"]
    {
        println!("cargo::rerun-if-changed=../{input}");
    }

    // Clippy makes no program, and its build scripts have an `OUT_DIR` of their own.
    if env::var("RUSTC_WORKSPACE_WRAPPER").is_ok_and(|wrapper| wrapper.ends_with("clippy-driver")) {
        LIBRARIES.iter().for_each(|name| fs::write(out.join(name), []).expect("OUT_DIR is writable"));
    } else {
        let built = build_libraries(&root, &out);
        LIBRARIES.iter().for_each(|name| _ = fs::copy(built.join(name), out.join(name)).expect("it was just built"));
    }
    fs::write(out.join("headers.rs"), header_table(&root.join("include"))).expect("OUT_DIR is writable");
}

fn variable(name: &str) -> String {
    env::var(name).unwrap_or_else(|error| panic!("{name}: {error}"))
}

/// Always optimised and with frame pointers, whatever the command's own profile and flags are.
fn build_libraries(root: &Path, out: &Path) -> PathBuf {
    // Cargo tags its target folder. One build there serves the command's debug and release profiles.
    let folder = out.ancestors().take(6).find(|folder| folder.join("CACHEDIR.TAG").exists()).unwrap_or(out);
    let folder = folder.join("embedded");
    let target = variable("TARGET");
    let flags = variable("CARGO_ENCODED_RUSTFLAGS");
    let flags: Vec<&str> = flags.split('\x1f').filter(|flag| !flag.is_empty()).chain([FRAME_POINTERS]).collect();

    let status = Command::new(variable("CARGO"))
        .args(["build", "--locked", "--release", "--lib", "--target", &target])
        .args(["--package", "aclsim", "--package", "aclsim-adapter"])
        .current_dir(root)
        // The outer Cargo holds the lock on its own folders.
        .env("CARGO_TARGET_DIR", &folder)
        .env("CARGO_BUILD_BUILD_DIR", &folder)
        .env("CARGO_ENCODED_RUSTFLAGS", flags.join("\x1f"))
        .status()
        .expect("Cargo can be started");
    assert!(status.success(), "the library did not build");
    folder.join(target).join("release")
}

/// A Rust expression: each file's path under `include/`, with its contents.
fn header_table(include: &Path) -> String {
    let files = WalkDir::new(include).sort_by_file_name().into_iter().map(|entry| entry.expect("include/ is readable"));
    let rows = files.filter(|entry| entry.file_type().is_file()).map(|entry| {
        let name = entry.path().strip_prefix(include).expect("it was found there");
        format!("({name:?}, include_str!({:?})),\n", entry.path())
    });
    format!("&[\n{}]", rows.collect::<String>())
}
