//! An operator's kernel bound to memory.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

use smallvec::SmallVec;

use super::staging;
use crate::base::{Access, Bound, Bytes, Dims, Error, Finding, Footprint, Launch, Operands, OutSlot};
use crate::base::{Part, Result, Status, Tuning, View, ViewMut, Work};
use crate::runtime::memory::Region;

type Shapes = Vec<(OutSlot, Dims)>;

#[derive(Clone)]
pub struct Compute {
    pub work: Arc<Work>,
    /// The memory of the operands that have elements, and then of the workspace. It stays valid even if the program
    /// frees it.
    pub regions: SmallVec<[Region; 4]>,
    /// Whether its operands overlap or leave their allocations. The regions then have only what lies inside, and that
    /// of the workspace may be missing.
    pub is_staged: bool,
    pub saturates: bool,
    pub overflowed: Option<&'static AtomicBool>,
    pub injected_fault: Option<Status>,
    /// Whether it is part of a graph, whose faults the card reports under one status.
    pub is_replayed: bool,
    /// Where phase two waits for the shapes that the data decides.
    pub shapes: Option<Arc<OnceLock<Shapes>>>,
}

impl Compute {
    pub fn new(work: Arc<Work>) -> Compute {
        Compute {
            work,
            regions: SmallVec::new(),
            is_staged: false,
            saturates: false,
            overflowed: None,
            injected_fault: None,
            is_replayed: false,
            shapes: None,
        }
    }

    /// `memory` stands for the regions.
    pub(super) fn bind<'a, T>(
        &self,
        memory: impl IntoIterator<Item = Bytes<'a>>,
        tuning: Tuning,
        work: impl FnOnce(&Launch) -> T,
    ) -> T {
        if self.is_staged {
            let copies = staging::stage(&self.work, memory.into_iter());
            // An output may overlap itself, which threads must not race on.
            return self.bind_to(copies.iter().map(Vec::as_slice), Tuning { threads: 1, ..tuning }, work);
        }
        self.bind_to(memory, tuning, work)
    }

    fn bind_to<'a, T>(
        &self,
        memory: impl IntoIterator<Item = Bytes<'a>>,
        tuning: Tuning,
        work: impl FnOnce(&Launch) -> T,
    ) -> T {
        let (mut memory, mut views) = (memory.into_iter(), SmallVec::new());
        bind_views(&self.work.operands, &mut memory, self.regions.iter().any(Region::may_have_aliases), &mut views);
        let workspace = memory.next().expect("it comes last");
        work(&Launch { operands: &views, workspace, tuning, saturates: self.saturates, overflowed: self.overflowed })
    }

    /// The bytes that the kernel uses of an access in part.
    pub(super) fn visit_touched(&self, launch: &Launch, access: &Access, visit: &mut dyn FnMut(Footprint)) {
        if let Some(Part { position, origin }) = access.part {
            self.work.kernel.visit_touched(launch, position as usize, &mut |piece| visit(piece.shifted(origin)));
        }
    }

    pub(super) fn run(&self, accesses: &[Access], launch: &Launch) -> Result<Option<Finding>> {
        if let Some(status) = self.injected_fault {
            return Err(Error::new(status, "the task failed because a fault was injected"));
        }
        let bound = self.work.operands.in_memory().zip(accesses.iter().zip(&self.regions));
        let filled = bound.filter(|((.., usage), _)| usage.writes() && !usage.is_partial() && !self.is_staged);
        filled.for_each(|(_, (access, region))| region.expect_write(&access.bytes));
        let done = self.work.kernel.run(launch)?;
        if self.is_staged {
            staging::write_back(&self.work, launch, &self.regions);
        }
        if let Some(shapes) = &self.shapes {
            shapes.get_or_init(|| done.shapes);
        }
        Ok(done.finding)
    }
}

/// Takes the next of `memory` for each operand that has elements.
fn bind_views<'a>(
    operands: &Operands,
    memory: &mut impl Iterator<Item = Bytes<'a>>,
    has_aliases: bool,
    views: &mut SmallVec<[Bound<'a>; 4]>,
) {
    for (operand, usage) in operands.all() {
        let bytes = if operand.footprint().is_empty() { &[] } else { memory.next().expect("each has its region") };
        for input in &mut views[usage.may_be()] {
            if let Bound::Read(input) = input
                && (has_aliases || input.as_ptr() == bytes.as_ptr().cast())
            {
                input.mark_unstable();
            }
        }
        match usage.writes() {
            true => views.push(Bound::Written(ViewMut::of(bytes, operand))),
            false => views.push(Bound::Read(View::of(bytes, operand))),
        }
    }
}
