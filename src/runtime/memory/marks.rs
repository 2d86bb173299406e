//! The blocks that an allocator has marked inside one of its allocations.

use std::ops::Range;
use std::sync::{Mutex, OnceLock};

use rangemap::RangeMap;

use super::region::{Pool, Region};
use crate::base::status::ACL_ERROR_INVALID_PARAM;
use crate::base::{Error, Finding, Kind, Result, Role, Site, lock};
use crate::runtime::State;

/// Most allocations never get one.
#[derive(Default)]
pub(super) struct Marks(OnceLock<Box<Mutex<RangeMap<usize, Mark>>>>);

#[derive(Clone, PartialEq, Eq)]
struct Mark {
    block: Range<usize>,
    allocated: Site,
    life: Life,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Life {
    /// The allocator does not say when its blocks end.
    Unknown,
    Live,
    Freed(Site),
}

impl Marks {
    #[inline(always)]
    pub fn exist(&self) -> bool {
        self.0.get().is_some()
    }

    fn at(&self, address: usize) -> Option<Mark> {
        self.0.get().and_then(|marks| lock(marks).get(&address).cloned())
    }

    fn set(&self, mark: Mark) {
        lock(self.0.get_or_init(Box::default)).insert(mark.block.clone(), mark);
    }

    /// The call that marked the block at `address`.
    pub fn allocation(&self, address: usize) -> Option<Site> {
        self.at(address).map(|mark| mark.allocated)
    }

    pub fn start(&self, address: usize) -> Option<usize> {
        self.at(address).map(|mark| mark.block.start)
    }

    pub fn misuse(&self, name: &str, used: &Range<usize>) -> Option<Finding> {
        let Mark { block, allocated, life } = self.at(used.start).filter(|_| !used.is_empty())?;
        let (needed, length) = (used.end - block.start, block.len());
        let finding = match life {
            Life::Freed(freed) => {
                let message =
                    format!("{name} ({:#x}) is in a block of {length} bytes that its pool has freed", used.start);
                Finding::new(Kind::UseAfterFree, message).with(Role::Free, freed)
            }
            Life::Live if needed > length => {
                let message =
                    format!("{name} needs {needed} bytes, counted from the start of its block, which has {length}");
                Finding::new(Kind::OutOfBounds, message)
            }
            _ => return None,
        };
        Some(finding.with(Role::Allocation, allocated))
    }
}

impl State {
    fn pool_region(&self, address: usize, size: usize) -> Result<Region> {
        let refuse = |problem: String| {
            Error::new(ACL_ERROR_INVALID_PARAM, format!("{problem}; a block must lie inside live device memory"))
        };
        if size == 0 {
            return Err(refuse("size is 0".to_owned()));
        }
        let region = self.memory.resolve("ptr", address, 0..size).map_err(|finding| refuse(finding.message))?;
        region.filter(|region| region.pool != Pool::Pinned).ok_or_else(|| refuse(format!("ptr is {address:#x}")))
    }

    /// With `is_bounded`, the block is held to its size until it is marked as freed.
    pub(in crate::runtime) fn mark(&mut self, address: usize, size: usize, is_bounded: bool) -> Result<Region> {
        let (region, life) = (self.pool_region(address, size)?, if is_bounded { Life::Live } else { Life::Unknown });
        if self.config.checks {
            region.storage.marks.set(Mark { block: address..address + size, allocated: self.site, life });
        }
        Ok(region)
    }

    pub fn mark_freed(&mut self, address: usize) -> Result<()> {
        let marks = &self.pool_region(address, 1)?.storage.marks;
        let refuse = |what: &str| Finding::new(Kind::BadFree, format!("ptr is {address:#x}, {what}"));
        match marks.at(address).filter(|mark| mark.block.start == address) {
            _ if !self.config.checks => Ok(()),
            Some(Mark { life: Life::Freed(freed), allocated, .. }) => Err(refuse("a block that is free already")
                .with(Role::Allocation, allocated)
                .with(Role::Free, freed)
                .refuse(ACL_ERROR_INVALID_PARAM)),
            Some(mark) => {
                // A later mark may have taken its end.
                let end =
                    lock(marks.0.get_or_init(Box::default)).get_key_value(&address).map_or(address, |it| it.0.end);
                marks.set(Mark { block: address..end, life: Life::Freed(self.site), ..mark });
                Ok(())
            }
            None => Err(refuse("which is not the start of a marked block").refuse(ACL_ERROR_INVALID_PARAM)),
        }
    }
}
