//! Finds what a name refers to, across includes and the source files behind them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use anyhow::{Error, Result};

use super::world::World;
use crate::cpp::TOOLKIT;
use crate::cpp::ast::{Class, Function, Global, Name, Symbol, Type, Unit};
use crate::cpp::source::{SourceFile, file_name};
use crate::platform::name_matches_architecture;
use crate::repository::cpp_files;

type Files<'f> = &'f [Arc<SourceFile>];

pub struct Scope<'a> {
    world: &'a World<'a>,
    views: HashMap<*const SourceFile, Rc<Vec<Arc<Unit>>>>,
    functions: HashMap<(*const SourceFile, Symbol), Rc<Vec<Arc<Function>>>>,
    classes: HashMap<Symbol, Arc<Class>>,
    listings: HashMap<PathBuf, Vec<PathBuf>>,
    /// The first file that could not be read or parsed.
    pub error: Option<Error>,
}

impl<'a> Scope<'a> {
    pub fn new(world: &'a World<'a>) -> Self {
        Self {
            world,
            views: HashMap::new(),
            functions: HashMap::new(),
            classes: HashMap::new(),
            listings: HashMap::new(),
            error: None,
        }
    }

    fn or_report<T: Default>(&mut self, result: Result<T>) -> T {
        result.unwrap_or_else(|error| {
            self.error.get_or_insert(error);
            T::default()
        })
    }

    /// A file's declarations, then those of everything that it includes.
    fn view(&mut self, file: &Arc<SourceFile>) -> Rc<Vec<Arc<Unit>>> {
        if let Some(view) = self.views.get(&Arc::as_ptr(file)) {
            return view.clone();
        }
        let repository = self.world.repository;
        let load = || {
            std::iter::once(&file.path)
                .chain(&*repository.included(&file.path)?)
                .map(|path| repository.unit(path))
                .collect()
        };
        let view = Rc::new(if file.is_builtin() { vec![TOOLKIT.clone()] } else { self.or_report(load()) });
        self.views.insert(Arc::as_ptr(file), view.clone());
        view
    }

    fn first<T>(&mut self, files: Files, pick: impl Fn(&Unit) -> Option<T>) -> Option<T> {
        files.iter().find_map(|file| self.view(file).iter().find_map(|unit| pick(unit)))
    }

    /// `around` are the namespaces and classes of the code that uses the name.
    pub fn global(&mut self, files: Files, name: &Name, around: &[Symbol]) -> Option<Arc<Global>> {
        let mut found: Vec<Arc<Global>> = Vec::new();
        for file in files {
            found.extend(self.view(file).iter().filter_map(|unit| unit.globals.get(&name.name)).flatten().cloned());
        }
        found.retain(|global| name.scope.as_ref().is_none_or(|scope| global.scopes.contains(scope)));
        let foreign =
            |global: &Arc<Global>| global.scopes.iter().any(|scope| !scope.is_empty() && !around.contains(scope));
        let elsewhere = |global: &Arc<Global>| !Arc::ptr_eq(&global.site.file, &files[0]);
        let best = found
            .into_iter()
            .min_by_key(|global| (foreign(global) && elsewhere(global), elsewhere(global), foreign(global)));
        best.or_else(|| TOOLKIT.globals.get(&name.name)?.first().cloned())
    }

    pub fn class(&mut self, files: Files, name: &Symbol) -> Option<Arc<Class>> {
        if let Some(class) = self.classes.get(name) {
            return Some(class.clone());
        }
        let class = self.first(files, |unit| unit.classes.get(name).cloned());
        let class = class.or_else(|| TOOLKIT.classes.get(name).cloned())?;
        self.classes.insert(name.clone(), class.clone());
        Some(class)
    }

    pub fn alias(&mut self, files: Files, name: &Symbol) -> Option<Type> {
        self.first(files, |unit| unit.aliases.get(name).cloned())
    }

    /// A class and all its bases, the most derived first.
    pub fn lineage(&mut self, files: Files, name: &Symbol) -> Vec<Arc<Class>> {
        let mut lineage: Vec<Arc<Class>> = self.class(files, name).into_iter().collect();
        let mut at = 0;
        while let Some(class) = lineage.get(at).cloned() {
            for base in &class.bases {
                let found = self.class(&[std::slice::from_ref(&class.file), files].concat(), base);
                lineage.extend(found.filter(|found| !lineage.iter().any(|seen| seen.name == found.name)));
            }
            at += 1;
        }
        lineage
    }

    /// Every declaration of `name` that `file` sees, and the definitions behind its prototypes.
    pub fn functions(&mut self, file: &Arc<SourceFile>, name: &Symbol) -> Rc<Vec<Arc<Function>>> {
        let key = (Arc::as_ptr(file), name.clone());
        if let Some(found) = self.functions.get(&key) {
            return found.clone();
        }
        let mut found: Vec<Arc<Function>> =
            self.view(file).iter().filter_map(|unit| unit.functions.get(name)).flatten().cloned().collect();
        for prototype in found.clone() {
            let defines = |other: &Arc<Function>| {
                let types =
                    |function: &Function| function.params.iter().map(|param| param.ty.name.clone()).collect::<Vec<_>>();
                other.body.is_some()
                    && (other.owner == prototype.owner || prototype.owner.is_none())
                    && types(other) == types(&prototype)
            };
            if found.iter().any(defines) {
                continue;
            }
            for path in self.files_behind(&prototype.site.file.path) {
                let definitions = self.definitions_in(&path, name);
                found.extend(
                    self.or_report(definitions)
                        .into_iter()
                        .filter(|other| other.owner == prototype.owner || defines(other)),
                );
                if found.iter().any(defines) {
                    break;
                }
            }
        }
        let found = Rc::new(found);
        self.functions.insert(key, found.clone());
        found
    }

    fn definitions_in(&self, path: &Path, name: &Symbol) -> Result<Vec<Arc<Function>>> {
        let repository = self.world.repository;
        if memchr::memmem::find(repository.source(path)?.text.as_bytes(), name.as_bytes()).is_none() {
            return Ok(Vec::new());
        }
        let unit = repository.unit(path)?;
        Ok(unit.functions.get(name).into_iter().flatten().filter(|function| function.body.is_some()).cloned().collect())
    }

    /// The source files that may define what a header declares, the likeliest first.
    fn files_behind(&mut self, header: &Path) -> Vec<PathBuf> {
        let world = self.world;
        let mut files: Vec<PathBuf> =
            Some(header.with_extension("cpp")).filter(|twin| twin.is_file()).into_iter().collect();
        for folder in header.parent().into_iter().chain([world.folder]) {
            let list = || {
                let for_this_soc = |path: &PathBuf| {
                    let inside = path.strip_prefix(folder).unwrap_or(path).to_string_lossy().into_owned();
                    !inside.contains("op_kernel") && name_matches_architecture(&inside, &world.soc) != Some(false)
                };
                cpp_files(folder)
                    .filter(|path| path.extension().is_some_and(|end| end != "h"))
                    .filter(for_this_soc)
                    .collect()
            };
            files.extend(self.listings.entry(folder.to_owned()).or_insert_with(list).iter().cloned());
        }
        let twins = world.repository.files_named(file_name(&header.with_extension("cpp")));
        files.extend(
            twins.iter().filter(|twin| twins.len() == 1 && !twin.iter().any(|part| part == "op_kernel")).cloned(),
        );
        files
    }
}
