//! Step 3: finds the functions registered for shape inference, dtype inference and tiling, and runs them.

use std::path::{Path, PathBuf};

use anyhow::Result;

use super::registration::Registration;
use crate::cpp::ast::{self, Expr};
use crate::cpp::macro_names::registers_tiling_class;
use crate::cpp::source::{Site, file_name};
use crate::eval::{Machine, Outcome, Phase, World};
use crate::platform::name_matches_architecture;
use crate::repository::{cpp_files, files_in};
use crate::symbolic::Term;

pub struct Run {
    /// Where the function is registered.
    pub site: Site,
    pub outcome: Outcome,
}

pub fn run(world: &World, registration: &Registration, phase: Phase, assumed: &Term) -> Result<Option<Run>> {
    let method = match phase {
        Phase::Shapes => "InferShape",
        Phase::Dtypes => "InferDataType",
        _ => "Tiling",
    };
    let Some((callback, site)) = find(world, registration, method)? else { return Ok(None) };
    let mut classes = Vec::new();
    if phase == Phase::Tiling {
        // Classes are registered beside the function that dispatches to them, or in the operator's folder.
        let mut files = own_files(world, &registration.site.file.path);
        if !site.file.path.starts_with(world.folder) {
            let elsewhere = world.repository.files_registering(&world.op_type, world.folder);
            files.extend(elsewhere.into_iter().filter(|path| !path.starts_with(world.folder)));
        }
        for path in files.iter().filter(|path| suits(world, path) != Some(false)) {
            classes.extend(
                registrations_in(world, path, "TILING_TEMPLATE")?
                    .into_iter()
                    .filter(|found| registers_tiling_class(&found.name)),
            );
        }
    }
    let outcome = Machine::new(world, phase, &site).assuming(assumed).run_callback(&callback, classes)?;
    Ok(Some(Run { site, outcome }))
}

fn find(world: &World, registration: &Registration, method: &str) -> Result<Option<(Expr, Site)>> {
    let definition = &registration.site.file.path;
    let setter = format!("Set{method}");
    if let Some((_, callback, site)) = registration.callbacks.iter().rfind(|(name, ..)| **name == setter) {
        return Ok(Some((callback.clone(), site.clone())));
    }
    let mut nearby = own_files(world, definition);
    for header in world.repository.included(definition)?.iter() {
        nearby.extend(files_in(header.parent().unwrap_or(header), |name| name.ends_with("_infershape.cpp"))?);
    }
    let elsewhere = std::iter::once_with(|| world.repository.files_registering(&world.op_type, world.folder)).flatten();
    // Shape inference in a folder named for one architecture serves all of them; tiling does not.
    for path in
        nearby.into_iter().chain(elsewhere).filter(|path| method != "Tiling" || suits(world, path) != Some(false))
    {
        for found in registrations_in(world, &path, "IMPL_OP")? {
            if let Some(callback) = found.argument_of(method) {
                return Ok(Some((callback.clone(), found.site.clone())));
            }
        }
    }
    Ok(None)
}

/// The host's source files, with the registration's, `{op}_infershape.cpp` and those for the SoC's architecture first.
fn own_files(world: &World, definition: &Path) -> Vec<PathBuf> {
    let usual = format!("{}_infershape.cpp", world.op_name);
    let mut files: Vec<PathBuf> = match definition.parent() == Some(world.folder) {
        true => cpp_files(world.folder).collect(),
        false => ["op_host", "op_graph"].iter().flat_map(|part| cpp_files(&world.folder.join(part))).collect(),
    };
    files.sort_by_key(|path| {
        (
            path != definition,
            file_name(path) != usual,
            suits(world, path) != Some(true),
            suits(world, path) == Some(false),
        )
    });
    files
}

fn suits(world: &World, path: &Path) -> Option<bool> {
    path.iter().rev().take(3).find_map(|part| name_matches_architecture(&part.to_string_lossy(), &world.soc))
}

/// The registrations of this operator's type in a file that mentions `marker`.
fn registrations_in(world: &World, path: &Path, marker: &str) -> Result<Vec<ast::Registration>> {
    let text = &world.repository.source(path)?.text;
    let mentions = |word: &str| memchr::memmem::find(text.as_bytes(), word.as_bytes()).is_some();
    // A macro of the repository's own may stand for the registration, so a file that infers is always parsed.
    if !mentions(&world.op_type) || !(mentions(marker) || (marker == "IMPL_OP" && file_name(path).contains("infer"))) {
        return Ok(Vec::new());
    }
    let unit = world.repository.unit(path)?;
    Ok(unit.registrations.iter().filter(|found| found.op_type() == Some(&world.op_type)).cloned().collect())
}
