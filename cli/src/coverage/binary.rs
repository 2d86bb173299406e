//! The functions that an ELF file or a static library imports, looks up by name, or defines.

use std::fs;
use std::path::Path;
use std::rc::Rc;

use aclsim_analyzer::lexer::is_word_byte;
use anyhow::{Context, Result, bail, ensure};
use object::read::archive::ArchiveFile;
use object::{Object, ObjectSection, ObjectSymbol, SectionKind, SymbolKind, archive, elf};

use super::names::{self, Likeness};
use super::survey::{Evidence, Place, Survey};

const LLVM_BITCODE: &[u8] = b"BC\xc0\xde";
const LINK_TIME_OPTIMISED: &str = "it was compiled with -flto and has no symbols yet; give the linked file instead";
/// Those of the graph engine, the transformer library, and the kernels' host side.
const NAMESPACES: [&str; 6] = ["ge", "gert", "atb", "l0op", "AscendC", "platform_ascendc"];

pub fn has_magic(start: &[u8]) -> bool {
    [&elf::ELFMAG[..], &archive::MAGIC, &archive::THIN_MAGIC, LLVM_BITCODE].iter().any(|magic| start.starts_with(magic))
}

pub fn read(bytes: &[u8], path: &Path, name: &Rc<str>, survey: &mut Survey) -> Result<()> {
    if !bytes.starts_with(b"!<") {
        return read_object(bytes, name, survey);
    }
    for member in ArchiveFile::parse(bytes)?.members() {
        let member = member?;
        let member_name = String::from_utf8_lossy(member.name());
        let outside;
        let bytes = if member.is_thin() {
            let file = path.with_file_name("").join(&*member_name);
            ensure!(file.is_file(), "its member {} is not there", file.display());
            outside = fs::read(file)?;
            &outside
        } else {
            member.data(bytes)?
        };
        if has_magic(bytes) {
            read_object(bytes, &format!("{name}({member_name})").into(), survey)
                .with_context(|| format!("its member {member_name}"))?;
        }
    }
    Ok(())
}

fn read_object(bytes: &[u8], name: &Rc<str>, survey: &mut Survey) -> Result<()> {
    ensure!(!bytes.starts_with(LLVM_BITCODE), LINK_TIME_OPTIMISED);
    let file = object::File::parse(bytes).context("it is a damaged ELF file")?;
    ensure!(file.sections().next().is_some(), "its section table has been removed");
    let place = || Place { file: name.clone(), line: None };
    let mut has_dlsym = false;
    for symbol in file.dynamic_symbols().chain(file.symbols()) {
        let Some(text) = symbol.name().ok().and_then(|text| text.split('@').next()) else { continue };
        let is_related = survey.names.likeness(text) != Likeness::Unrelated;
        if text == "__gnu_lto_slim" {
            bail!(LINK_TIME_OPTIMISED);
        }
        let Some(function) = is_related.then(|| text.to_owned()).or_else(|| cpp_name(text)) else {
            has_dlsym |= matches!(text, "dlsym" | "dlvsym");
            continue;
        };
        if symbol.is_undefined() {
            survey.mention(&function, if symbol.is_weak() { Evidence::Lookup } else { Evidence::Link }, place());
        } else if is_related && symbol.kind() == SymbolKind::Text {
            survey.define(&function, place());
        }
    }
    let holds_text = |kind| matches!(kind, SectionKind::ReadOnlyData | SectionKind::ReadOnlyString | SectionKind::Data);
    for section in file.sections().filter(|section| holds_text(section.kind())) {
        for string in section.data()?.split(|&byte| byte == 0) {
            let start = string.iter().rposition(|&byte| !is_word_byte(byte)).map_or(0, |at| at + 1);
            let word = str::from_utf8(&string[start..]).unwrap_or_default();
            let counts = match survey.names.likeness(word) {
                Likeness::Unrelated => false,
                Likeness::Plausible => start == 0 && has_dlsym && names::is_distinctive(word),
                // The linker stores a string that is the end of another only once.
                Likeness::Known => start == 0 || has_dlsym,
            };
            if counts {
                survey.mention(word, Evidence::Lookup, place());
            }
        }
    }
    Ok(())
}

/// The first two parts of a mangled name in one of CANN's namespaces, such as `ge::Session`.
fn cpp_name(symbol: &str) -> Option<String> {
    let (namespace, rest) = mangled_part(symbol.strip_prefix("_ZN")?.trim_start_matches('K'))?;
    let (member, _) = mangled_part(rest).filter(|_| NAMESPACES.contains(&namespace))?;
    Some(format!("{namespace}::{member}"))
}

fn mangled_part(text: &str) -> Option<(&str, &str)> {
    let (length, rest) = text.split_at(text.find(|character: char| !character.is_ascii_digit())?);
    rest.split_at_checked(length.parse().ok()?)
}
