//! `aclsim install`: writes the toolkit out, replacing only what an earlier install wrote.

use std::collections::BTreeSet;
use std::path::{Component, Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, bail, ensure};
use object::elf::DT_FILTER;

use super::contents::{self, COMMAND};
use super::entry::{Content, Entry};
use super::libraries::Linking;
use crate::elf_file::Dynamic;

/// Lists the files that an install wrote, one a line.
const MANIFEST: &str = "share/aclsim/manifest";

/// Files that only the vendor's installers write.
const SIGNS_OF_CANN: [&str; 5] =
    ["version.cfg", "ascend_toolkit_install.info", "opp/built-in", "x86_64-linux/lib64", "aarch64-linux/lib64"];

pub fn install(folder: &Path, linking: Linking) -> Result<()> {
    let root = std::path::absolute(folder).with_context(|| format!("cannot install in {folder:?}"))?;
    ensure!(root.is_dir() || !root.exists(), "{} is not a folder", root.display());
    ensure!(
        !root.to_string_lossy().contains([':', ';']),
        "{} has a colon or a semicolon in it, which LD_LIBRARY_PATH cannot hold; choose another folder",
        root.display()
    );

    let command = env::current_exe().and_then(fs::read).context("cannot read this command's own file")?;
    let mut entries = contents::entries(linking)?;
    entries.push(Entry::executable(COMMAND, command));

    let earlier = read_manifest(&root);
    refuse_foreign_files(&root, &entries, &earlier)?;

    let current: BTreeSet<PathBuf> = entries.iter().map(|entry| entry.path.clone()).collect();
    // A header left from another version would declare functions that the library lacks.
    for stale in earlier.difference(&current).map(|path| root.join(path)).filter(|path| path.is_file()) {
        fs::remove_file(&stale).with_context(|| format!("cannot remove {}", stale.display()))?;
    }
    // The manifest goes first, so that an install which is cut short can be repeated.
    let manifest: String = current.iter().map(|path| format!("{}\n", path.display())).collect();
    Entry::file(MANIFEST, manifest.into_bytes()).write(&root)?;
    entries.iter().try_for_each(|entry| entry.write(&root))?;

    println!("Installed aclsim {}. To use it in this shell:", env!("CARGO_PKG_VERSION"));
    println!("    source {}", quoted(&root.join("set_env.sh").to_string_lossy()));
    Ok(())
}

fn read_manifest(root: &Path) -> BTreeSet<PathBuf> {
    let text = String::from_utf8(aclsim_protocol::input::read(&root.join(MANIFEST), 16).unwrap_or_default())
        .unwrap_or_default();
    let stays_inside = |path: &PathBuf| path.components().all(|part| matches!(part, Component::Normal(_)));
    text.lines().map(PathBuf::from).filter(stays_inside).collect()
}

fn refuse_foreign_files(root: &Path, entries: &[Entry], earlier: &BTreeSet<PathBuf>) -> Result<()> {
    let exists = |path: &Path| root.join(path).symlink_metadata().is_ok();
    let links_to = |path: &Path, target: &Path| fs::read_link(root.join(path)).is_ok_and(|found| found == target);
    let is_ours = |entry: &Entry| match &entry.content {
        // The manifest is not enough: the vendor's libraries may have been put here since.
        Content::Link(target) => links_to(&entry.path, target),
        Content::Library { target, .. } => {
            links_to(&entry.path, target.as_ref())
                || Dynamic::of(&root.join(&entry.path)).texts(DT_FILTER).eq([*target])
        }
        // `cargo install --root` puts the command there.
        Content::File { .. } => earlier.contains(&entry.path) || entry.path == Path::new(COMMAND),
    };
    let in_the_way = entries.iter().filter(|entry| !is_ours(entry)).map(|entry| entry.path.as_path());
    if let Some(path) = in_the_way.chain(SIGNS_OF_CANN.map(Path::new)).find(|path| exists(path)) {
        bail!(
            "{} has {}, which aclsim did not put there and which may belong to a real CANN toolkit. \
             Nothing was written; install in another folder",
            root.display(),
            path.display()
        );
    }
    Ok(())
}

fn quoted(word: &str) -> String {
    if word.chars().all(|character| character.is_alphanumeric() || "/._-+".contains(character)) {
        return word.to_owned();
    }
    format!("'{}'", word.replace('\'', r"'\''"))
}
