//! Which module is at an address now. Another may be there later.

use std::ffi::{CStr, OsStr, c_int, c_void};
use std::ops::{ControlFlow, Range};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use once_cell::sync::OnceCell;

use super::module_file::{ModuleFile, Notes, stamp_if_matching};
use crate::base::ADAPTER_LIBRARY;
use crate::os::with_spare_descriptors;

/// The program, and the libraries that are sure to have been loaded with it.
static PERMANENT: OnceCell<Vec<Range<usize>>> = OnceCell::new();

/// PyTorch's adapter, once it has made a call. Python never unloads a module.
static ADAPTER: OnceCell<Range<usize>> = OnceCell::new();

pub fn is_in_adapter(address: usize) -> bool {
    ADAPTER.get().is_some_and(|span| span.contains(&address))
}

pub fn note_permanent_modules() {
    PERMANENT.get_or_init(|| {
        // SAFETY: it takes any number, and only reads what the kernel gave the process.
        let loader = unsafe { libc::getauxval(libc::AT_BASE) } as usize;
        let mut spans = Vec::new();
        // What `dlopen` loads comes after the loader itself.
        for_each_loaded(|module| {
            spans.push(module.span());
            if loader == 0 || module.base() == loader { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        spans
    });
}

#[inline]
pub fn is_permanent(address: usize) -> bool {
    PERMANENT.get().is_some_and(|spans| spans.iter().any(|span| span.contains(&address)))
}

/// In its own file, as against a library.
pub fn is_in_program(address: usize) -> bool {
    PERMANENT.get().and_then(|spans| spans.first()).is_some_and(|span| span.contains(&address))
}

/// A module at the address at which it was loaded.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Placement {
    pub file: usize,
    pub base: usize,
}

#[derive(Default)]
pub struct Modules {
    /// Of every module that was ever met.
    pub files: Vec<ModuleFile>,
    loaded: Vec<(Range<usize>, Placement)>,
    unloads: u64,
}

impl Modules {
    /// Forgets the addresses if a module has been unloaded since the last look, and says so.
    pub fn refresh(&mut self) -> bool {
        let before = self.unloads;
        for_each_loaded(|module| {
            self.unloads = module.0.dlpi_subs;
            ControlFlow::Break(())
        });
        if self.unloads != before {
            self.loaded.clear();
        }
        self.unloads != before
    }

    pub fn at(&mut self, address: usize) -> Option<(Range<usize>, Placement)> {
        if let Some(known) = self.loaded.iter().find(|(span, _)| span.contains(&address)) {
            return Some(known.clone());
        }
        let mut found = None;
        for_each_loaded(|module| {
            found =
                module.span().contains(&address).then(|| (module.span(), module.base(), module.path(), module.notes()));
            if found.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
        let (span, base, path, notes) = found?;
        if path.ends_with(ADAPTER_LIBRARY) {
            ADAPTER.get_or_init(|| span.clone());
        }
        let file = self.file_of(&path, notes, span.start);
        self.loaded.push((span, Placement { file, base }));
        self.loaded.last().cloned()
    }

    fn file_of(&mut self, path: &Path, notes: Notes, start: usize) -> usize {
        // The loader has no name for the program itself, and a relative one holds only until the next `chdir`.
        let is_program = path.as_os_str().is_empty();
        let name = if is_program { std::env::current_exe().unwrap_or_default() } else { path.to_owned() };
        let name = name.to_string_lossy().into_owned();
        let check = |path: PathBuf| stamp_if_matching(&path, &notes).map(|stamp| (path, stamp));
        let found = match path {
            _ if is_program => check("/proc/self/exe".into()).or_else(|| check(mapped_file(start)?)),
            _ if path.is_absolute() => check(path.into()),
            _ => check(mapped_file(start).unwrap_or_else(|| path.into())),
        };
        let is_same =
            |file: &ModuleFile| file.name == name && file.notes == notes && (found.is_none() || file.found == found);
        self.files.iter().rposition(is_same).unwrap_or_else(|| {
            self.files.push(ModuleFile::open(name, notes, found, is_permanent(start)));
            self.files.len() - 1
        })
    }
}

fn mapped_file(start: usize) -> Option<PathBuf> {
    let maps = with_spare_descriptors(|| std::fs::read("/proc/self/maps")).ok()?;
    let line = maps.split(|&byte| byte == b'\n').find(|line| line.starts_with(format!("{start:08x}-").as_bytes()))?;
    Some(OsStr::from_bytes(&line[line.iter().position(|&byte| byte == b'/')?..]).into())
}

/// The loader's record of a module, which cannot be unloaded while this is borrowed.
struct Loaded<'a>(&'a libc::dl_phdr_info);

impl Loaded<'_> {
    fn base(&self) -> usize {
        self.0.dlpi_addr as usize
    }

    fn segments(&self, kind: u32) -> impl Iterator<Item = (Range<usize>, u64)> {
        // SAFETY: the record points to that many program headers.
        let headers = unsafe { std::slice::from_raw_parts(self.0.dlpi_phdr, self.0.dlpi_phnum.into()) };
        headers.iter().filter(move |header| header.p_type == kind).map(|header| {
            let start = self.base().wrapping_add(header.p_vaddr as usize);
            (start..start + header.p_memsz as usize, header.p_offset)
        })
    }

    /// Loadable segments come in rising order.
    fn span(&self) -> Range<usize> {
        self.segments(libc::PT_LOAD).map(|(bytes, _)| bytes).reduce(|first, next| first.start..next.end).unwrap_or(0..0)
    }

    fn path(&self) -> PathBuf {
        // SAFETY: the loader's names are C strings.
        OsStr::from_bytes(unsafe { CStr::from_ptr(self.0.dlpi_name) }.to_bytes()).into()
    }

    fn notes(&self) -> Notes {
        let is_loaded = |note: &Range<usize>| {
            self.segments(libc::PT_LOAD).any(|(it, _)| it.start <= note.start && note.end <= it.end)
        };
        let notes = self.segments(libc::PT_NOTE).filter(|(bytes, _)| is_loaded(bytes)).map(|(bytes, offset)| {
            // SAFETY: the bytes lie in a loaded segment, and nothing writes to notes.
            (
                offset,
                unsafe { std::slice::from_raw_parts(std::ptr::with_exposed_provenance(bytes.start), bytes.len()) }
                    .to_vec(),
            )
        });
        notes.collect()
    }
}

/// Unlike `dladdr`, this does not wait for a `dlopen` whose constructors may be waiting for the simulator.
fn for_each_loaded<F: FnMut(Loaded) -> ControlFlow<()>>(mut visit: F) {
    unsafe extern "C" fn forward<F: FnMut(Loaded) -> ControlFlow<()>>(
        info: *mut libc::dl_phdr_info,
        _: usize,
        visit: *mut c_void,
    ) -> c_int {
        // SAFETY: the loader passes a valid record, and the closure that it was given below.
        unsafe { (*visit.cast::<F>())(Loaded(&*info)) }.is_break().into()
    }
    // SAFETY: `forward` has the signature that the loader expects, and `visit` outlives the call.
    unsafe { libc::dl_iterate_phdr(Some(forward::<F>), (&raw mut visit).cast()) };
}
