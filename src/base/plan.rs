//! What phase one of an operator leaves for phase two.

use std::ops::Range;
use std::sync::Arc;

use smallvec::SmallVec;

use super::launch::{InSlot, Kernel, OutSlot};
use super::{In, InOut, Operand, Out, Storage};

/// The card hands out workspace in blocks of this size.
const WORKSPACE_BLOCK: usize = 512;

/// What a kernel does with an operand. Footprints, and so races, follow from this alone.
#[derive(Clone, Debug, PartialEq)]
pub enum Use {
    Reads,
    /// Only the bytes that [`Kernel::visit_touched`] lists.
    ReadsSome,
    /// It may coincide, element for element, with the operands at these positions.
    Writes {
        may_be: Range<usize>,
    },
    /// Only the bytes that [`Kernel::visit_touched`] lists.
    WritesSome,
    Updates,
    /// Only the bytes that [`Kernel::visit_touched`] lists.
    UpdatesSome,
    /// The data decides its shape: phase two waits for the kernel, and gives the descriptor that shape.
    Resizes,
}

impl Use {
    pub fn reads(&self) -> bool {
        matches!(self, Use::Reads | Use::ReadsSome | Use::Updates | Use::UpdatesSome)
    }

    pub fn writes(&self) -> bool {
        !matches!(self, Use::Reads | Use::ReadsSome)
    }

    pub fn is_partial(&self) -> bool {
        matches!(self, Use::ReadsSome | Use::WritesSome | Use::UpdatesSome)
    }

    /// The positions of the operands that it may coincide with.
    pub fn may_be(&self) -> Range<usize> {
        if let Use::Writes { may_be } = self { may_be.clone() } else { 0..0 }
    }
}

/// The operands of a plan. Declaring one gives the slot by which the kernel gets its view.
#[derive(Default)]
pub struct Operands(SmallVec<[(Operand, Use); 3]>);

impl Operands {
    pub fn reads(&mut self, input: In) -> InSlot {
        InSlot(self.push(input.0, Use::Reads))
    }

    pub fn reads_some(&mut self, input: In) -> InSlot {
        InSlot(self.push(input.0, Use::ReadsSome))
    }

    pub fn writes(&mut self, out: Out) -> OutSlot {
        self.overwrites(out, 0..0)
    }

    /// `out` may be the very same elements as any of the inputs at the positions `may_be`.
    pub fn overwrites(&mut self, out: Out, may_be: Range<usize>) -> OutSlot {
        OutSlot(self.push(out.0, Use::Writes { may_be }))
    }

    pub fn writes_some(&mut self, out: Out) -> OutSlot {
        OutSlot(self.push(out.0, Use::WritesSome))
    }

    pub fn updates(&mut self, target: InOut) -> OutSlot {
        OutSlot(self.push(target.0, Use::Updates))
    }

    pub fn updates_some(&mut self, out: Out) -> OutSlot {
        OutSlot(self.push(out.0, Use::UpdatesSome))
    }

    pub fn resizes(&mut self, out: Out) -> OutSlot {
        OutSlot(self.push(out.0, Use::Resizes))
    }

    pub fn all(&self) -> &[(Operand, Use)] {
        &self.0
    }

    /// Those that have elements, with their positions. The others need no memory.
    pub fn in_memory(&self) -> impl Iterator<Item = (usize, &Operand, &Use)> {
        let all = self.0.iter().enumerate().map(|(position, (operand, usage))| (position, operand, usage));
        all.filter(|(_, operand, _)| !operand.footprint().is_empty())
    }

    pub fn writes_nothing(&self) -> bool {
        !self.in_memory().any(|(.., usage)| usage.writes())
    }

    #[inline(always)]
    fn push(&mut self, operand: Operand, usage: Use) -> usize {
        self.0.push((operand, usage));
        self.0.len() - 1
    }
}

/// A kernel with its operands. Their addresses are looked up at each launch, because repeatable executors get new ones.
pub struct Work<K: ?Sized = dyn Kernel> {
    pub operands: Operands,
    scratch_bytes: usize,
    /// Whether it copies its first operand to its second, and what was unwritten there is to be so here, with no finding.
    pub hands_on_unwritten: bool,
    pub kernel: K,
}

impl Work {
    /// Never 0, so that a program which neglects the workspace fails here as it can on the card.
    pub fn workspace_size(&self) -> usize {
        self.scratch_bytes.max(1).div_ceil(WORKSPACE_BLOCK).saturating_mul(WORKSPACE_BLOCK)
    }

    pub fn resizes(&self) -> bool {
        self.operands.0.iter().any(|(_, usage)| *usage == Use::Resizes)
    }
}

/// How the card's own plan for a call takes to being repeated, and to new addresses. The later outranks the earlier.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reuse {
    /// Several kernels, whose last result takes over the address that a contiguous output has in phase one.
    #[default]
    Composed,
    /// Several kernels, which work on the program's own outputs.
    Direct,
    /// One kernel behind an entry point that the vendor generates from its definition. It can always be repeated.
    Generated,
    /// It cannot be repeated, for this reason.
    Never(&'static str),
}

#[derive(Clone, Default)]
pub struct Plan {
    /// `None` for a call on empty tensors, which touches nothing.
    pub work: Option<Arc<Work>>,
    pub reuse: Reuse,
    /// A change that phase one makes to a descriptor.
    pub storage: Option<Arc<Storage>>,
}

impl Plan {
    #[inline]
    pub fn new(operands: Operands, kernel: impl Kernel + 'static) -> Plan {
        let work: Arc<Work> = Arc::new(Work { operands, scratch_bytes: 0, hands_on_unwritten: false, kernel });
        let resizes = work.resizes();
        Plan { work: Some(work), ..Plan::default() }.unrepeatable_if(resizes, "the data decides an output's shape")
    }

    pub fn empty() -> Plan {
        Plan::default()
    }

    pub fn with_scratch(mut self, bytes: usize) -> Plan {
        self.work.iter_mut().filter_map(Arc::get_mut).for_each(|work| work.scratch_bytes = bytes);
        self
    }

    pub fn handing_on_unwritten(mut self) -> Plan {
        self.work.iter_mut().filter_map(Arc::get_mut).for_each(|work| work.hands_on_unwritten = true);
        self
    }

    pub fn with_reuse(self, reuse: Reuse) -> Plan {
        if self.work.is_some() { Plan { reuse: self.reuse.max(reuse), ..self } } else { self }
    }

    pub fn unrepeatable_if(self, applies: bool, reason: &'static str) -> Plan {
        if applies { self.with_reuse(Reuse::Never(reason)) } else { self }
    }
}
