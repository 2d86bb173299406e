//! A program may race on its memory, but the library must not: conflicting work never runs at the same moment.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

use smallvec::SmallVec;

use crate::base::status::ACL_ERROR_RT_INTERNAL_ERROR;
use crate::base::{Access, Error, IntervalMap, Result};
use crate::os::HeapUser;
use crate::runtime::Session;

/// A launch with lists has thousands of accesses, too many to compare each with each.
const FEW: usize = 16;

/// The extents that a running task or copy uses, each with whether it is written.
enum Claim {
    Few(SmallVec<[(Range<usize>, bool); 4]>),
    Many(IntervalMap<bool>),
}

impl Claim {
    fn of(accesses: &[Access]) -> Claim {
        let extents = accesses.iter().map(|access| (access.bytes.extent(), access.writes));
        if accesses.len() <= FEW {
            return Claim::Few(extents.collect());
        }
        let mut map = IntervalMap::default();
        extents.for_each(|(extent, writes)| map.values_mut(extent.into()).push(writes));
        Claim::Many(map)
    }

    fn bars(&self, extent: Range<usize>, writes: bool) -> bool {
        match self {
            Claim::Few(claimed) => claimed.iter().any(|(other, is_written)| {
                (writes || *is_written) && extent.start < other.end && other.start < extent.end
            }),
            Claim::Many(claimed) => claimed.overlapping(extent).any(|&is_written| writes || is_written),
        }
    }
}

#[derive(Default)]
pub(super) struct Claims {
    held: Vec<(u64, Claim)>,
    made: u64,
}

impl Claims {
    pub fn is_empty(&self) -> bool {
        self.held.is_empty()
    }

    pub fn bar_extent(&self, extent: Range<usize>, writes: bool) -> bool {
        self.held.iter().any(|(_, claim)| claim.bars(extent.clone(), writes))
    }

    pub fn bar(&self, accesses: &[Access]) -> bool {
        !self.is_empty() && accesses.iter().any(|access| self.bar_extent(access.bytes.extent(), access.writes))
    }
}

impl Session {
    /// Runs `work` without the lock, as soon as nothing that conflicts with `accesses` is running.
    pub(in crate::runtime) fn run_claimed<T>(
        &mut self,
        accesses: &[Access],
        work: impl FnOnce() -> Result<T>,
    ) -> Result<T> {
        while self.scheduler.claims.bar(accesses) {
            self.await_progress(None);
        }
        self.scheduler.indices.save_from(accesses);
        let claims = &mut self.scheduler.claims;
        claims.made += 1;
        let number = claims.made;
        claims.held.push((number, Claim::of(accesses)));
        let running = HeapUser::enter();
        let result = self.unlocked(|| {
            let _running = running;
            catch_unwind(AssertUnwindSafe(work))
        });
        self.scheduler.claims.held.retain(|&(other, _)| other != number);
        result.unwrap_or_else(|_| {
            Err(Error::new(ACL_ERROR_RT_INTERNAL_ERROR, "a task panicked; this is a bug in aclsim"))
        })
    }
}
