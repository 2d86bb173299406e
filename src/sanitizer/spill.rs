//! The last way to reach `aclsim run`: memory shared with it, which needs no descriptor, permission or disk space.

use std::fs::File;
use std::io;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::os::{map_shared_words, with_spare_descriptors};
use aclsim_protocol::run::{RunFolder, Spilled};

const WORD: usize = size_of::<u64>();

pub(super) struct Spill {
    words: &'static [AtomicU64],
    findings: Vec<&'static [AtomicU64]>,
}

impl Spill {
    pub fn open(run: &RunFolder) -> io::Result<Spill> {
        let words =
            with_spare_descriptors(|| map_shared_words(&File::options().read(true).write(true).open(run.spill())?))?;
        Ok(Spill { words, findings: Vec::new() })
    }

    /// What does not fit still moves the counter, which tells the launcher so.
    pub fn add(&mut self, spilled: &Spilled) {
        let Some((reserved, words)) = self.words.split_first() else { return };
        let mut line = format!("\n{}\n", serde_json::to_string(spilled).unwrap_or_default()).into_bytes();
        line.resize(line.len().next_multiple_of(WORD), b'\n');
        let start = reserved.fetch_add(line.len() as u64, Relaxed) as usize / WORD;
        let Some(room) = words.get(start..start + line.len() / WORD) else { return };
        room.iter().zip(line.as_chunks().0).for_each(|(word, &bytes)| word.store(u64::from_ne_bytes(bytes), Relaxed));
        self.findings.extend(matches!(spilled, Spilled::Finding { .. }).then_some(room));
    }

    pub fn clear_findings(&mut self) {
        self.findings.drain(..).flatten().for_each(|word| word.store(0, Relaxed));
    }
}
