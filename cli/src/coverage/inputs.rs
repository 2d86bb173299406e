//! Finds the files to read, and hands each to the reader for its kind.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{env, iter};

use aclsim_protocol::input;
use anyhow::{Context, Result, bail, ensure};
use object::elf::{DT_NEEDED, DT_RPATH, DT_RUNPATH, DT_SONAME};
use walkdir::{DirEntry, WalkDir};

use super::macros::Macros;
use super::survey::{Survey, Unread};
use super::{binary, c_source, python};
use crate::elf_file::Dynamic;
use crate::{executable, toolkit};

const LARGEST_SOURCE_MEBIBYTES: u64 = 64;
const C_EXTENSIONS: [&str; 16] =
    ["c", "cc", "cpp", "cxx", "c++", "h", "hh", "hpp", "hxx", "inc", "inl", "ipp", "tpp", "cu", "cce", "asc"];
const PYTHON_EXTENSIONS: [&str; 2] = ["py", "pyx"];

#[derive(Clone, Copy, PartialEq)]
enum FileKind {
    Binary,
    C,
    Python,
}

struct Reader<'a, 'b> {
    survey: &'a mut Survey<'b>,
    macros: Macros,
    /// Canonical, since a library has several names.
    seen: HashSet<PathBuf>,
}

pub fn read_all(paths: &[PathBuf], survey: &mut Survey) -> Result<()> {
    let mut reader = Reader { survey, macros: Macros::new(), seen: HashSet::new() };
    for path in paths {
        let path = &if path.exists() { path.clone() } else { executable::locate(path).unwrap_or_else(|| path.clone()) };
        let outcome = if path.is_dir() { reader.read_folder(path) } else { reader.read_given_file(path) };
        outcome.with_context(|| format!("cannot read {}", path.display()))?;
    }
    reader.macros.expand(reader.survey);
    Ok(())
}

impl Reader<'_, '_> {
    fn read_given_file(&mut self, path: &Path) -> Result<()> {
        ensure!(path.metadata()?.is_file(), "it is not a regular file or a folder");
        let Some(kind) = kind_of(path)? else {
            bail!(
                "it is not an ELF file, a static library, or C, C++ or Python source by its extension. \
                 Unpack a wheel or another archive first"
            );
        };
        self.read_file(path, kind)?;
        if kind == FileKind::Binary {
            self.read_needed_libraries(path, &[]);
        }
        Ok(())
    }

    fn read_folder(&mut self, folder: &Path) -> Result<()> {
        let is_wanted = |entry: &DirEntry| {
            let is_hidden = entry.file_name().as_encoded_bytes().starts_with(b".");
            entry.depth() == 0 || !(is_hidden || entry.file_type().is_dir() && is_the_vendors(entry.path()))
        };
        let mut has_files = false;
        for entry in WalkDir::new(folder).sort_by_file_name().into_iter().filter_entry(is_wanted) {
            match entry {
                Ok(entry) if entry.path().is_file() => has_files |= self.try_file(entry.path()),
                Ok(_) => {}
                Err(error) if error.depth() == 0 => bail!(error),
                Err(error) => self.give_up_on(error.path().unwrap_or(folder), error.to_string()),
            }
        }
        ensure!(has_files, "it holds no program, library, or C, C++ or Python source");
        Ok(())
    }

    /// A program's calls are often all in a library of its own. The system's folders are not searched.
    fn read_needed_libraries(&mut self, path: &Path, inherited: &[PathBuf]) {
        let dynamic = Dynamic::of(path);
        let early = [&dynamic.folders(DT_RPATH), inherited].concat();
        let variable = env::var_os("LD_LIBRARY_PATH").unwrap_or_default();
        let beside = path.parent().map(Path::to_owned).unwrap_or_default();
        let later = env::split_paths(&variable).chain(dynamic.folders(DT_RUNPATH)).chain(iter::once(beside));
        let folders: Vec<_> = early.iter().cloned().chain(later).collect();
        for name in dynamic.texts(DT_NEEDED) {
            let Some(library) = folders.iter().map(|folder| folder.join(name)).find(|it| it.is_file()) else {
                continue;
            };
            let is_new = library.canonicalize().is_ok_and(|real| !self.seen.contains(&real));
            if is_new && !library.ancestors().nth(2).is_some_and(is_toolkit) && self.try_file(&library) {
                self.read_needed_libraries(&library, &early);
            }
        }
    }

    /// For a file that the user did not name. Says whether it is of a kind to read.
    fn try_file(&mut self, path: &Path) -> bool {
        let outcome = match kind_of(path) {
            Ok(None) => return false,
            // It would define everything.
            Ok(Some(FileKind::Binary)) if Dynamic::of(path).texts(DT_SONAME).any(toolkit::is_library_name) => {
                return false;
            }
            Ok(Some(kind)) => self.read_file(path, kind),
            Err(error) => Err(error),
        };
        outcome.unwrap_or_else(|error| self.give_up_on(path, format!("{error:#}")));
        true
    }

    fn give_up_on(&mut self, path: &Path, reason: String) {
        self.survey.unread.push(Unread { file: path.display().to_string(), reason });
    }

    fn read_file(&mut self, path: &Path, kind: FileKind) -> Result<()> {
        if !self.seen.insert(path.canonicalize()?) {
            return Ok(());
        }
        let name: Rc<str> = path.strip_prefix(".").unwrap_or(path).to_string_lossy().into();
        match kind {
            FileKind::Binary => binary::read(&fs::read(path)?, path, &name, self.survey)?,
            FileKind::C => c_source::read(&read_text(path)?, &name, self.survey, &mut self.macros),
            FileKind::Python => python::read(&read_text(path)?, &name, self.survey),
        }
        self.survey.files_read += 1;
        Ok(())
    }
}

/// A toolkit, or a copy of its headers.
fn is_the_vendors(folder: &Path) -> bool {
    is_toolkit(folder) || folder.ends_with("acl") && ["acl.h", "acl_base.h"].iter().all(|it| folder.join(it).exists())
}

/// CANN's or ours.
fn is_toolkit(folder: &Path) -> bool {
    ["lib64/libascendcl.so", "include/acl/acl.h"].iter().all(|file| folder.join(file).exists())
}

fn kind_of(path: &Path) -> Result<Option<FileKind>> {
    let mut start = Vec::new();
    File::open(path)?.take(128).read_to_end(&mut start)?;
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    let first_line = String::from_utf8_lossy(start.split(|&byte| byte == b'\n').next().unwrap_or_default());
    Ok(if binary::has_magic(&start) {
        Some(FileKind::Binary)
    } else if C_EXTENSIONS.contains(&&*extension) {
        Some(FileKind::C)
    } else {
        let is_script = first_line.starts_with("#!") && first_line.contains("python");
        (is_script || PYTHON_EXTENSIONS.contains(&&*extension)).then_some(FileKind::Python)
    })
}

fn read_text(path: &Path) -> Result<String> {
    let text = aclsim_analyzer::decode(input::read(path, LARGEST_SOURCE_MEBIBYTES)?);
    let text = text.trim_end_matches('\0');
    ensure!(!text.contains('\0'), "it holds NUL bytes; save it as UTF-8, GBK, or UTF-16 with a byte-order mark");
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}
