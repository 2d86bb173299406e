//! Lines and names from one ELF file. The `backtrace` crate cannot give these: it lists the loaded modules only once.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use addr2line::Context;
use addr2line::gimli::{Dwarf, EndianSlice, NativeEndian};
use object::read::elf::ElfFile64;
use object::{CompressionFormat, Object, ObjectSection, SymbolMap, SymbolMapName};

use super::super::cxx;
use crate::os::{map_for_good, with_spare_descriptors};
use aclsim_protocol::report::Frame;

const SYSTEM_DEBUG_FOLDER: &str = "/usr/lib/debug";

type Elf = ElfFile64<'static, object::NativeEndian>;

pub struct DebugInfo {
    lines: Option<Context<EndianSlice<'static, NativeEndian>>>,
    symbols: SymbolMap<SymbolMapName<'static>>,
}

impl DebugInfo {
    pub fn parse(image: &'static [u8], path: &Path) -> Option<DebugInfo> {
        let elf = Elf::parse(image).ok()?;
        let elf = if elf.has_debug_symbols() { elf } else { separate_file(&elf, path).unwrap_or(elf) };
        let dwarf =
            Dwarf::load(|id| Ok::<_, ()>(EndianSlice::new(section(&elf, id.name()).unwrap_or_default(), NativeEndian)));
        Some(DebugInfo {
            lines: dwarf.ok().and_then(|dwarf| Context::from_dwarf(dwarf).ok()),
            symbols: elf.symbol_map(),
        })
    }

    /// The function at `place`, and then each that it was inlined into.
    pub fn frames(&self, place: &Frame) -> Vec<Frame> {
        let symbol = || self.symbols.containing(place.offset).map(|symbol| demangle(symbol.name()));
        let mut frames = Vec::new();
        if let Some(Ok(mut found)) = self.lines.as_ref().map(|lines| lines.find_frames(place.offset).skip_all_loads()) {
            while let Ok(Some(frame)) = found.next() {
                let (file, line) = frame.location.map_or((None, None), |at| (at.file.map(str::to_owned), at.line));
                let caller = frame.function.and_then(|name| Some(demangle(&name.raw_name().ok()?))).or_else(symbol);
                frames.push(Frame { file, line, caller, ..place.clone() });
            }
        }
        if frames.is_empty() {
            frames.push(Frame { caller: symbol(), ..place.clone() });
        }
        frames
    }
}

fn demangle(name: &str) -> String {
    rustc_demangle::try_demangle(name).map_or_else(|_| cxx::demangle(name), |name| format!("{name:#}"))
}

fn section(elf: &Elf, name: &str) -> Option<&'static [u8]> {
    let old_style = || elf.section_by_name(&name.replacen(".debug", ".zdebug", 1));
    let stored = elf.section_by_name(name).or_else(old_style)?.compressed_data().ok()?;
    match stored.format {
        CompressionFormat::None => Some(stored.data),
        CompressionFormat::Zlib => Some(miniz_oxide::inflate::decompress_to_vec_zlib(stored.data).ok()?.leak()),
        _ => None,
    }
}

/// Looks where a debugger would for the debug information that was split off a file.
fn separate_file(elf: &Elf, path: &Path) -> Option<Elf> {
    let build_id = elf.build_id().ok().flatten();
    let mut candidates = Vec::new();
    if let Some([first, rest @ ..]) = build_id {
        let rest: String = rest.iter().map(|byte| format!("{byte:02x}")).collect();
        candidates.push(PathBuf::from(format!("{SYSTEM_DEBUG_FOLDER}/.build-id/{first:02x}/{rest}.debug")));
    }
    if let (Ok(Some((name, _))), Ok(path)) = (elf.gnu_debuglink(), path.canonicalize()) {
        let folder = path.parent()?;
        let folders =
            [folder.into(), folder.join(".debug"), Path::new(SYSTEM_DEBUG_FOLDER).join(folder.strip_prefix("/").ok()?)];
        candidates.extend(folders.map(|folder: PathBuf| folder.join(OsStr::from_bytes(name))));
    }
    candidates.iter().filter(|candidate| candidate.is_file()).find_map(|candidate| {
        // SAFETY: like any reader of debug files, this takes it that they are replaced and never rewritten in place.
        let image = with_spare_descriptors(|| unsafe { map_for_good(&std::fs::File::open(candidate)?) }).ok()?;
        Elf::parse(image).ok().filter(|found| found.has_debug_symbols() && found.build_id().ok().flatten() == build_id)
    })
}
