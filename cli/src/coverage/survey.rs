//! What the files have been seen to name and to define.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::rc::Rc;

use serde::Serialize;

use super::names::{Likeness, Names};
use crate::cann;

/// From the weakest sign that a function is needed to the strongest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Evidence {
    /// A string that `dlsym` would take, or a weak symbol. The program may do without it.
    Lookup,
    Source,
    /// An undefined symbol: the file does not link or load without it.
    Link,
}

#[derive(Clone)]
pub struct Place {
    pub file: Rc<str>,
    /// A binary has none.
    pub line: Option<u32>,
}

pub struct Mention {
    /// The first place with the strongest evidence.
    pub place: Place,
    pub evidence: Evidence,
    /// As they are spelled: an operator has two.
    pub symbols: BTreeSet<String>,
}

#[derive(Serialize)]
pub struct Unread {
    pub file: String,
    pub reason: String,
}

pub struct Survey<'a> {
    pub names: &'a Names,
    pub mentions: BTreeMap<String, Mention>,
    pub definitions: HashMap<String, Place>,
    /// Variables, types and C++ functions that are only spelled like CANN's.
    pub lookalikes: HashSet<String>,
    pub kernel_files: BTreeSet<String>,
    pub unread: Vec<Unread>,
    pub files_read: usize,
}

impl<'a> Survey<'a> {
    pub fn new(names: &'a Names) -> Survey<'a> {
        Survey {
            names,
            mentions: BTreeMap::new(),
            definitions: HashMap::new(),
            lookalikes: HashSet::new(),
            kernel_files: BTreeSet::new(),
            unread: Vec::new(),
            files_read: 0,
        }
    }

    pub fn mention(&mut self, symbol: &str, evidence: Evidence, place: Place) {
        let first = || Mention { place: place.clone(), evidence, symbols: BTreeSet::new() };
        let mention = self.mentions.entry(cann::without_phase(symbol).to_owned()).or_insert_with(first);
        mention.symbols.insert(symbol.to_owned());
        if evidence > mention.evidence {
            (mention.place, mention.evidence) = (place, evidence);
        }
    }

    /// The files have a C function of this name.
    pub fn define(&mut self, symbol: &str, place: Place) {
        self.definitions.entry(cann::without_phase(symbol).to_owned()).or_insert(place);
    }

    /// The files give this name to something else. A wrapper may share the name of the function that it calls.
    pub fn note_lookalike(&mut self, word: &str) {
        if self.names.likeness(word) == Likeness::Plausible {
            self.lookalikes.insert(word.to_owned());
        }
    }
}
