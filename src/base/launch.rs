//! What a kernel gets when it runs, and what it gives back.

use std::ops::Index;
use std::sync::atomic::AtomicBool;

use super::{Bytes, Dims, Finding, Footprint, Isa, Result, View, ViewMut};

/// How kernels may use the CPU. Results never depend on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tuning {
    pub threads: usize,
    /// The most that kernels may use; `None` takes the best that the CPU has.
    pub isa: Option<Isa>,
}

/// The position of an operand that the plan only reads.
#[derive(Clone, Copy, Debug)]
pub struct InSlot(pub(super) usize);

/// The position of an operand that the plan writes.
#[derive(Clone, Copy, Debug)]
pub struct OutSlot(pub(super) usize);

impl OutSlot {
    pub fn position(self) -> usize {
        self.0
    }
}

/// An operand bound to memory.
pub enum Bound<'a> {
    Read(View<'a>),
    Written(ViewMut<'a>),
}

impl<'a> Bound<'a> {
    pub fn view(&self) -> &View<'a> {
        match self {
            Bound::Read(view) => view,
            Bound::Written(view) => view,
        }
    }
}

/// The operands of a plan, indexed by their slots.
///
/// No output overlaps itself, the workspace or another operand, unless the plan allows it to be that very input.
pub struct Launch<'a> {
    pub operands: &'a [Bound<'a>],
    /// At least the scratch bytes that the plan asked for, with any contents.
    pub workspace: Bytes<'a>,
    pub tuning: Tuning,
    /// Whether a result that is infinite becomes the largest number of its type, and one that is NaN becomes 0.
    pub saturates: bool,
    /// To be set if that happens, where the program may ask.
    pub overflowed: Option<&'a AtomicBool>,
}

impl<'a> Index<InSlot> for Launch<'a> {
    type Output = View<'a>;

    fn index(&self, slot: InSlot) -> &View<'a> {
        self.operands[slot.0].view()
    }
}

impl<'a> Index<OutSlot> for Launch<'a> {
    type Output = ViewMut<'a>;

    fn index(&self, slot: OutSlot) -> &ViewMut<'a> {
        match &self.operands[slot.0] {
            Bound::Written(view) => view,
            Bound::Read(_) => unreachable!("the slot is of another plan"),
        }
    }
}

/// What a kernel that has not faulted has to say.
#[derive(Default)]
pub struct Done {
    /// A mistake that this product lets pass.
    pub finding: Option<Finding>,
    /// The shapes of the outputs that the data decides.
    pub shapes: Vec<(OutSlot, Dims)>,
}

impl From<Option<Finding>> for Done {
    fn from(finding: Option<Finding>) -> Done {
        Done { finding, shapes: Vec::new() }
    }
}

/// The work of an operator. Any closure from a [`Launch`] to a [`Done`] is one.
pub trait Kernel: Send + Sync {
    /// An error faults the stream.
    fn run(&self, launch: &Launch) -> Result<Done>;

    /// Lists the bytes that it uses of the operand at `position`, counted from that one's first element.
    ///
    /// It is asked only about operands that are used in part, and not at every launch, so it need not be fast. It
    /// may be asked long after the run, when only the integer and BOOL operands that the plan just reads still hold what
    /// they did.
    fn visit_touched(&self, _launch: &Launch, _position: usize, _visit: &mut dyn FnMut(Footprint)) {}
}

impl<F: Fn(&Launch) -> Result<Done> + Send + Sync> Kernel for F {
    fn run(&self, launch: &Launch) -> Result<Done> {
        self(launch)
    }
}
