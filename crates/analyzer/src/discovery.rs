//! Finds the registrations under a folder, in whatever files they are.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use rayon::prelude::*;
use walkdir::WalkDir;

use crate::cpp::ast::Symbol;
use crate::cpp::lexer::{Kind, code_tokens, directive_tokens, tokens};
use crate::cpp::source::{Site, file_name, read_text};
use crate::platform::{snake_case, squash};
use crate::repository::{Repository, cpp_files, is_cpp, is_ignored};

const REGISTERS: &str = "OP_ADD";
const AI_CPU_PART: &str = "op_kernel_aicpu";

pub struct Operator {
    /// The folder that holds `op_host/`, or else the file's own.
    pub folder: PathBuf,
    pub op_type: Symbol,
    pub name: String,
    /// The `OP_ADD` line.
    pub site: Site,
    /// Where its model goes, below the place for the folder's models.
    pub subfolder: PathBuf,
    pub shares_folder: bool,
    /// A registration of the same type for the AI CPU, which gets no model of its own.
    pub ai_cpu_twin: Option<Site>,
}

#[derive(Default)]
pub struct Found {
    pub operators: Vec<Operator>,
    /// Each folder in which a registration could not be read.
    pub failures: Vec<(PathBuf, anyhow::Error)>,
    /// The files with a registration in a folder such as `tests/`, which is analyzed only when it is asked for.
    pub set_aside: Vec<PathBuf>,
}

impl Operator {
    pub fn is_for_ai_cpu(&self) -> bool {
        self.site.file.path.starts_with(self.folder.join(AI_CPU_PART))
    }

    fn has_usual_file(&self) -> bool {
        self.site.file.path == self.folder.join(format!("op_host/{}_def.cpp", file_name(&self.folder)))
    }
}

pub fn find(repository: &Repository, top: &Path) -> Found {
    let (mut found, mut files) = (Found::default(), Vec::new());
    let visible = |entry: &walkdir::DirEntry| entry.depth() == 0 || !file_name(entry.path()).starts_with('.');
    let is_set_aside = |path: &Path| path.ancestors().take_while(|folder| *folder != top).any(is_ignored);
    for entry in WalkDir::new(top).sort_by_file_name().into_iter().filter_entry(visible) {
        match entry {
            Ok(link) if link.path_is_symlink() && is_part(link.path()) => files.extend(cpp_files(link.path())),
            Ok(entry) => files.extend(Some(entry.into_path()).filter(|path| is_cpp(path))),
            Err(error) if error.path().is_some_and(is_set_aside) => {}
            Err(error) => {
                found.failures.push((error.path().unwrap_or(top).to_owned(), anyhow!("cannot list it: {error}")))
            }
        }
    }
    let (aside, files): (Vec<PathBuf>, Vec<PathBuf>) =
        registering_files(&files).into_iter().partition(|path| is_set_aside(path));
    found.set_aside = aside;
    let read: Vec<_> = files.par_iter().map(|path| registrations_in(repository, path)).collect();
    for (path, registrations) in files.iter().zip(read) {
        let folder = folder_of(path, top);
        let missed = registrations.as_ref().ok().and_then(|read| passed_over(repository, path, read));
        found.failures.extend(missed.map(|error| (folder.clone(), error)));
        match registrations {
            Ok(registrations) => found.operators.extend(registrations.into_iter().map(|(op_type, site)| Operator {
                name: file_name(&folder).to_owned(),
                folder: folder.clone(),
                op_type,
                site,
                subfolder: PathBuf::new(),
                shares_folder: false,
                ai_cpu_twin: None,
            })),
            Err(error) => found.failures.push((folder, error)),
        }
    }
    found.operators.sort_by_cached_key(|one| {
        let is_named_otherwise = squash(&one.op_type) != squash(&one.name);
        let depth = one.site.file.path.components().count();
        (one.folder.clone(), one.is_for_ai_cpu(), !one.has_usual_file(), is_named_otherwise, depth)
    });
    found.operators = without_ai_cpu_twins(found.operators);
    found.operators.chunk_by_mut(|a, b| a.folder == b.folder).for_each(share_folder);
    found
}

