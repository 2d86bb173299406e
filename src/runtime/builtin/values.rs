//! Writing a word of device memory from a stream, and holding a stream until one has some value.

use super::check_aligned;
use crate::base::{Access, Accesses, Result, StreamId};
use crate::runtime::memory::Region;
use crate::runtime::queue::{Builtin, Condition, Effect, WORD_BYTES, Watch, WordTest};
use crate::runtime::{Handle, Session, State};

impl State {
    fn bind_word(&mut self, stream: StreamId, address: usize, writes: bool) -> Result<(Vec<Region>, Accesses)> {
        check_aligned("devAddr", address, WORD_BYTES)?;
        self.bind_spans(stream, &[("devAddr", address, WORD_BYTES, writes)])
    }
}

impl Session {
    pub fn write_value(&mut self, address: usize, value: u64, stream: Handle) -> Result<()> {
        let id = self.open_stream(stream)?;
        let (regions, claimed) = self.bind_word(id, address, true)?;
        let accesses = claimed.iter().map(|access| Access { name: Access::SIGNAL, writes: false, ..access.clone() });
        self.enqueue_builtin(id, accesses.collect(), Builtin { regions, claimed, effect: Effect::Store(value) })
    }

    pub fn wait_value(&mut self, address: usize, test: WordTest, value: u64, stream: Handle) -> Result<()> {
        let id = self.open_stream(stream)?;
        let (mut regions, accesses) = self.bind_word(id, address, false)?;
        let watch = Watch { region: regions.remove(0), accesses: accesses.clone(), test, value };
        self.enqueue_gate(id, accesses, Condition::Value(watch.into()), None)
    }
}
