//! The library's modules depend on each other in one direction only, as docs/architecture.md draws it.

use std::fs;
use std::path::{Path, PathBuf};

const LAYERS: &[(&str, &[&str])] = &[
    ("protocol", &[]),
    ("base", &["protocol"]),
    ("kernels", &["base"]),
    ("validate", &["base"]),
    ("runtime", &["base"]),
    ("sanitizer", &["base", "protocol"]),
    ("boundary", &["base", "protocol", "runtime", "sanitizer"]),
    ("api", &["base", "protocol", "runtime", "boundary"]),
    ("ops", &["base", "boundary", "kernels", "validate"]),
];

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries.flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] }).collect()
}

#[test]
fn each_layer_uses_only_those_below_it() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    for path in sources(&root).into_iter().filter(|path| path.parent() != Some(&root)) {
        let folder = path.strip_prefix(&root).unwrap().iter().next().unwrap();
        let (layer, allowed) = LAYERS.iter().find(|(layer, _)| folder == *layer).expect("each folder is a layer");
        for mention in fs::read_to_string(&path).unwrap().split("crate::").skip(1) {
            let used = mention.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap();
            assert!(used == *layer || allowed.contains(&used), "{} uses crate::{used}", path.display());
        }
    }
}
