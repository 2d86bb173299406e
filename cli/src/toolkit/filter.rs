//! Writes an ELF filter: a shared library with symbols and no code. The linker sees only those symbols, and the loader
//! takes each from the library behind it, so a call goes straight there and keeps its return address.

use anyhow::Result;
use object::read::elf::FileHeader as _;
use object::write::elf::{FileHeader, ProgramHeader, SectionHeader, Sym, Writer};
use object::{Endianness, elf};

/// The largest page of any supported machine.
const PAGE: u64 = 64 << 10;
const SYMBOL_BYTES: u64 = size_of::<elf::Sym64<Endianness>>() as u64;
const DYNAMIC_ENTRY_BYTES: u64 = size_of::<elf::Dyn64<Endianness>>() as u64;
/// Linkers want each function to have a place. It is never run.
const TEXT: [u8; 16] = [0; 16];

pub struct Filter<'a> {
    pub soname: &'a str,
    /// The library behind it, which lies in the same folder.
    pub target: &'a str,
    pub needed: &'a [&'a str],
    pub functions: &'a [&'a str],
}

impl Filter<'_> {
    /// The file, for the machine that the 64-bit ELF file `sample` is for.
    pub fn write(&self, sample: &[u8]) -> Result<Vec<u8>> {
        let sample = elf::FileHeader64::<Endianness>::parse(sample)?;
        let endian = sample.endian()?;
        let mut bytes = Vec::new();
        let mut out = Writer::new(endian, true, &mut bytes);

        let own = [(elf::DT_SONAME, self.soname), (elf::DT_FILTER, self.target), (elf::DT_RUNPATH, "$ORIGIN")];
        let texts = self.needed.iter().map(|&name| (elf::DT_NEEDED, name)).chain(own);
        let texts: Vec<_> = texts.map(|(tag, text)| (tag, out.add_dynamic_string(text.as_bytes()))).collect();
        let names: Vec<_> = self.functions.iter().map(|name| out.add_dynamic_string(name.as_bytes())).collect();
        let symbol_count = names.len() as u32 + 1;
        let bucket_count = symbol_count | 1;

        out.reserve_null_section_index();
        out.reserve_hash_section_index();
        out.reserve_dynsym_section_index();
        out.reserve_dynstr_section_index();
        let text_name = out.add_section_name(b".text");
        let text_index = out.reserve_section_index();
        out.reserve_dynamic_section_index();
        out.reserve_shstrtab_section_index();
        out.reserve_null_dynamic_symbol_index();
        names.iter().for_each(|_| _ = out.reserve_dynamic_symbol_index());

        // One segment maps the file from its start, so each address equals its offset.
        out.reserve_file_header();
        out.reserve_program_headers(3);
        let hash = out.reserve_hash(bucket_count, symbol_count);
        let symbols = out.reserve_dynsym();
        let strings = out.reserve_dynstr()?;
        let text = out.reserve(TEXT.len() as u64, TEXT.len() as u64);
        let numbers = [
            (elf::DT_HASH, hash),
            (elf::DT_SYMTAB, symbols),
            (elf::DT_SYMENT, SYMBOL_BYTES),
            (elf::DT_STRTAB, strings),
            (elf::DT_STRSZ, out.dynstr_len().into()),
            (elf::DT_NULL, 0),
        ];
        let dynamic = out.reserve_dynamic(texts.len() + numbers.len());
        let dynamic_bytes = (texts.len() + numbers.len()) as u64 * DYNAMIC_ENTRY_BYTES;
        out.reserve_shstrtab()?;
        out.reserve_section_headers();

        let header = FileHeader::from_raw(endian, sample);
        out.write_file_header(&FileHeader { e_type: elf::ET_DYN, e_entry: 0, ..header })?;
        out.write_align_program_headers();
        out.write_program_header(&segment(elf::PT_LOAD, 0, dynamic + dynamic_bytes, PAGE));
        out.write_program_header(&segment(elf::PT_DYNAMIC, dynamic, dynamic_bytes, 8));
        // Without it, the loader would make the stacks executable.
        out.write_program_header(&segment(elf::PT_GNU_STACK, 0, 0, 16));
        out.write_hash(bucket_count, symbol_count, |index| {
            Some(elf::hash(self.functions[index.checked_sub(1)? as usize].as_bytes()))
        });
        out.write_null_dynamic_symbol();
        for name in names {
            out.write_dynamic_symbol(&Sym {
                section: Some(text_index.0),
                st_name: out.dynamic_string_offset(Some(name)),
                st_info: elf::SymbolInfo::new(elf::STB_GLOBAL, elf::STT_FUNC),
                st_other: Default::default(),
                st_shndx: Default::default(),
                st_value: text,
                st_size: 0,
            });
        }
        out.write_dynstr();
        out.pad_until(text);
        out.write(&TEXT);
        out.write_align_dynamic();
        texts.into_iter().try_for_each(|(tag, text)| out.write_dynamic_string(tag, text))?;
        numbers.into_iter().try_for_each(|(tag, number)| out.write_dynamic(tag, number))?;
        out.write_shstrtab();

        out.write_null_section_header();
        out.write_hash_section_header(hash);
        out.write_dynsym_section_header(symbols, 1);
        out.write_dynstr_section_header(strings);
        out.write_section_header(&SectionHeader {
            sh_name: out.section_name_offset(Some(text_name)),
            sh_type: elf::SHT_PROGBITS,
            sh_flags: elf::SHF_ALLOC | elf::SHF_EXECINSTR,
            sh_addr: text,
            sh_offset: text,
            sh_size: TEXT.len() as u64,
            sh_addralign: TEXT.len() as u64,
            ..Default::default()
        });
        out.write_dynamic_section_header(dynamic);
        out.write_shstrtab_section_header();
        Ok(bytes)
    }
}

/// Writable, since the loader relocates the dynamic section in place.
fn segment(p_type: elf::ProgramType, start: u64, bytes: u64, p_align: u64) -> ProgramHeader {
    ProgramHeader {
        p_type,
        p_flags: elf::PF_R | elf::PF_W,
        p_offset: start,
        p_vaddr: start,
        p_paddr: start,
        p_filesz: bytes,
        p_memsz: bytes,
        p_align,
    }
}
