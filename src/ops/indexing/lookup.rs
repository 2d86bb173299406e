//! The work of the operators that read a table through indices.

use crate::base::{Footprint, InSlot, Kernel, OutSlot};
use crate::kernels::gather::{BadIndex, Gather, Locality, Selection};
use crate::ops::bad_index::OnBadIndex;
use crate::ops::prelude::*;

/// What an index in `[-length, -1]` means.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Negative {
    OutOfRange,
    FromEnd,
    /// The card counts from the end, although the manual rules it out.
    FromEndUndocumented,
}

#[derive(Clone, Copy)]
pub struct Lookup {
    pub selection: Selection,
    pub locality: Locality,
    pub negative: Negative,
    pub on_bad_index: OnBadIndex,
}

impl Lookup {
    pub fn new(selection: Selection, negative: Negative, on_bad_index: OnBadIndex) -> Lookup {
        Lookup { selection, locality: Locality::Unknown, negative, on_bad_index }
    }

    /// The behaviour of the card's general gather, which leaves some types to an AI CPU kernel that always wraps.
    pub fn general(card: &Card, dtype: DataType, selection: Selection, negative: Negative) -> Lookup {
        let (on_ai_cpu, on_bad_index) = if card.has_register_cores() {
            (matches!(dtype, ACL_COMPLEX128 | ACL_UINT32 | ACL_UINT64), OnBadIndex::Zeros)
        } else {
            (matches!(dtype, ACL_COMPLEX128 | ACL_COMPLEX64 | ACL_DOUBLE), OnBadIndex::Fault)
        };
        if on_ai_cpu {
            let negative = if negative == Negative::OutOfRange { Negative::FromEndUndocumented } else { negative };
            Lookup::new(selection, negative, OnBadIndex::AiCpuFault)
        } else {
            Lookup::new(selection, negative, on_bad_index)
        }
    }

    /// With an empty table or index nothing is written, whatever the size of `out`.
    pub fn plan(self, card: &Card, table: In, index: In, out: Out) -> Result<Plan> {
        if table.is_empty() || index.is_empty() {
            return Ok(Plan::empty());
        }
        let surplus = is_surplus(self.selection, table.rank(), index.element_count());
        validate::undocumented(card, surplus, || {
            format!("{} has no axis, so only the first element of {} is used", table.name, index.name)
        });
        let (index_name, mut operands) = (index.name, Operands::default());
        let index = if surplus { index.restrided(&[], &[], 0) } else { index };
        let (table, index, out) = (operands.reads_some(table), operands.reads(index), operands.writes(out));
        validate::planned(card, operands, LookupKernel { lookup: self, index_name, table, index, out })
    }
}

/// A table without axes gives one element however many indices there are.
fn is_surplus(selection: Selection, table_rank: usize, index_count: usize) -> bool {
    matches!(selection, Selection::Axis { .. }) && table_rank == 0 && index_count > 1
}

/// The shape of `table` with `picks` in the place of `axis`.
pub fn sliced_shape(table: &Operand, axis: usize, picks: &[usize]) -> Dims {
    let mut dims = Dims::new();
    if table.rank() > 0 {
        for part in [&table.dims()[..axis], picks, &table.dims()[axis + 1..]] {
            part.iter().for_each(|&length| dims.push(length));
        }
    }
    dims
}

struct LookupKernel {
    lookup: Lookup,
    index_name: &'static str,
    table: InSlot,
    index: InSlot,
    out: OutSlot,
}

impl LookupKernel {
    fn gather(&self, wrap_negative: bool) -> Gather {
        Gather { selection: self.lookup.selection, wrap_negative, locality: self.lookup.locality }
    }
}

impl Kernel for LookupKernel {
    fn run(&self, launch: &Launch) -> Result<Done> {
        let Lookup { negative, on_bad_index, .. } = self.lookup;
        let (table, index, out) = (&launch[self.table], &launch[self.index], &launch[self.out]);
        let run = |wrap_negative| self.gather(wrap_negative).run(table, index, out, launch.tuning);
        let (name, wraps) = (self.index_name, negative == Negative::FromEnd);
        let finding = match run(wraps) {
            // Running without wrapping first finds the negative index at no cost to the programs that have none.
            Some(BadIndex { value, position, .. }) if value < 0 && negative == Negative::FromEndUndocumented => {
                let what = format!("{name} holds {value} at position {position} and so counts from the end");
                on_bad_index.outcome(run(true), name, true)?.or(Some(validate::unlisted(&what)))
            }
            bad => on_bad_index.outcome(bad, name, wraps)?,
        };
        Ok(finding.into())
    }

    fn visit_touched(&self, launch: &Launch, _table: usize, visit: &mut dyn FnMut(Footprint)) {
        let gather = self.gather(self.lookup.negative != Negative::OutOfRange);
        gather.visit_reads(&launch[self.table], &launch[self.index], visit);
    }
}
