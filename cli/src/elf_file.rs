//! What the loader and the linker see of an ELF file.

use std::env;
use std::fs::File;
use std::path::{Path, PathBuf};

use object::elf::DynamicTag;
use object::read::elf::ElfFile64;
use object::{Endianness, Object, ObjectSection, ObjectSymbol, ReadCache, StringTable};

/// The entries of a dynamic section that are text.
#[derive(Default)]
pub struct Dynamic {
    entries: Vec<(DynamicTag, String)>,
    origin: String,
}

impl Dynamic {
    /// Empty for anything but a dynamically linked 64-bit file.
    pub fn of(path: &Path) -> Dynamic {
        Dynamic::read(path).unwrap_or_default()
    }

    fn read(path: &Path) -> Option<Dynamic> {
        let path = path.canonicalize().ok().filter(|path| path.is_file())?;
        let cache = ReadCache::new(File::open(&path).ok()?);
        let file = ElfFile64::<Endianness, _>::parse(&cache).ok()?;
        // Read at once, since the cache gives up on a long string.
        let strings = file.section_by_name(".dynstr")?.data().ok()?;
        let strings = StringTable::new(strings, 0, strings.len() as u64);
        let table = file.elf_dynamic_table().ok()?;
        let texts = table.iter().filter(|entry| entry.is_string());
        let entries =
            texts.filter_map(|entry| Some((entry.tag, String::from_utf8_lossy(entry.string(&strings).ok()?).into())));
        Some(Dynamic { entries: entries.collect(), origin: path.parent()?.to_string_lossy().into() })
    }

    pub fn texts(&self, wanted: DynamicTag) -> impl Iterator<Item = &str> {
        self.entries.iter().filter(move |(tag, _)| *tag == wanted).map(|(_, text)| text.as_str())
    }

    /// Those of `DT_RPATH` or `DT_RUNPATH`.
    pub fn folders(&self, tag: DynamicTag) -> Vec<PathBuf> {
        let lists = self.texts(tag).map(|it| it.replace("${ORIGIN}", &self.origin).replace("$ORIGIN", &self.origin));
        lists.flat_map(|list| env::split_paths(&list).collect::<Vec<_>>()).collect()
    }
}

pub fn exports(library: &[u8]) -> object::Result<Vec<&str>> {
    let file = object::File::parse(library)?;
    file.dynamic_symbols().filter(|it| it.is_definition() && it.is_global()).map(|it| it.name()).collect()
}
