//! Reads a model, with what it may say about its entry points beyond their rules.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use aclsim_analyzer::model::{Aclnn, MODEL_FILE, Model};
use anyhow::{Context, Result, bail};
use serde::Deserialize;

#[derive(Deserialize)]
pub struct EntryPoint {
    /// The status of a call that fails the check at a `file:line`.
    #[serde(default)]
    pub statuses: BTreeMap<String, i32>,
    /// The checks for which there is no rule; `None` if the model does not say.
    pub unmodelled: Option<Vec<String>>,
    #[serde(flatten)]
    pub aclnn: Aclnn,
}

#[derive(Deserialize)]
struct EntryPoints {
    aclnn: Option<EntryPoint>,
    #[serde(default)]
    other_aclnn: Vec<EntryPoint>,
}

/// The model and its entry points, of which the primary one, if any, is first.
pub fn read(given: &Path) -> Result<(Model, Vec<EntryPoint>)> {
    let inside = [given.join(MODEL_FILE), given.join("tests/whitebox").join(MODEL_FILE)];
    let path = inside.iter().find(|path| path.is_file()).map_or(given, PathBuf::as_path);
    if path.is_dir() {
        bail!("MODEL {} has no {MODEL_FILE}; run `aclsim analyze` on it first", given.display());
    }
    let text = fs::read_to_string(path).with_context(|| format!("cannot read MODEL {}", path.display()))?;
    let (text, is_no_model) =
        (text.trim_start_matches('\u{feff}'), || format!("{} is not an operator model", path.display()));
    let model = serde_json::from_str(text).with_context(is_no_model)?;
    let EntryPoints { aclnn, other_aclnn } = serde_json::from_str(text).with_context(is_no_model)?;
    Ok((model, aclnn.into_iter().chain(other_aclnn).collect()))
}
