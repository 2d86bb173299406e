//! Citations, warnings and what stays unresolved.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::cpp::source::{Site, file_name};
use crate::model::Unresolved;
use crate::repository::shared_depth;

pub struct Notes {
    folder: PathBuf,
    /// Each cited file with the name that it is cited by.
    cited: Vec<(PathBuf, String)>,
    pub unresolved: Vec<Unresolved>,
    pub warnings: Vec<String>,
}

impl Notes {
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.to_owned(), cited: Vec::new(), unresolved: Vec::new(), warnings: Vec::new() }
    }

    /// `file:line`. A file goes by its name, unless another cited file has the same one.
    pub fn cite(&mut self, site: &Site) -> String {
        let path = &site.file.path;
        let name =
            self.cited.iter().find(|(known, _)| known == path).map(|(_, name)| name.clone()).unwrap_or_else(|| {
                let taken = self.cited.iter().any(|(_, name)| name == file_name(path));
                let name = if taken { self.relative(path) } else { file_name(path).to_owned() };
                self.cited.push((path.clone(), name.clone()));
                name
            });
        if site.first == site.last {
            format!("{name}:{}", site.first)
        } else {
            format!("{name}:{}-{}", site.first, site.last)
        }
    }

    /// The path from the operator's folder.
    pub fn relative(&self, path: &Path) -> String {
        let shared = shared_depth(path, &self.folder);
        let down: PathBuf = path.components().skip(shared).collect();
        "../".repeat(self.folder.components().count() - shared) + &down.to_string_lossy()
    }

    pub fn files(&self) -> BTreeMap<String, String> {
        self.cited.iter().map(|(path, name)| (name.clone(), self.relative(path))).collect()
    }

    pub fn leave_open(&mut self, field: impl Into<String>, reason: impl Into<String>, site: &Site) {
        let source = self.cite(site);
        self.unresolved.push(Unresolved { field: field.into(), reason: reason.into(), source });
    }
}
