//! Compiles C and C++ programs, runs them against the library that Cargo has just built, and reads their reports.
//!
//! ```ignore
//! let run = Program::compile("examples/missing_sync.c").command().env("ACLSIM_SOC", "Ascend950").run();
//! assert_eq!(run.findings()[0].kind, Kind::MissingSync, "{run}");
//! ```

// Each test binary uses a part of this module.
#![allow(dead_code, unused_imports)]

mod compile;
mod run;

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs, io, iter};

pub use compile::{Language, Mode, Program};
pub use run::{Invocation, Run};

const LIBRARY_NAMES: [&str; 8] =
    ["aclsim", "ascendcl", "acl_rt", "nnopbase", "opapi", "opapi_nn", "opapi_math", "acl_op_compiler"];

/// The repository.
pub fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

/// The files directly in a folder of the repository, in order, as paths from its root.
pub fn files_in(folder: impl AsRef<Path>) -> Vec<PathBuf> {
    let folder = folder.as_ref();
    let entries = fs::read_dir(root().join(folder)).unwrap_or_else(|error| panic!("{folder:?}: {error}"));
    let files = entries.map(Result::unwrap).filter(|entry| entry.path().is_file());
    let mut paths: Vec<_> = files.map(|entry| folder.join(entry.file_name())).collect();
    paths.sort();
    paths
}

/// A folder with the library under its own name and the vendor's, as in an installed toolkit.
pub fn library_folder() -> &'static Path {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
        // The copy beside the test binary is fresh; Cargo refreshes the one a level up only on `cargo build`.
        let folder = env::current_exe().unwrap().with_file_name("lib64");
        fs::create_dir_all(&folder).unwrap();
        for name in LIBRARY_NAMES {
            match symlink("../libaclsim.so", folder.join(format!("lib{name}.so"))) {
                Err(error) if error.kind() != io::ErrorKind::AlreadyExists => panic!("{folder:?}: {error}"),
                _ => {}
            }
        }
        folder
    });
    &FOLDER
}

pub fn library() -> PathBuf {
    library_folder().join("libaclsim.so")
}

/// The names of the symbols that the library exports.
pub fn exported_symbols() -> BTreeSet<String> {
    let listing = output_of(Command::new("nm").args(["--dynamic", "--defined-only"]).arg(library()));
    listing.lines().filter_map(|line| line.split_whitespace().last()).map(str::to_owned).collect()
}

/// What a tool prints; it must succeed.
pub fn output_of(command: &mut Command) -> String {
    // Not the command's own debug form, which would put the whole environment in the log.
    let words: Vec<_> = iter::once(command.get_program()).chain(command.get_args()).map(OsStr::to_owned).collect();
    let output = command.output().unwrap_or_else(|error| panic!("{words:?}: {error}"));
    assert!(output.status.success(), "{words:?}\n{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8_lossy(&output.stdout).into_owned()
}

/// A folder under `target` that is removed when dropped.
pub fn scratch() -> tempfile::TempDir {
    tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap()
}
