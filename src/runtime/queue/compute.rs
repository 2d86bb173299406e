//! An operator's kernel bound to memory.

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use crate::base::{Access, Error, Finding, Footprint, Kind, Launch, Operand, Result, Role, Status, Tuning, View, Work};
use crate::runtime::memory::Region;

pub struct Compute {
    pub work: Arc<Work>,
    /// The memory of the inputs, the outputs and the workspace, which stays valid even if the program frees it.
    pub regions: SmallVec<[Region; 4]>,
    pub injected_fault: Option<Status>,
    /// Partly unwritten inputs with their gaps. Only the run shows whether the kernel reads from those.
    doubtful_inputs: Vec<(usize, Vec<Range<usize>>)>,
}

impl Compute {
    pub fn new(work: Arc<Work>) -> Compute {
        Compute { work, regions: SmallVec::new(), injected_fault: None, doubtful_inputs: Vec::new() }
    }

    /// Marks the outputs as written, after looking for an input that nothing wrote.
    pub(super) fn track_writes(&mut self, accesses: &[Access]) -> Option<Finding> {
        let (inputs, mut finding) = (self.work.inputs.len(), None);
        for (position, (access, region)) in accesses.iter().zip(&self.regions).take(inputs).enumerate() {
            let gaps = region.unwritten();
            let Some(gap) = first_gap_in(&access.bytes, &gaps) else {
                continue;
            };
            if self.work.kernel.reads_selectively(position) && gap != access.bytes.extent() {
                self.doubtful_inputs.push((position, gaps));
            } else {
                finding.get_or_insert_with(|| uninitialized(access, region, gap));
            }
        }
        let outputs = accesses.iter().zip(&self.regions).skip(inputs).take(self.work.outputs.len());
        outputs.for_each(|(access, region)| region.mark_written(&access.bytes));
        finding.inspect(|_| self.doubtful_inputs.clear())
    }

    pub(super) fn run(&self, accesses: &[Access], tuning: Tuning, findings: &mut Vec<Finding>) -> Result<()> {
        if let Some(status) = self.injected_fault {
            return Err(Error::new(status, "the task failed because a fault was injected"));
        }
        let Work { inputs, outputs, kernel, .. } = &*self.work;
        let mut views = SmallVec::<[View; 4]>::new();
        for (operand, region) in inputs.iter().chain(outputs).zip(&self.regions) {
            views.push(view(operand, region));
        }
        let (inputs, outputs) = views.split_at(inputs.len());
        let launch = Launch { inputs, outputs, workspace: self.regions[views.len()].bytes(), tuning };
        findings.extend(self.doubtful_inputs.iter().find_map(|(position, gaps)| {
            let (access, mut hit) = (&accesses[*position], None);
            kernel.visit_reads(&launch, *position, &mut |read| {
                hit = hit.take().or_else(|| first_gap_in(&read.shifted(access.bytes.extent().start), gaps));
            });
            hit.map(|gap| uninitialized(access, &self.regions[*position], gap))
        }));
        findings.extend(kernel.run(&launch)?);
        Ok(())
    }
}

fn view<'a>(operand: &Operand, region: &'a Region) -> View<'a> {
    View::new(region.bytes(), operand.dtype(), operand.dims(), operand.strides()).expect("the region spans the view")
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