/// Those named as registrations, and those that use `OP_ADD` or a macro that stands for it.
fn registering_files(files: &[PathBuf]) -> Vec<PathBuf> {
    let mentioning = |words: &[&str]| -> Vec<(&PathBuf, String)> {
        let texts = files.par_iter().filter_map(|path| Some((path, read_text(path).ok()?)));
        texts.filter(|(_, text)| words.iter().any(|word| text.contains(word))).collect()
    };
    let direct = mentioning(&[REGISTERS]);
    let mut macros: Vec<&str> = direct.iter().flat_map(|(_, text)| wrapping_macros(text)).collect();
    let indirect = if macros.is_empty() { Vec::new() } else { mentioning(&macros) };
    macros.push(REGISTERS);
    let uses =
        |text: &str| code_tokens(text).windows(2).any(|pair| macros.contains(&pair[0].text) && pair[1].text == "(");
    let users: HashSet<&PathBuf> =
        direct.iter().chain(&indirect).filter(|(_, text)| uses(text)).map(|(path, _)| *path).collect();
    let is_named_so = |path: &Path| path.parent().is_some_and(is_part) && file_name(path).ends_with("_def.cpp");
    let mut found: Vec<PathBuf> =
        files.iter().filter(|path| users.contains(path) || is_named_so(path)).cloned().collect();
    // Where a host has no registration, it may be in a file that cannot be read.
    let hosts: HashSet<PathBuf> = found.iter().filter_map(|path| Some(path.parent()?.to_owned())).collect();
    let is_bare_host = |folder: &Path| file_name(folder) == "op_host" && !hosts.contains(folder);
    found.extend(
        files.iter().filter(|path| path.parent().is_some_and(is_bare_host) && read_text(path).is_err()).cloned(),
    );
    found
}

fn wrapping_macros(text: &str) -> Vec<&str> {
    let directives = tokens(text).into_iter().filter(|token| token.kind == Kind::Directive);
    let wrapping = directives.filter_map(|directive| match &directive_tokens(directive.text)[..] {
        [define, name, body @ ..] if define.text == "define" && body.iter().any(|token| token.text == REGISTERS) => {
            Some(name.text)
        }
        _ => None,
    });
    wrapping.collect()
}

fn registrations_in(repository: &Repository, path: &Path) -> Result<Vec<(Symbol, Site)>> {
    let unit = repository.unit(path)?;
    let added = unit.registrations.iter().filter(|found| &*found.name == REGISTERS);
    let added: Vec<_> = added.filter_map(|found| Some((found.op_type()?.into(), found.site.clone()))).collect();
    // The type names a folder.
    let is_identifier = |name: &str| !name.is_empty() && name.bytes().all(crate::cpp::lexer::is_word_byte);
    if added.is_empty() || !added.iter().all(|(op_type, _): &(Symbol, Site)| is_identifier(op_type)) {
        return Err(anyhow!("{} has no OP_ADD(Type) at file scope and outside an unmet #if", path.display()));
    }
    Ok(added)
}

/// Names the registrations that a file has in its text besides those that were `read`.
fn passed_over(repository: &Repository, path: &Path, read: &[(Symbol, Site)]) -> Option<anyhow::Error> {
    let source = repository.source(path).ok()?;
    let code = code_tokens(&source.text);
    let uses = code.windows(3).filter(|three| three[0].text == REGISTERS && three[1].text == "(");
    let mut written: BTreeSet<&str> = uses.map(|three| three[2].text).collect();
    // A macro may stand for the type, so the names alone do not tell.
    if written.len() <= read.len() {
        return None;
    }
    written.retain(|name| read.iter().all(|(op_type, _)| **op_type != **name));
    let names = Vec::from_iter(written).join(", ");
    Some(anyhow!("{} also has an OP_ADD of {names}, under an unmet #if or not at file scope", path.display()))
}

fn is_part(folder: &Path) -> bool {
    matches!(file_name(folder), "op_host" | AI_CPU_PART)
}

fn folder_of(file: &Path, top: &Path) -> PathBuf {
    let folder = file.ancestors().find(|folder| is_part(folder)).unwrap_or(file).parent().unwrap_or(top);
    if folder.starts_with(top) { folder } else { top }.to_owned()
}

fn without_ai_cpu_twins(operators: Vec<Operator>) -> Vec<Operator> {
    let mut kept: Vec<Operator> = Vec::new();
    for one in operators {
        let mut neighbours = kept.iter_mut().rev().take_while(|other| other.folder == one.folder);
        match neighbours.find(|other| one.is_for_ai_cpu() && !other.is_for_ai_cpu() && other.op_type == one.op_type) {
            Some(other) => other.ai_cpu_twin = Some(one.site),
            None => kept.push(one),
        }
    }
    kept
}

/// Gives each of a folder's operators a place of its own. The one in `op_host/{folder}_def.cpp` is the folder's.
fn share_folder(operators: &mut [Operator]) {
    let has_one_type = operators.iter().all(|one| one.op_type == operators[0].op_type);
    let mut taken = HashSet::new();
    for (at, one) in operators.iter_mut().enumerate() {
        one.shares_folder = !has_one_type;
        if at == 0 && (has_one_type || one.has_usual_file()) {
            continue;
        }
        if !has_one_type {
            one.name = snake_case(&one.op_type);
        }
        one.subfolder = PathBuf::from(&*one.op_type);
        if !taken.insert(one.op_type.clone()) {
            // The same type again, as for another architecture, goes by the path of its file.
            let path = &one.site.file.path;
            let inside = path.strip_prefix(one.folder.join("op_host")).or(path.strip_prefix(&one.folder));
            one.subfolder.push(inside.unwrap_or(Path::new(file_name(path))).with_extension(""));
        }
    }
}
