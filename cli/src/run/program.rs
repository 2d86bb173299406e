//! What has to be known or done about the user's program before it starts.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;

use aclsim_protocol::text::Printable;
use anyhow::{Context, Result, ensure};
use object::elf::{DT_RPATH, DT_RUNPATH};

use crate::elf_file::Dynamic;
use crate::executable::locate;
use crate::toolkit::{Toolkit, VENDOR_LIBRARIES};

const LARGEST_SOURCE_MEBIBYTES: u64 = 64;

/// Compiles a C or C++ source file into `folder`. Anything else is already a program.
pub fn build_if_source(program: &Path, toolkit: &Toolkit, folder: &Path) -> Result<PathBuf> {
    let (compiler, flags) = match program.extension().and_then(OsStr::to_str) {
        Some("c") => (words("CC", "cc"), words("CFLAGS", "")),
        Some("cpp" | "cc" | "cxx") => (words("CXX", "c++"), words("CXXFLAGS", "")),
        _ => return Ok(program.to_owned()),
    };
    let name = Printable(program.display());
    let metadata = program.metadata().with_context(|| format!("there is no file {name}"))?;
    ensure!(
        metadata.is_file() && metadata.len() <= LARGEST_SOURCE_MEBIBYTES << 20,
        "{name} must be a regular file within the limit of {LARGEST_SOURCE_MEBIBYTES} MiB"
    );
    let executable = folder.join(program.with_extension("out").file_name().unwrap_or_default());

    let mut command = Command::new(&compiler[0]);
    command.args(&compiler[1..]).args(["-g", "-pthread"]).args(flags);
    // Findings then name the file as the user did.
    if let Ok(here) = env::current_dir()
        && here.parent().is_some()
    {
        command.arg(OsString::from_iter(["-fdebug-prefix-map=".as_ref(), here.as_os_str(), "=".as_ref()]));
    }
    for folder in toolkit.include_folders() {
        command.arg("-I").arg(folder);
    }
    command.arg(program).arg(toolkit.library()).args(words("LDFLAGS", "")).args(["-lm", "-ldl", "-o"]).arg(&executable);
    let status = command.status().with_context(|| format!("cannot start the compiler {}", Printable(&compiler[0])))?;
    ensure!(status.success(), "{name} did not compile");
    Ok(executable)
}

fn words(variable: &str, default: &str) -> Vec<String> {
    let value = env::var(variable).ok().filter(|value| !value.trim().is_empty());
    value.as_deref().unwrap_or(default).split_whitespace().map(str::to_owned).collect()
}

/// Whether the program names a folder with the vendor's libraries, which the loader would search before ours.
pub fn prefers_another_toolkit(program: &Path) -> bool {
    let has_library = |folder: &PathBuf| VENDOR_LIBRARIES.iter().any(|library| folder.join(library.name).exists());
    let dynamic = locate(program).map(|path| Dynamic::of(&path)).unwrap_or_default();
    dynamic.texts(DT_RUNPATH).next().is_none() && dynamic.folders(DT_RPATH).iter().any(has_library)
}
