//! Step 4: the folder's aclnn entry points, and which of them is the primary one.

use std::sync::Arc;

use anyhow::Result;

use super::entry_point::{EntryPoint, FIRST_PHASE};
use super::facts::Facts;
use super::launch::Host;
use super::notes::Notes;
use super::registration::Registration;
use super::union::union;
use crate::cpp::ast::Function;
use crate::cpp::source::{SourceFile, file_name, read_text};
use crate::eval::World;
use crate::model::Aclnn;
use crate::platform::AICPU;
use crate::repository::cpp_files;

pub struct Api {
    pub files: Vec<Arc<SourceFile>>,
    /// The `GetWorkspaceSize` functions, by file name and line.
    pub entries: Vec<Arc<Function>>,
    /// Whether the build generates the API from the registration.
    pub is_generated: bool,
    primary: Option<EntryPoint>,
    others: Vec<EntryPoint>,
}

impl Api {
    pub fn read(host: &Host, shares_folder: bool) -> Result<Self> {
        let world = host.world;
        let sources = ["op_host", "op_api"].into_iter().flat_map(|part| cpp_files(&world.folder.join(part)));
        let is_api = |name: &str| name.starts_with("aclnn_") && name.ends_with(".cpp");
        let mut paths: Vec<_> = sources.filter(|path| is_api(file_name(path))).collect();
        paths.sort_by(|a, b| file_name(a).cmp(file_name(b)));
        let (mut files, mut others) = (Vec::new(), Vec::new());
        for path in &paths {
            let is_entry = |function: &&Arc<Function>| {
                function.body.is_some() && function.name.starts_with("aclnn") && function.name.ends_with(FIRST_PHASE)
            };
            let mut found: Vec<Arc<Function>> =
                world.repository.unit(path)?.functions.values().flatten().filter(is_entry).cloned().collect();
            found.sort_by_key(|function| (function.site.first, function.name.clone()));
            let mut found: Vec<EntryPoint> =
                found.iter().map(|own| EntryPoint::follow(host, own)).collect::<Result<_>>()?;
            found.retain(|entry| !shares_folder || entry.reaches_operator || entry.is_named(&world.op_type));
            if !shares_folder || !found.is_empty() {
                files.push(world.repository.source(path)?);
            }
            others.extend(found);
        }
        let entries: Vec<Arc<Function>> = others.iter().map(|entry| entry.function.clone()).collect();
        let primary = choose_primary(world, &others).map(|at| others.remove(at));
        others.retain(|other| primary.as_ref().is_none_or(|primary| primary.function.name != other.function.name));
        let is_generated = build_generates_api(world, entries.is_empty())?;
        Ok(Self { files, entries, is_generated, primary, others })
    }

    pub fn all(&self) -> impl Iterator<Item = &EntryPoint> {
        self.primary.iter().chain(&self.others)
    }

    /// What the entry points accept between them, over the registration's names.
    pub fn facts_about_slots(&self, world: &World) -> Facts {
        let Some(primary) = &self.primary else { return Facts::default() };
        let others = self.others.iter().filter(|other| other.reaches_operator);
        let others: Vec<Facts> = others.map(|other| other.facts_about_slots(world)).collect();
        union(primary.facts_about_slots(world), &others, world)
    }

    pub fn primary(&self) -> Option<&EntryPoint> {
        self.primary.as_ref()
    }

    pub fn describe(&self, registration: &Registration, notes: &mut Notes) -> Option<Aclnn> {
        let Some(primary) = &self.primary else {
            if self.is_generated {
                notes.leave_open(
                    "aclnn",
                    "the build generates the aclnn API, so there is no signature to read",
                    &registration.site,
                );
            } else if !self.entries.is_empty() {
                notes.leave_open(
                    "aclnn",
                    "no aclnn function of the folder is named after the operator or seen to launch it",
                    &registration.site,
                );
            }
            return None;
        };
        Some(primary.describe("aclnn", registration, notes))
    }

    pub fn describe_others(&self, registration: &Registration, notes: &mut Notes) -> Vec<Aclnn> {
        let describe =
            |(at, other): (usize, &EntryPoint)| other.describe(&format!("other_aclnn[{at}]"), registration, notes);
        self.others.iter().enumerate().map(describe).collect()
    }
}

fn choose_primary(world: &World, entries: &[EntryPoint]) -> Option<usize> {
    let own_file = format!("aclnn_{}.cpp", world.op_name);
    let in_own_file = || {
        let own = entries.iter().enumerate().filter(|(_, entry)| file_name(&entry.function.site.file.path) == own_file);
        let best =
            own.min_by_key(|(_, entry)| (!entry.is_named(world.op_name), entry.function.name.contains("Inplace")));
        best.map(|(at, _)| at)
    };
    let by_name = entries.iter().position(|entry| entry.is_named(&world.op_type)).or_else(in_own_file);
    by_name.or_else(|| entries.iter().position(|entry| entry.reaches_operator))
}

/// The vendor's repositories say so in CMake. A custom-operator project's build does it unless it is told otherwise.
fn build_generates_api(world: &World, has_no_source: bool) -> Result<bool> {
    let mut code = String::new();
    for path in ["op_host/CMakeLists.txt", "CMakeLists.txt"].map(|name| world.folder.join(name)) {
        let text = if path.exists() { read_text(&path)? } else { String::new() };
        code.extend(text.lines().filter_map(|line| line.split('#').next()).flat_map(|line| [line, " "]));
    }
    let words: Vec<&str> = code.split([' ', '\t', '(', ')']).filter(|word| !word.is_empty()).collect();
    if words.windows(2).any(|pair| pair == ["ACLNNTYPE", "aclnn"]) {
        return Ok(true);
    }
    let forbids =
        |word: &&str| ["aclnn_exclude", "aclnn_inner", "aclnnExc", "aclnnInner"].iter().any(|end| word.ends_with(end));
    Ok(has_no_source && world.soc != AICPU && !words.iter().any(forbids))
}
