//! What has to be known or done about the user's program before it starts.

use std::env;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use elf::ElfStream;
use elf::endian::AnyEndian;

use crate::toolkit::Toolkit;
use aclsim_protocol::text::Printable;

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

/// Whether the loader would search folders named in the program before those of `LD_LIBRARY_PATH`.
pub fn has_rpath(program: &Path) -> bool {
    let tags = || {
        let mut file = ElfStream::<AnyEndian, _>::open_stream(File::open(locate(program)?).ok()?).ok()?;
        Some(file.dynamic().ok()??.iter().map(|entry| entry.d_tag).collect::<Vec<_>>())
    };
    tags().is_some_and(|tags| tags.contains(&elf::abi::DT_RPATH) && !tags.contains(&elf::abi::DT_RUNPATH))
}

fn locate(program: &Path) -> Option<PathBuf> {
    let can_run = |path: &PathBuf| path.metadata().is_ok_and(|it| it.is_file() && it.permissions().mode() & 0o111 != 0);
    if program.components().count() > 1 {
        return Some(program.to_owned()).filter(can_run);
    }
    env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(program)).find(can_run)
}
