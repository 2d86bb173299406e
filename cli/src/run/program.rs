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

use crate::toolkit::{Toolkit, VENDOR_LIBRARIES};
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

/// Whether the program names a folder with the vendor's libraries, which the loader would search before ours.
pub fn prefers_another_toolkit(program: &Path) -> bool {
    let has_library =
        |folder: &PathBuf| VENDOR_LIBRARIES.iter().any(|name| folder.join(format!("lib{name}.so")).exists());
    early_search_path(program).is_some_and(|folders| folders.iter().any(has_library))
}

fn early_search_path(program: &Path) -> Option<Vec<PathBuf>> {
    let path = locate(program)?.canonicalize().ok()?;
    let mut file = ElfStream::<AnyEndian, _>::open_stream(File::open(&path).ok()?).ok()?;
    let entries: Vec<_> = file.dynamic().ok()??.iter().collect();
    let find = |tag| entries.iter().find(|entry| entry.d_tag == tag).map(|entry| entry.clone().d_val());
    let offset = find(elf::abi::DT_RPATH).filter(|_| find(elf::abi::DT_RUNPATH).is_none())?;
    let (_, strings) = file.dynamic_symbol_table().ok()??;
    let origin = path.parent()?.to_string_lossy();
    let folders = String::from_utf8_lossy(strings.get_raw(offset as usize).ok()?);
    Some(env::split_paths(&folders.replace("${ORIGIN}", &origin).replace("$ORIGIN", &origin)).collect())
}

fn locate(program: &Path) -> Option<PathBuf> {
    let can_run = |path: &PathBuf| path.metadata().is_ok_and(|it| it.is_file() && it.permissions().mode() & 0o111 != 0);
    if program.components().count() > 1 {
        return Some(program.to_owned()).filter(can_run);
    }
    env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(program)).find(can_run)
}
