//! The blocks that an allocator has marked inside one of its allocations.

use std::ops::Range;
use std::sync::{Mutex, OnceLock};

use rangemap::RangeMap;

use crate::base::{Finding, Kind, Role, Site, lock};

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

    /// With `is_bounded`, the block is held to its size until it is freed.
    pub fn allocate(&self, block: Range<usize>, allocated: Site, is_bounded: bool) {
        self.set(Mark { block, allocated, life: if is_bounded { Life::Live } else { Life::Unknown } });
    }

    pub fn free(&self, address: usize, site: Site) -> Result<(), Finding> {
        let mistake = |what: &str| Finding::new(Kind::BadFree, format!("ptr is {address:#x}, {what}"));
        // A later mark may have taken the block's end.
        let left = self.0.get().and_then(|marks| Some(lock(marks).get_key_value(&address)?.0.end));
        match self.at(address).filter(|mark| mark.block.start == address).zip(left) {
            Some((Mark { life: Life::Freed(freed), allocated, .. }, _)) => {
                Err(mistake("a block that is free already").with(Role::Allocation, allocated).with(Role::Free, freed))
            }
            Some((mark, end)) => {
                self.set(Mark { block: address..end, life: Life::Freed(site), ..mark });
                Ok(())
            }
            None => Err(mistake("which is not the start of a marked block")),
        }
    }

    /// The call that marked the block at `address`.
    pub fn allocation(&self, address: usize) -> Option<Site> {
        self.at(address).map(|mark| mark.allocated)
    }

    pub fn start(&self, address: usize) -> Option<usize> {
        self.at(address).map(|mark| mark.block.start)
    }

    /// What has become of the block that `allocated` marked at `address`, if it has not stayed as it was.
    pub fn fate(&self, name: &str, address: usize, allocated: Site) -> Option<Finding> {
        let mark = self.at(address)?;
        let finding = match mark.life {
            life if mark.allocated.serial != allocated.serial => {
                let message = format!("{name} ({address:#x}) is in a block that its pool has handed out again");
                let finding = Finding::new(Kind::UseAfterFree, message).with(Role::Free, mark.allocated);
                // Such a mark may only mean that the contents no longer count.
                if life == Life::Unknown { finding.into_warning() } else { finding }
            }
            Life::Freed(freed) => {
                let message = format!("{name} ({address:#x}) is in a block that its pool has freed");
                Finding::new(Kind::UseAfterFree, message).with(Role::Free, freed)
            }
            _ => return None,
        };
        Some(finding.with(Role::Allocation, allocated))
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
