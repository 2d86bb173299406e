//! Runs a launch that the program has got wrong, for `--keep-going`.
//!
//! Each operand gets a private copy, so the kernel meets no overlap and no end of an allocation. Bytes outside the
//! allocation read as zeros, and what is written to them is dropped.

use std::sync::atomic::AtomicU8;

use crate::base::{Bound, Bytes, Footprint, Launch, Work};
use crate::runtime::memory::{Region, copy_bytes};

/// A copy of each operand that has elements, and then a workspace. `memory` has what lies inside their allocations.
pub(super) fn stage<'a>(work: &Work, memory: impl Iterator<Item = Bytes<'a>>) -> Vec<Vec<AtomicU8>> {
    let zeroed = |length| {
        let mut bytes = Vec::new();
        bytes.try_reserve_exact(length).expect("the host has memory for a copy");
        bytes.resize_with(length, AtomicU8::default);
        bytes
    };
    let copies = work.operands.in_memory().zip(memory).map(|((_, operand, _), inside)| {
        let copy = zeroed(operand.footprint().extent().len());
        let length = inside.len().min(copy.len());
        copy_bytes(&copy[..length], &inside[..length]);
        copy
    });
    copies.chain([zeroed(work.workspace_size())]).collect()
}

/// Where two outputs overlap, the earlier in the signature wins.
pub(super) fn write_back(work: &Work, launch: &Launch, regions: &[Region]) {
    let operands: Vec<_> = work.operands.in_memory().zip(regions).collect();
    for ((position, operand, usage), region) in operands.into_iter().rev() {
        let (Bound::Written(copy), inside) = (&launch.operands[position], region.bytes()) else {
            continue;
        };
        let mut write = |written: Footprint| {
            for run in written.clipped(&(0..inside.len())).iter().flat_map(Footprint::runs) {
                copy_bytes(&inside[run.clone()], &copy.bytes()[run]);
            }
        };
        match usage.is_partial() {
            true => work.kernel.visit_touched(launch, position, &mut write),
            false => write(operand.footprint().translated(operand.footprint().extent().start, 0)),
        }
    }
}
