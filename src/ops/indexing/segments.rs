//! Sums of runs of slices, which undo a repetition.

use crate::ops::bad_index::out_of_bounds;
use crate::ops::prelude::*;

/// Plans `out` = the sums of runs of slices of `yGrad` along `axis`. `repeats` has the length of each run, or of all.
pub fn aclnnRepeatInterleaveGrad(card: &Card, yGrad: In, repeats: In, axis: Int, out: Const<Out>) -> Result<Plan> {
    validate::only_on(card, NEWER)?;
    validate::listed_for(card, P950);
    validate::dtype_in(&yGrad, Dtypes::core_floats(card))?;
    validate::dtype_in(&repeats, Dtypes::INDEX)?;
    validate::same_dtype(&out, &yGrad)?;
    if out.is_empty() {
        return Ok(Plan::empty());
    }
    let [length, runs, width] = check_tiling(&yGrad, &repeats, axis, &out).map_err(validate::in_tiling)?;
    validate::taken_for_contiguous(card, &out);
    let plan = whole(card, (yGrad, repeats, out), move |(gradient, repeats, mut out)| {
        let (gradient, bounds) = (gradient.dense::<f32>()?, bounds(&repeats.dense()?, runs, length)?);
        out.fill_rows(width, |number, sums: &mut [f32]| {
            let (first, run) = (number / runs * length, number % runs);
            sums.fill(0.0);
            for slice in gradient[(first + bounds[run]) * width..(first + bounds[run + 1]) * width].chunks(width) {
                zip(&mut *sums, slice).for_each(|(sum, term)| *sum += term);
            }
        })
    })?;
    Ok(plan.with_reuse(Reuse::Generated))
}

/// Gives the length of the axis, the number of runs, and the number of elements after the axis.
fn check_tiling(gradient: &In, repeats: &In, dim: Int, out: &Out) -> Result<[usize; 3]> {
    validate::rank_at_most(gradient, 8)?;
    validate::rank_at_most(repeats, 1)?;
    validate::last_axes_filled(repeats, 1)?;
    let (axis, dims) = (validate::axis(dim, gradient)?, if gradient.rank() == 0 { &[1] } else { gradient.dims() });
    let [before, width] = [&dims[..axis], &dims[axis + 1..]].map(validate::saturating_count);
    let others = before.saturating_mul(width);
    let runs = if repeats.element_count() > 1 { repeats.element_count() } else { out.element_count() / others.max(1) };
    validate::count_is(out, others.saturating_mul(runs.max(1)))?;
    Ok([dims[axis], runs, width])
}

/// Where each run starts, and where the last one ends.
fn bounds(repeats: &[i64], runs: usize, length: usize) -> Result<Vec<usize>> {
    let mut bounds = zeroed::<usize>(runs + 1)?;
    for run in 0..runs {
        let (position, repeat) = (run % repeats.len(), repeats[run % repeats.len()]);
        let negative =
            |_| out_of_bounds(format!("repeats holds {repeat} at position {position}; it must be at least 0"));
        bounds[run + 1] = bounds[run].saturating_add(usize::try_from(repeat).map_err(negative)?);
    }
    if bounds[runs] != length {
        let total = bounds[runs];
        return Err(out_of_bounds(format!(
            "repeats covers {total} slices in {runs} runs; it must cover the {length} of yGrad"
        )));
    }
    Ok(bounds)
}
