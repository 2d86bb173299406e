//! Writes through several indices at once.

use super::advanced::{Indices, Picks, check_covers, check_index_types};
use crate::base::{Footprint, InSlot, Kernel, OutSlot, View, broadcast_dims};
use crate::kernels::copy::{self, view_as, view_of};
use crate::kernels::offsets::{Extent, Offsets};
use crate::kernels::scatter::{self, Reduction, Scatter};
use crate::ops::bad_index::out_of_bounds;
use crate::ops::prelude::*;

/// Plans `selfRef[indices[0], indices[1], ...] = values`, as in NumPy, or `+=` with `accumulate`. An empty tensor in
/// `indices` takes its whole axis.
pub fn aclnnIndexPutImpl(
    card: &Card,
    selfRef: InOut,
    indices: List<In>,
    values: In,
    accumulate: bool,
    unsafe_: bool,
) -> Result<Plan> {
    // The card checks the indices whatever this says.
    let _ = unsafe_;
    validate::listed_for(card, NEWER | P910);
    validate::dtype_in(&selfRef, Dtypes::BASIC.and_if(card.is(NEWER | P310B), &[ACL_BF16]))?;
    check_index_types(&indices)?;
    validate::same_dtype(&values, &selfRef)?;
    validate::rank_at_most(&selfRef, 8)?;
    if indices.len() > selfRef.rank() {
        let (count, rank) = (indices.len(), selfRef.rank());
        return Err(Error::invalid(format!(
            "indices has {count} tensors; it may have at most {rank}, the rank of selfRef"
        )));
    }
    // Beside a mask, the card holds integers to the rule for masks too.
    if indices.iter().any(|index| index.dtype() == ACL_BOOL && !index.is_empty()) {
        indices.iter().try_fold(0, |axis, index| match index.is_empty() {
            true => Ok(axis + 1),
            false => check_covers(index, &selfRef, axis).map(|()| axis + index.rank()),
        })?;
    }
    if selfRef.is_empty() || values.is_empty() {
        return Ok(Plan::empty());
    }

    let ((input, target), mut operands) = (selfRef.split(), Operands::default());
    let Some(indices) = Indices::declare(card, &target, indices.value, &mut operands)? else {
        return Ok(Plan::empty());
    };
    validate::packable(&input)?;
    if let Some(message) = indices.known_result().and_then(|shape| misfit(values.dims(), &shape)) {
        return Err(Error::unplannable(message));
    }
    // The kernel works on `selfRef` itself, unless that has to be packed or widened first.
    let is_widened = accumulate && matches!(target.dtype(), ACL_FLOAT16 | ACL_BF16 | ACL_BOOL);
    let reuse = if is_widened { Reuse::Composed } else { validate::reuse_after_copy(card, &input, &target) };
    let (reduction, target) = match accumulate {
        true => (Reduction::Add, operands.updates_some(target)),
        false => (Reduction::Assign, operands.writes_some(target)),
    };
    let kernel = Put { indices, reduction, values: operands.reads(values), target };
    Ok(validate::planned(card, operands, kernel)?.with_reuse(reuse))
}

/// Says why values of this shape cannot be broadcast to the `picked` elements, if they cannot.
fn misfit(values: &[usize], picked: &[usize]) -> Option<String> {
    let values = &values[values.iter().take_while(|&&length| length == 1).count()..];
    let fits = broadcast_dims(values, picked).is_some_and(|dims| *dims == *picked);
    (!fits)
        .then(|| format!("values has the lengths {values:?}; they must broadcast to {picked:?}, which indices picks"))
}

struct Put {
    indices: Indices,
    reduction: Reduction,
    values: InSlot,
    target: OutSlot,
}

impl Put {
    /// Where the slice of each pick starts, in elements. `target` has its indexed axes first.
    fn starts<'a>(&self, picks: &'a Picks, target: &'a View) -> impl Iterator<Item = usize> + use<'a> {
        let picks = picks.coordinates.chunks(self.indices.indexed());
        picks.map(|pick| zip(pick, target.strides()).map(|(&coordinate, stride)| coordinate as usize * stride).sum())
    }
}

impl Kernel for Put {
    fn run(&self, launch: &Launch) -> Result<Done> {
        let (picks, values) = (self.indices.read(launch)?, &launch[self.values]);
        let (shape, dtype) = (self.indices.result(&picks.shape), values.dtype());
        if picks.coordinates.is_empty() {
            return Ok(Done::default());
        }
        misfit(values.dims(), &shape).map_or(Ok(()), |message| Err(out_of_bounds(message)))?;
        let (target, indexed) = (launch[self.target].permuted(&self.indices.order), self.indices.indexed());
        let slice = Offsets::of(&target.dims()[indexed..], &target.strides()[indexed..]);
        let count = (picks.coordinates.len() / indexed).saturating_mul(slice.count());

        // As one row of offsets and one of values, any such update is a scatter into the row that the target spans.
        let (mut offsets, mut packed) = (zeroed::<i64>(count)?, zeroed::<u8>(count.saturating_mul(dtype.size()))?);
        for (offsets, start) in zip(offsets.chunks_mut(slice.count()), self.starts(&picks, &target)) {
            fill(offsets, slice.iter().map(|offset| (start + offset) as i64));
        }
        let values = self.indices.picks_first(&values.broadcast_to(&shape));
        copy::copy(&values, &view_as(&mut packed, dtype, values.dims()), launch.tuning)?;
        let span = Offsets::of(target.dims(), target.strides()).reach() + 1;
        let mut scratch = zeroed::<u8>(scatter::scratch_bytes(self.reduction, dtype, span))?;
        let (index, source) = (&view_of(&mut offsets, &[count]), &view_as(&mut packed, dtype, &[count]));
        Scatter { axis: 0, index, source, out: &target.restrided(&[span], &[1], 0) }.run(
            self.reduction,
            view_of(&mut scratch, &[0]).bytes(),
            launch.tuning,
        );
        Ok(Done::default())
    }

    fn visit_touched(&self, launch: &Launch, _target: usize, visit: &mut dyn FnMut(Footprint)) {
        let target = launch[self.target].permuted(&self.indices.order);
        let (size, others) = (target.dtype().size(), Extent::all_of(&target).skip(self.indices.indexed()));
        let slice = Footprint::strided(0, size, others.map(|axis| (axis.length, axis.stride)));
        // A task that faults writes nothing.
        if let Ok(picks) = self.indices.read(launch) {
            self.starts(&picks, &target).for_each(|start| visit(slice.shifted(start * size)));
        }
    }
}
