//! The files around an operator: finding them, and reading and parsing each only once.

use std::collections::{HashMap, HashSet};
use std::path::{Component, Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use anyhow::{Context, Result, anyhow, bail};
use walkdir::WalkDir;

use crate::cpp::ast::Unit;
use crate::cpp::directives::Directives;
use crate::cpp::lexer::is_word_byte;
use crate::cpp::source::{SourceFile, file_name, read_text};

const MAX_INCLUDE_DEPTH: usize = 64;
const MAX_FOLDER_DEPTH: usize = 12;

/// Folders that hold no part of an operator's interface.
const IGNORED_FOLDERS: [&str; 6] = ["tests", "docs", "build", "build_out", "third_party", "config"];

type Once<T> = Arc<OnceLock<Result<T, String>>>;

struct Cache<T>(Mutex<HashMap<PathBuf, Once<T>>>);

impl<T> Default for Cache<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Clone> Cache<T> {
    fn get(&self, path: &Path, load: impl FnOnce() -> Result<T>) -> Result<T> {
        let once = self.0.lock().unwrap_or_else(PoisonError::into_inner).entry(path.to_owned()).or_default().clone();
        once.get_or_init(|| load().map_err(|error| format!("{error:#}"))).clone().map_err(|error| anyhow!(error))
    }
}

struct Header {
    directives: Arc<Directives>,
    /// The included files that were found, each with the line that names it.
    includes: Vec<(PathBuf, u32)>,
}

#[derive(Default)]
pub struct Repository {
    root: PathBuf,
    searched: Vec<PathBuf>,
    sources: Cache<Arc<SourceFile>>,
    headers: Cache<Arc<Header>>,
    closures: Cache<Arc<Vec<PathBuf>>>,
    units: Cache<Arc<Unit>>,
    by_name: OnceLock<HashMap<String, Vec<PathBuf>>>,
    by_type: OnceLock<HashMap<String, Vec<PathBuf>>>,
}

impl Repository {
    pub fn new(root: &Path) -> Self {
        Self { root: root.to_owned(), searched: vec![root.to_owned()], ..Self::default() }
    }

    /// For an operator outside any repository. Of its neighbours, only those that look related are searched.
    pub fn beside(operator: &Path) -> Self {
        let root = operator.parent().unwrap_or(operator);
        let is_related =
            |folder: &PathBuf| folder == operator || file_name(folder) == "common" || folder.join("op_host").is_dir();
        let mut searched: Vec<PathBuf> =
            root.read_dir().into_iter().flatten().flatten().map(|entry| entry.path()).filter(is_related).collect();
        searched.sort();
        Self { searched, ..Self::new(root) }
    }

    /// The nearest folder at or above `folder` that looks like the top of a repository.
    pub fn root_above(folder: &Path) -> Option<&Path> {
        let is_root = |folder: &Path| {
            [".git", "version.cmake"].iter().any(|name| folder.join(name).exists())
                || (folder.join("build.sh").exists() && folder.join("cmake").is_dir())
        };
        folder.ancestors().find(|folder| is_root(folder))
    }

    pub fn source(&self, path: &Path) -> Result<Arc<SourceFile>> {
        self.sources.get(path, || SourceFile::read(path).map(Arc::new))
    }

    pub fn unit(&self, path: &Path) -> Result<Arc<Unit>> {
        self.units.get(path, || {
            let headers = self.included(path)?;
            let headers = headers.iter().map(|header| Ok(self.header(header)?.directives.clone()));
            crate::cpp::parse(&self.source(path)?, &headers.collect::<Result<Vec<_>>>()?).map(Arc::new)
        })
    }

    /// Every file that `path` includes, directly or not, in the order met.
    pub fn included(&self, path: &Path) -> Result<Arc<Vec<PathBuf>>> {
        self.closures.get(path, || {
            let mut found = Vec::new();
            self.follow_includes(&mut vec![path.to_owned()], &mut found, &mut HashSet::new())?;
            Ok(Arc::new(found))
        })
    }

    fn follow_includes(
        &self,
        chain: &mut Vec<PathBuf>,
        found: &mut Vec<PathBuf>,
        seen: &mut HashSet<PathBuf>,
    ) -> Result<()> {
        let Some(path) = chain.last().cloned() else { return Ok(()) };
        for (included, line) in &self.header(&path)?.includes {
            if let Some(start) = chain.iter().position(|open| open == included) {
                let guarded = |file: &PathBuf| self.header(file).is_ok_and(|header| header.directives.guarded);
                if !chain[start..].iter().any(guarded) {
                    let names: Vec<_> = chain[start..].iter().chain([included]).map(|file| file_name(file)).collect();
                    bail!("{}:{line}: include cycle with no include guard: {}", path.display(), names.join(" -> "));
                }
            } else if seen.insert(included.clone()) {
                if chain.len() > MAX_INCLUDE_DEPTH {
                    bail!("{}:{line}: includes nest deeper than the {MAX_INCLUDE_DEPTH} allowed", path.display());
                }
                found.push(included.clone());
                chain.push(included.clone());
                self.follow_includes(chain, found, seen)?;
                chain.pop();
            }
        }
        Ok(())
    }

    fn header(&self, path: &Path) -> Result<Arc<Header>> {
        self.headers.get(path, || {
            let directives = Arc::new(Directives::read(&*self.source(path)?));
            let resolve = |(name, line): &(String, u32)| Some((self.resolve(path, name)?, *line));
            Ok(Arc::new(Header { includes: directives.includes.iter().filter_map(resolve).collect(), directives }))
        })
    }

    /// The build's include path is unknown, so a name is tried beside the file, then as the nearest match.
    fn resolve(&self, from: &Path, name: &str) -> Option<PathBuf> {
        if !name.contains('.') {
            return None;
        }
        let beside = normalize(&from.parent()?.join(name));
        if beside.symlink_metadata().is_ok() {
            return Some(beside);
        }
        let tail: PathBuf = Path::new(name).components().filter(|part| matches!(part, Component::Normal(_))).collect();
        let candidates = self.files_named(file_name(&tail)).iter().filter(|path| {
            // The toolkit's stand-ins under `stub/` declare what the built-in header already explains.
            path.ends_with(&tail)
                && !self.is_under(path, "stub")
                && (self.is_experimental(from) || !self.is_experimental(path))
        });
        candidates
            .min_by_key(|path| (std::cmp::Reverse(shared_depth(path, from)), !self.is_under(path, "common")))
            .cloned()
    }

    pub fn files_named(&self, name: &str) -> &[PathBuf] {
        self.by_name().get(name).map_or(&[], Vec::as_slice)
    }

    fn by_name(&self) -> &HashMap<String, Vec<PathBuf>> {
        self.by_name.get_or_init(|| {
            let mut by_name: HashMap<String, Vec<PathBuf>> = HashMap::new();
            for path in self.searched.iter().flat_map(|folder| cpp_files(folder)) {
                by_name.entry(file_name(&path).to_owned()).or_default().push(path);
            }
            by_name
        })
    }

    /// The files that may register `op_type`, on the same side of `experimental/` as `folder`, nearest first.
    pub fn files_registering(&self, op_type: &str, folder: &Path) -> Vec<PathBuf> {
        let by_type = self.by_type.get_or_init(|| {
            let mut by_type: HashMap<String, Vec<PathBuf>> = HashMap::new();
            for path in self.by_name().values().flatten().filter(|path| !self.is_under(path, "op_kernel")) {
                // Another operator's broken file is that operator's error.
                for name in registered_types(&read_text(path).unwrap_or_default()) {
                    by_type.entry(name.to_owned()).or_default().push(path.clone());
                }
            }
            by_type
        });
        let mut files = by_type.get(op_type).cloned().unwrap_or_default();
        files.retain(|path| self.is_experimental(path) == self.is_experimental(folder));
        files.sort_by_key(|path| (std::cmp::Reverse(shared_depth(path, folder)), path.clone()));
        files
    }

    fn is_experimental(&self, path: &Path) -> bool {
        self.is_under(path, "experimental")
    }

    fn is_under(&self, path: &Path, folder: &str) -> bool {
        path.strip_prefix(&self.root).is_ok_and(|inside| inside.components().any(|part| part.as_os_str() == folder))
    }
}

/// The first argument of each macro that may be a registration. It only narrows the search; parsing decides.
fn registered_types(text: &str) -> HashSet<&str> {
    let first_argument = |at: usize| {
        let rest = text[at..].trim_start_matches(|c: char| c.is_ascii_uppercase() || c == '_').trim_start();
        let rest = rest.strip_prefix('(')?.trim_start().trim_start_matches('"');
        Some(&rest[..rest.bytes().take_while(|&byte| is_word_byte(byte)).count()])
    };
    let uses = ["IMPL_OP", "REG_OP", "TILING_TEMPLATE"].into_iter();
    uses.flat_map(|name| memchr::memmem::find_iter(text.as_bytes(), name)).filter_map(first_argument).collect()
}

/// Everything under `folder` that may matter to an interface, in a fixed order.
fn walk(folder: &Path) -> impl Iterator<Item = walkdir::DirEntry> + use<> {
    let wanted = |entry: &walkdir::DirEntry| entry.depth() == 0 || !is_ignored(entry.path());
    WalkDir::new(folder).max_depth(MAX_FOLDER_DEPTH).sort_by_file_name().into_iter().filter_entry(wanted).flatten()
}

pub fn is_ignored(path: &Path) -> bool {
    let name = file_name(path);
    // A repository's own `examples/` holds whole operators; an operator's holds programs that call it.
    let holds_callers = name == "examples" && path.with_file_name("op_host").is_dir();
    name.starts_with('.') || IGNORED_FOLDERS.contains(&name) || holds_callers
}

pub fn is_cpp(path: &Path) -> bool {
    path.extension().is_some_and(|end| ["cpp", "cc", "cxx", "h", "hpp"].iter().any(|known| end == *known))
}

pub fn cpp_files(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    walk(folder).map(walkdir::DirEntry::into_path).filter(|path| is_cpp(path))
}

/// How many leading components two paths have in common.
pub fn shared_depth(a: &Path, b: &Path) -> usize {
    a.components().zip(b.components()).take_while(|(a, b)| a == b).count()
}

fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for part in path.components() {
        match part {
            Component::ParentDir => drop(normal.pop()),
            other => normal.push(other),
        }
    }
    normal
}

/// The files of a folder whose names `wanted` accepts, sorted. A missing folder has none.
pub fn files_in(folder: &Path, wanted: impl Fn(&str) -> bool) -> Result<Vec<PathBuf>> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let list = || folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<std::io::Result<Vec<PathBuf>>>();
    let mut files = list().with_context(|| format!("cannot list {}", folder.display()))?;
    files.retain(|path| !file_name(path).starts_with('.') && wanted(file_name(path)));
    files.sort();
    Ok(files)
}
