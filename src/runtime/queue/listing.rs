//! Keeps the means to list what an indexed task touched, since a race with it may be suspected only after it has run.
//!
//! Its indices stay where they are, and are copied only if something is about to overwrite them.

use std::collections::VecDeque;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::{Arc, OnceLock, Weak};

use smallvec::SmallVec;

use super::compute::Compute;
use crate::base::{Access, Bytes, DataType, Footprint, Listing, Tuning, Use};
use crate::runtime::memory::{Copied, Region};

/// Each write is compared with this many at most. Older ones are copied.
const MOST_WATCHED: usize = 16;

fn can_index(dtype: DataType) -> bool {
    use DataType::*;
    matches!(
        dtype,
        ACL_BOOL | ACL_INT8 | ACL_UINT8 | ACL_INT16 | ACL_UINT16 | ACL_INT32 | ACL_UINT32 | ACL_INT64 | ACL_UINT64
    )
}

/// An operand that may say which bytes of another are touched.
struct Indices {
    region: Region,
    /// All addresses through which it may be written.
    extents: SmallVec<[Range<usize>; 1]>,
    /// Set once the region no longer tells; `None` if they are lost.
    copy: OnceLock<Option<Copied>>,
}

impl Indices {
    fn save(&self) {
        self.copy.get_or_init(|| self.region.copied());
    }

    fn bytes(&self) -> Option<Bytes<'_>> {
        self.copy.get().map_or(Some(self.region.bytes()), |copy| copy.as_ref().map(Copied::bytes))
    }

    fn is_written_by(&self, access: &Access) -> bool {
        let written = access.bytes.extent();
        access.writes && self.extents.iter().any(|extent| extent.start < written.end && written.start < extent.end)
    }
}

/// Indices that somebody may still ask for and that have no copy, oldest first.
#[derive(Default)]
pub(super) struct Watched(VecDeque<Weak<Indices>>);

impl Watched {
    /// Before work with these accesses starts.
    pub fn save_from(&mut self, accesses: &[Access]) {
        self.0.retain(|indices| {
            let Some(indices) = indices.upgrade() else { return false };
            let is_in_danger = accesses.iter().any(|access| indices.is_written_by(access));
            if is_in_danger {
                indices.save();
            }
            !is_in_danger
        });
    }

    fn watch(&mut self, indices: Indices) -> Arc<Indices> {
        let is_same = |other: &Arc<Indices>| std::ptr::eq(other.region.bytes(), indices.region.bytes());
        if let Some(known) = self.0.iter().rev().filter_map(Weak::upgrade).find(is_same) {
            return known;
        }
        if self.0.len() == MOST_WATCHED {
            self.0.pop_front().and_then(|oldest| oldest.upgrade()).inspect(|oldest| oldest.save());
        }
        let indices = Arc::new(indices);
        self.0.push_back(Arc::downgrade(&indices));
        indices
    }

    /// `is_unsettled` says of an extent whether it may hold something else than what the task sees there.
    pub fn listing(
        &mut self,
        compute: Compute,
        accesses: &[Access],
        is_unsettled: impl Fn(Range<usize>) -> bool,
    ) -> Arc<dyn Listing> {
        // Behind the workspace come the same accesses again, at their physical addresses.
        let twins = accesses[compute.regions.len()..].iter().filter(|twin| !twin.writes && twin.part.is_none());
        let mut indices = SmallVec::new();
        for (number, (_, operand, usage)) in compute.work.operands.in_memory().enumerate() {
            if *usage != Use::Reads || !can_index(operand.dtype()) {
                continue;
            }
            let own = &accesses[number];
            let names = [own].into_iter().chain(twins.clone().filter(|twin| twin.name == own.name));
            let extents: SmallVec<_> = names.map(|access| access.bytes.extent()).collect();
            let (is_lost, region) = (extents.iter().cloned().any(&is_unsettled), compute.regions[number].clone());
            indices.push(match is_lost {
                true => (number, Arc::new(Indices { region, extents, copy: OnceLock::from(None) })),
                false => (number, self.watch(Indices { region, extents, copy: OnceLock::new() })),
            });
        }
        let accesses = accesses.iter().filter(|access| access.part.is_some()).cloned().collect();
        Arc::new(Finished { compute, accesses, indices })
    }
}

struct Finished {
    compute: Compute,
    accesses: SmallVec<[Access; 1]>,
    /// Each with the number of its region.
    indices: SmallVec<[(usize, Arc<Indices>); 1]>,
}

impl Listing for Finished {
    fn accesses(&self) -> &[Access] {
        &self.accesses
    }

    fn index_bytes(&self) -> usize {
        self.indices.iter().map(|(_, indices)| indices.region.bytes().len()).sum()
    }

    fn list(&self, access: &Access, visit: &mut dyn FnMut(Footprint)) -> bool {
        let mut memory: Vec<_> = self.compute.regions.iter().map(Region::bytes).collect();
        for (number, indices) in &self.indices {
            let Some(bytes) = indices.bytes() else { return false };
            memory[*number] = bytes;
        }
        // An access in physical addresses may be of only a piece of its operand.
        let extent = access.bytes.extent();
        let mut clip = |piece: Footprint| piece.clipped(&extent).into_iter().for_each(&mut *visit);
        let tuning = Tuning { threads: 1, isa: None };
        let list = || self.compute.bind(memory, tuning, |launch| self.compute.visit_touched(launch, access, &mut clip));
        catch_unwind(AssertUnwindSafe(list)).is_ok()
    }
}
