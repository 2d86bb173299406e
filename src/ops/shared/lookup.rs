//! The work of the operators that read a table through indices.

use super::OnBadIndex;
use crate::base::DataType::{self, *};
use crate::base::{Dims, Finding, Footprint, Kernel, Launch, Operand, Outcome, Plan, Result, Soc, View};
use crate::kernels::gather::{BadIndex, Gather, Locality, Selection};
use crate::validate;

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
    pub fn general(soc: Soc, dtype: DataType, selection: Selection, negative: Negative) -> Lookup {
        let (on_ai_cpu, on_bad_index) = if soc.has_register_cores() {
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
    pub fn plan(self, table: Operand, index: Operand, out: Operand) -> Result<Plan> {
        if table.is_empty() || index.is_empty() {
            return Ok(Plan::empty());
        }
        let surplus = is_surplus(self.selection, table.rank(), index.element_count());
        let warning = validate::undocumented(surplus, || {
            format!("{} has no axis, so only the first element of {} is used", table.name, index.name)
        });
        let kernel = LookupKernel { lookup: self, index_name: index.name, surplus };
        Ok(validate::planned([table, index], [out], kernel)?.with_findings(warning))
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
            dims.extend(part.iter().copied());
        }
    }
    dims
}

/// The warning for a table whose type is one of `unlisted`.
pub fn unlisted_dtype(table: &Operand, unlisted: &[DataType]) -> Option<Finding> {
    let (name, dtype) = (table.name, table.dtype());
    validate::undocumented(unlisted.contains(&dtype), || format!("{name} is of type {dtype}"))
}

struct LookupKernel {
    lookup: Lookup,
    index_name: &'static str,
    surplus: bool,
}

impl LookupKernel {
    fn gather(&self, wrap_negative: bool) -> Gather {
        Gather { selection: self.lookup.selection, wrap_negative, locality: self.lookup.locality }
    }

    fn with_operands<T>(&self, launch: &Launch, work: impl FnOnce(&View, &View) -> T) -> T {
        let (table, index) = (&launch.inputs[0], &launch.inputs[1]);
        if self.surplus { work(table, &index.restrided(&[], &[])) } else { work(table, index) }
    }
}

impl Kernel for LookupKernel {
    fn run(&self, launch: &Launch) -> Outcome {
        let Lookup { negative, on_bad_index, .. } = self.lookup;
        let run = |wrap_negative| {
            let gather = self.gather(wrap_negative);
            self.with_operands(launch, |table, index| gather.run(table, index, &launch.outputs[0], launch.tuning))
        };
        let (name, wraps) = (self.index_name, negative == Negative::FromEnd);
        match run(wraps) {
            // Running without wrapping first finds the negative index at no cost to the programs that have none.
            Some(BadIndex { value, position, .. }) if value < 0 && negative == Negative::FromEndUndocumented => {
                let what = || format!("{name} holds {value} at position {position} and so counts from the end");
                Ok(on_bad_index.outcome(run(true), name, true)?.or_else(|| validate::undocumented(true, what)))
            }
            bad => on_bad_index.outcome(bad, name, wraps),
        }
    }

    fn reads_selectively(&self, input: usize) -> bool {
        input == 0
    }

    fn visit_reads(&self, launch: &Launch, _input: usize, visit: &mut dyn FnMut(Footprint)) {
        let gather = self.gather(self.lookup.negative != Negative::OutOfRange);
        self.with_operands(launch, |table, index| gather.visit_reads(table, index, visit));
    }
}
