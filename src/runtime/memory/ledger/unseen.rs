//! Downloads that have run, but that the host has not waited for.
//!
//! They go to a shadow of the allocation, so any number of them takes at most its size again.

use std::io;
use std::ops::Range;

use crate::base::{Bytes, Footprint, IntervalMap, StreamId};
use crate::runtime::memory::bytes::{Span, copy_bytes};
use crate::runtime::memory::zeroed::Zeroed;

/// A shadow is given back once it is idle and has served this much, or half its size.
const WORN_BYTES: usize = 32 << 20;

#[derive(Default)]
pub struct Unseen {
    shadow: Option<Zeroed>,
    targets: IntervalMap<(StreamId, Footprint)>,
    served_bytes: usize,
    is_bypassed: bool,
}

impl Unseen {
    fn shadow(&self, memory: Span) -> Span<'_> {
        Span { start: memory.start, bytes: self.shadow.as_ref().map_or(&[], Zeroed::bytes) }
    }

    /// Has `write` fill in `bytes` of the shadow. Says whether they were not yet waiting for that stream.
    pub fn stage(
        &mut self,
        memory: Span,
        stream: StreamId,
        bytes: Footprint,
        write: impl FnOnce(Span),
    ) -> io::Result<bool> {
        if self.is_bypassed {
            write(memory);
            return Ok(false);
        }
        if self.shadow.is_none() {
            (self.shadow, self.served_bytes) = (Some(Zeroed::new(memory.bytes.len())?), 0);
        }
        write(self.shadow(memory));
        let (targets, target) = (self.targets.values_mut(bytes.extent().into()), (stream, bytes));
        let is_new = !targets.contains(&target);
        targets.extend(is_new.then_some(target));
        Ok(is_new)
    }

    /// The bytes must have been staged.
    pub fn show(&self, memory: Span, bytes: &Footprint) {
        if !self.is_bypassed {
            bytes.runs().for_each(|run| copy_bytes(memory.at(run.clone()), self.shadow(memory).at(run)));
        }
    }

    /// Shows all that is staged, and stages nothing more.
    pub fn bypass(&mut self, memory: Span) {
        self.targets.values().for_each(|(_, bytes)| self.show(memory, bytes));
        *self = Unseen { is_bypassed: true, ..Unseen::default() };
    }

    pub fn remove(&mut self, memory: Span, stream: StreamId, bytes: &Footprint) {
        self.targets.retain_at(bytes.extent().into(), |(owner, target)| (*owner, &*target) != (stream, bytes));
        self.served_bytes = self.served_bytes.saturating_add(bytes.extent().len());
        if self.targets.range_count() == 0 && self.served_bytes >= WORN_BYTES.min(memory.bytes.len() / 2) {
            self.shadow = None;
        }
    }

    pub fn touches(&self, addresses: Range<usize>) -> bool {
        self.targets.overlapping(addresses).next().is_some()
    }

    /// Copies `addresses` to `to` as the device sees them.
    pub fn read(&self, memory: Span, addresses: Range<usize>, to: Bytes) {
        copy_bytes(to, memory.at(addresses.clone()));
        let to = Span { start: addresses.start, bytes: to };
        for piece in self.targets.overlapping(addresses.clone()).flat_map(|(_, target)| target.clipped(&addresses)) {
            piece.runs().for_each(|run| copy_bytes(to.at(run.clone()), self.shadow(memory).at(run)));
        }
    }
}
