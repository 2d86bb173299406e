//! Which shared objects make up the library under test.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

/// In the order in which they depend on each other.
const RUNTIME: [&str; 3] = ["libacl_rt.so", "libascendcl.so", "libnnopbase.so"];
/// Where the libraries lie below the folders that people call their toolkit.
const SUBFOLDERS: [&str; 5] = ["", "lib64", "latest/lib64", "ascend-toolkit/latest/lib64", "cann/lib64"];

fn has_operators(name: &str) -> bool {
    name.starts_with("libopapi") && name.ends_with(".so")
}

fn vendor_files(folder: &Path) -> Vec<PathBuf> {
    let names =
        fs::read_dir(folder).into_iter().flatten().flatten().filter_map(|entry| entry.file_name().into_string().ok());
    let mut operators: Vec<String> = names.filter(|name| has_operators(name)).collect();
    operators.sort();
    let names = RUNTIME.into_iter().chain(operators.iter().map(String::as_str));
    names.map(|name| folder.join(name)).filter(|file| file.is_file()).collect()
}

/// The files to look for a symbol in, in order. They all lie in one folder.
pub fn files(given: &Path) -> Result<Vec<PathBuf>> {
    let path = std::path::absolute(given).and_then(|path| path.metadata().map(|_| path));
    let path = path.with_context(|| format!("cannot open --library {}", given.display()))?;
    if path.is_dir() {
        let found = SUBFOLDERS.iter().map(|folder| vendor_files(&path.join(folder))).find(|files| !files.is_empty());
        return found.with_context(|| {
            format!("--library {} has no libascendcl.so or libopapi*.so, in itself or in lib64/", given.display())
        });
    }
    let mut neighbours = vendor_files(path.parent().unwrap_or(&path));
    // Somebody's own library may borrow the runtime beside it, but must not pass on a neighbour's operators.
    if !neighbours.contains(&path) {
        neighbours.retain(|file| RUNTIME.iter().any(|name| file.ends_with(name)));
    }
    neighbours.retain(|file| *file != path);
    neighbours.insert(0, path);
    Ok(neighbours)
}
