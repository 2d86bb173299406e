//! Tells the name of a CANN function from a type, a variable or another library's function.

use std::collections::HashSet;

use aclsim_analyzer::lexer::{self, Kind};
use anyhow::Result;

use crate::toolkit::{ADAPTER, HEADERS, LIBRARY};
use crate::{cann, elf_file};

/// A capital letter follows each of these.
const FAMILIES: [&str; 24] = [
    "acl",
    "aclblas",
    "acldump",
    "acldvpp",
    "aclfv",
    "aclgrph",
    "aclmdl",
    "aclnn",
    "aclop",
    "aclplatform",
    "aclprof",
    "aclrt",
    "aclsk",
    "aclsys",
    "acltdt",
    "aclvdec",
    "aclvenc",
    "Hccl",
    "Hcom",
    "Msprof",
    "drv",
    "hal",
    "rt",
    "rts",
];
const SNAKE_CASE_FAMILIES: [&str; 6] = ["aclrtlaunch_", "aclshmem_", "aclshmemx_", "dcmi_", "dsmi_", "hi_mpi_"];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Likeness {
    Unrelated,
    /// Spelled like one, which counts only where it is called, linked or looked up.
    Plausible,
    /// Counts wherever it stands.
    Known,
}

pub struct Names {
    exported: HashSet<&'static str>,
    stand_ins: HashSet<&'static str>,
    /// The types and parameters of our headers among them.
    header_words: HashSet<&'static str>,
}

impl Names {
    pub fn new() -> Result<Names> {
        let tokens = HEADERS.iter().flat_map(|(_, text)| lexer::code_tokens(text));
        Ok(Names {
            exported: elf_file::exports(LIBRARY)?.into_iter().collect(),
            stand_ins: elf_file::exports(ADAPTER)?.into_iter().filter(|name| is_in_a_family(name)).collect(),
            header_words: tokens.filter(|token| token.kind == Kind::Word).map(|token| token.text).collect(),
        })
    }

    /// A stand-in only refuses, so it does not count.
    pub fn aclsim_has(&self, symbol: &str) -> bool {
        self.exported.contains(symbol)
    }

    pub fn likeness(&self, word: &str) -> Likeness {
        let is_ours = |word: &str| self.exported.contains(word);
        if !is_in_a_family(word) {
            return if word.starts_with("Acl") && is_ours(word) { Likeness::Known } else { Likeness::Unrelated };
        }
        let is_phase_one = cann::without_phase(word) != word && is_in_a_family(cann::without_phase(word));
        if is_phase_one || is_ours(word) || cann::is_published(word) || self.stand_ins.contains(word) {
            Likeness::Known
        } else if self.header_words.contains(word) || word.ends_with("_t") || word.ends_with(cann::PHASE_ONE) {
            Likeness::Unrelated
        } else {
            Likeness::Plausible
        }
    }
}

/// Whether a string that is merely spelled like a function is more likely to be looked up than to be a label in a log
/// or a profile, or chance bytes.
pub fn is_distinctive(word: &str) -> bool {
    let after_acl = word.strip_prefix("acl").unwrap_or_default();
    word.len() >= 9 && !word.starts_with("Hccl") && !after_acl.starts_with(|it: char| it.is_ascii_uppercase())
}

fn is_in_a_family(word: &str) -> bool {
    let capital = word.bytes().skip(1).position(|byte| byte.is_ascii_uppercase());
    let has_prefix = capital.and_then(|at| word.get(..=at)).is_some_and(|prefix| FAMILIES.contains(&prefix));
    (has_prefix || SNAKE_CASE_FAMILIES.iter().any(|prefix| word.starts_with(prefix)))
        && word.bytes().all(lexer::is_word_byte)
}
