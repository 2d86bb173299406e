//! The library's modules depend on each other in one direction only, as docs/architecture.md draws it.

use std::fs;

use walkdir::WalkDir;

use crate::support::root;

const LAYERS: &[(&str, &[&str])] = &[
    ("base", &[]),
    ("os", &[]),
    ("kernels", &["base", "os"]),
    ("validate", &["base"]),
    ("runtime", &["base", "os"]),
    ("sanitizer", &["base", "os"]),
    ("boundary", &["base", "os", "kernels", "runtime", "sanitizer"]),
    ("api", &["base", "os", "runtime", "boundary", "ops"]),
    ("drivers", &["base", "kernels", "validate"]),
    ("ops", &["base", "drivers", "kernels", "validate"]),
];

#[test]
fn each_layer_uses_only_those_below_it() {
    let root = root().join("src");
    let in_folders = WalkDir::new(&root).min_depth(2).into_iter().map(|entry| entry.unwrap().into_path());
    for path in in_folders.filter(|path| path.is_file()) {
        let folder = path.strip_prefix(&root).unwrap().iter().next().unwrap();
        let (layer, allowed) = LAYERS.iter().find(|(layer, _)| folder == *layer).expect("each folder is a layer");
        for mention in fs::read_to_string(&path).unwrap().split("crate::").skip(1) {
            let used = mention.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
            assert!(used == *layer || allowed.contains(&used), "{} uses crate::{used}", path.display());
        }
    }
}

#[test]
fn memory_knows_nothing_of_the_queues_that_use_it() {
    for entry in WalkDir::new(root().join("src/runtime/memory")) {
        let path = entry.unwrap().into_path();
        let text = fs::read_to_string(&path).unwrap_or_default();
        for name in ["queue::", "callbacks::", ".scheduler", ".enqueue"] {
            assert!(!text.contains(name), "{} uses {name}", path.display());
        }
    }
}
