//! What phase one of an operator leaves for phase two.

use std::sync::Arc;

use smallvec::SmallVec;

use super::{Bytes, Finding, Footprint, Isa, Operand, Result, View};

/// The card hands out workspace in blocks of this size.
const WORKSPACE_BLOCK: usize = 512;

/// How kernels may use the CPU. Results never depend on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tuning {
    pub threads: usize,
    /// The most that kernels may use; `None` takes the best that the CPU has.
    pub isa: Option<Isa>,
}

/// The operands of a plan, in its order, bound to memory.
///
/// No output overlaps itself, the workspace or an input, unless the plan allows it to be that very input.
pub struct Launch<'a> {
    pub inputs: &'a [View<'a>],
    pub outputs: &'a [View<'a>],
    /// At least the scratch bytes that the plan asked for, with any contents.
    pub workspace: Bytes<'a>,
    pub tuning: Tuning,
}

/// `Err` faults the stream; `Ok(Some(_))` is a mistake that this product lets pass.
pub type Outcome = Result<Option<Finding>>;

/// The work of an operator. Any closure from a [`Launch`] to an [`Outcome`] is one.
pub trait Kernel: Send + Sync {
    fn run(&self, launch: &Launch) -> Outcome;

    /// Whether only the parts of this input that [`Kernel::visit_reads`] lists reach the result.
    fn reads_selectively(&self, _input: usize) -> bool {
        false
    }

    /// Lists the bytes read from a selectively read input, counted from its first element.
    ///
    /// It is asked only about inputs that are partly uninitialised, so it need not be fast.
    fn visit_reads(&self, _launch: &Launch, _input: usize, _visit: &mut dyn FnMut(Footprint)) {}
}

impl<F: Fn(&Launch) -> Outcome + Send + Sync> Kernel for F {
    fn run(&self, launch: &Launch) -> Outcome {
        self(launch)
    }
}

/// A kernel with its operands. It holds no address, because repeatable executors get new ones.
pub struct Work<K: ?Sized = dyn Kernel> {
    pub inputs: SmallVec<[Operand; 3]>,
    pub outputs: SmallVec<[Operand; 1]>,
    /// The positions of the inputs that an output may coincide with, element for element.
    pub in_place: &'static [usize],
    scratch_bytes: usize,
    pub kernel: K,
}

#[derive(Default)]
pub struct Plan {
    /// `None` for a call on empty tensors, which touches nothing.
    pub work: Option<Arc<Work>>,
    /// Warnings to report if phase one succeeds.
    pub findings: Vec<Finding>,
}

impl Plan {
    pub fn new(
        inputs: impl IntoIterator<Item = Operand>,
        outputs: impl IntoIterator<Item = Operand>,
        kernel: impl Kernel + 'static,
    ) -> Plan {
        let (inputs, outputs) = (inputs.into_iter().collect(), outputs.into_iter().collect());
        let work = Arc::new(Work { inputs, outputs, in_place: &[], scratch_bytes: 0, kernel });
        Plan { work: Some(work), findings: Vec::new() }
    }

    pub fn empty() -> Plan {
        Plan::default()
    }

    pub fn in_place(mut self, inputs: &'static [usize]) -> Plan {
        self.work.iter_mut().filter_map(Arc::get_mut).for_each(|work| work.in_place = inputs);
        self
    }

    pub fn with_scratch(mut self, bytes: usize) -> Plan {
        self.work.iter_mut().filter_map(Arc::get_mut).for_each(|work| work.scratch_bytes = bytes);
        self
    }

    pub fn with_findings(mut self, findings: impl IntoIterator<Item = Finding>) -> Plan {
        self.findings.extend(findings);
        self
    }
}

impl Work {
    /// Never 0, so that a program which neglects the workspace fails here as it can on the card.
    pub fn workspace_size(&self) -> usize {
        self.scratch_bytes.max(1).div_ceil(WORKSPACE_BLOCK).saturating_mul(WORKSPACE_BLOCK)
    }
}
