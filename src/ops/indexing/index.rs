//! Reads through several indices at once.

use super::advanced::{Indices, Picks, check_index_types};
use crate::base::{Footprint, InSlot, Kernel, OutSlot, View, dense_strides};
use crate::kernels::copy::view_of;
use crate::kernels::gather::{Gather, Locality, Selection};
use crate::ops::bad_index::out_of_bounds;
use crate::ops::prelude::*;

/// Plans `out = self[indices[0], indices[1], ...]`, as in NumPy. An empty tensor in `indices` takes its whole axis.
pub fn aclnnIndex(card: &Card, self_: In, indices: List<In>, out: Out) -> Result<Plan> {
    validate::same_dtype(&out, &self_)?;
    let dtypes = Dtypes::BASIC.and_if(card.is(NEWER | P310B), &[ACL_BF16]).and_if(card.is(P950), &[ACL_COMPLEX64]);
    validate::dtype_in(&self_, dtypes)?;
    check_index_types(&indices)?;
    validate::public_format(&[&self_, &out])?;
    for tensor in indices.iter().chain([&self_]) {
        validate::public_format(&[tensor])?;
        validate::rank_at_most(tensor, 8)?;
    }
    if self_.is_empty() || out.is_empty() {
        return Ok(Plan::empty());
    }

    let (table, mut operands) = (if self_.rank() == 0 { self_.unsqueezed(0) } else { self_ }, Operands::default());
    let mut filled = indices.iter().filter(|index| !index.is_empty());
    let first_shape = filled.clone().next().map(|index| index.dims());
    let is_plain = filled.all(|index| index.dtype() != ACL_BOOL && Some(index.dims()) == first_shape);
    let indices = Indices::declare(card, &table, indices.value, &mut operands)?
        .ok_or_else(|| Error::invalid("indices has only empty tensors; at least one must have elements"))?;
    if indices.result_rank() > 8 {
        let rank = indices.result_rank();
        return Err(Error::invalid(format!("indices gives a result of {rank} dimensions; it may have at most 8")));
    }
    if table.dtype() == ACL_COMPLEX64 && !is_plain {
        return Err(Error::unplannable("self is of type ACL_COMPLEX64; its indices must be integers of one shape"));
    }
    let out = match indices.known_result() {
        Some(shape) => fitted(card, out, &shape)?,
        None => validate::rank_within(&out, indices.result_rank()..=indices.result_rank()).map(|()| out)?,
    };
    let (table, out) = (operands.reads_some(table), operands.writes(out));
    validate::planned(card, operands, Read { indices, table, out })
}

/// The card writes the result in row-major order and never looks at the shape of `out`.
fn fitted(card: &Card, out: Out, shape: &[usize]) -> Result<Out> {
    let has_room = validate::saturating_count(shape) == out.element_count();
    if out.dims() == shape || !has_room || !out.is_contiguous() {
        return validate::shape_is(&out, shape).map(|()| out);
    }
    validate::undocumented(card, out.element_count() > 1, || format!("out has shape {:?} for {shape:?}", out.dims()));
    Ok(out.restrided(shape, &dense_strides(shape), 0))
}

struct Read {
    indices: Indices,
    table: InSlot,
    out: OutSlot,
}

const GATHER: Gather = Gather { selection: Selection::Nd, wrap_negative: false, locality: Locality::Unknown };

impl Read {
    /// Calls `work` with the table, its indexed axes first, and the coordinates of the picks.
    fn with_picks(&self, launch: &Launch, work: impl FnOnce(&View, &View)) -> Result<()> {
        let Picks { mut shape, mut coordinates } = self.indices.read(launch)?;
        let (result, dims) = (self.indices.result(&shape), launch[self.out].dims());
        if *result != *dims {
            return Err(out_of_bounds(format!("out has shape {dims:?}; with these masks it must be {result:?}")));
        }
        shape.push(self.indices.indexed());
        work(&launch[self.table].permuted(&self.indices.order), &view_of(&mut coordinates, &shape));
        Ok(())
    }
}

impl Kernel for Read {
    fn run(&self, launch: &Launch) -> Result<Done> {
        let out = self.indices.picks_first(&launch[self.out]);
        self.with_picks(launch, |table, picks| assert_eq!(GATHER.run(table, picks, &out, launch.tuning), None))?;
        Ok(Done::default())
    }

    fn visit_touched(&self, launch: &Launch, _table: usize, visit: &mut dyn FnMut(Footprint)) {
        // A task that faults reads nothing of the table.
        drop(self.with_picks(launch, |table, picks| GATHER.visit_reads(table, picks, visit)));
    }
}
