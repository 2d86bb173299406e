//! An operator's kernel bound to memory.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use smallvec::SmallVec;

use crate::base::{Access, Bound, Bytes, Dims, Error, Finding, Footprint, Kind, Launch, Operand, Operands, OutSlot};
use crate::base::{Result, Role, Status, Tuning, Use, View, ViewMut, Work};
use crate::runtime::memory::Region;

pub struct Compute {
    pub work: Arc<Work>,
    /// The memory of the operands that have elements, and then of the workspace. It stays valid even if the program
    /// frees it.
    pub regions: SmallVec<[Region; 4]>,
    pub injected_fault: Option<Status>,
    /// Where phase two waits for the shapes that the data decides.
    pub shapes: Option<Arc<OnceLock<Vec<(OutSlot, Dims)>>>>,
    doubtful_inputs: Vec<Doubt>,
}

/// A partly unwritten operand that is read in part. Only the run shows whether the kernel reads from its gaps.
struct Doubt {
    /// Among the operands, and among the accesses.
    position: usize,
    number: usize,
    gaps: Vec<Range<usize>>,
}

impl Compute {
    pub fn new(work: Arc<Work>) -> Compute {
        Compute { work, regions: SmallVec::new(), injected_fault: None, shapes: None, doubtful_inputs: Vec::new() }
    }

    /// Marks the outputs as written, after looking for an input that nothing wrote.
    pub(super) fn track_writes(&mut self, accesses: &[Access]) -> Option<Finding> {
        let mut finding = None;
        let bound = || self.work.operands.in_memory().zip(accesses.iter().zip(&self.regions));
        for (number, ((position, _, usage), (access, region))) in bound().enumerate() {
            let Some(gap) = usage.reads().then(|| region.first_unwritten(&access.bytes)).flatten() else {
                continue;
            };
            if usage.is_partial() && gap != access.bytes.extent() {
                self.doubtful_inputs.push(Doubt { position, number, gaps: region.unwritten() });
            } else {
                finding.get_or_insert_with(|| uninitialized(access, region, gap));
            }
        }
        let outputs = bound().filter(|((.., usage), _)| usage.writes());
        outputs.for_each(|(_, (access, region))| region.mark_written(&access.bytes));
        finding.inspect(|_| self.doubtful_inputs.clear())
    }

    pub(super) fn run(&self, accesses: &[Access], tuning: Tuning, findings: &mut Vec<Finding>) -> Result<()> {
        if let Some(status) = self.injected_fault {
            return Err(Error::new(status, "the task failed because a fault was injected"));
        }
        let (Work { operands, kernel, .. }, mut memory) = (&*self.work, self.regions.iter().map(Region::bytes));
        let mut views = SmallVec::new();
        bind_views(operands, &mut memory, self.regions.iter().any(Region::may_have_aliases), &mut views);
        let bound = operands.in_memory().zip(accesses.iter().zip(&self.regions));
        let filled = bound.filter(|((.., usage), _)| usage.writes() && !usage.is_partial());
        filled.for_each(|(_, (access, region))| region.expect_write(&access.bytes));
        let launch = Launch { operands: &views, workspace: memory.next().expect("it comes last"), tuning };
        findings.extend(self.doubtful_inputs.iter().find_map(|Doubt { position, number, gaps }| {
            let (access, mut hit) = (&accesses[*number], None);
            kernel.visit_touched(&launch, *position, &mut |read| {
                hit = hit.take().or_else(|| first_gap_in(&read.shifted(access.bytes.extent().start), gaps));
            });
            hit.map(|gap| uninitialized(access, &self.regions[*number], gap))
        }));
        let done = kernel.run(&launch)?;
        findings.extend(done.finding);
        if let Some(shapes) = &self.shapes {
            shapes.get_or_init(|| done.shapes);
        }
        Ok(())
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
        views.push(bind_view(operand, usage, bytes).expect("the region spans the view"));
    }
}

fn bind_view<'a>(operand: &Operand, usage: &Use, bytes: Bytes<'a>) -> Option<Bound<'a>> {
    let (dtype, dims, strides) = (operand.dtype(), operand.dims(), operand.strides());
    match usage.writes() {
        true => ViewMut::new(bytes, dtype, dims, strides).map(Bound::Written),
        false => View::new(bytes, dtype, dims, strides).map(Bound::Read),
    }
}

/// `gaps` are sorted and apart.
fn first_gap_in(bytes: &Footprint, gaps: &[Range<usize>]) -> Option<Range<usize>> {
    let extent = bytes.extent();
    let nearby = gaps[gaps.partition_point(|gap| gap.end <= extent.start)..].iter();
    let mut nearby = nearby.take_while(|gap| gap.start < extent.end);
    nearby.find(|gap| bytes.overlaps(&Footprint::contiguous(gap.start, gap.len()))).cloned()
}

fn uninitialized(access: &Access, region: &Region, gap: Range<usize>) -> Finding {
    let (name, first, end) = (access.name, region.offset_of(gap.start), region.offset_of(gap.end));
    let message = format!("{name} is read where nothing has written: bytes {first}..{end} of its allocation");
    Finding::new(Kind::UninitializedRead, message).with(Role::Allocation, access.allocation)
}
