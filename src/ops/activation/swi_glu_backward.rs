//! The gradient of the gated unit with SiLU.

use super::sigmoid::sigmoid;
use crate::ops::prelude::*;

/// Plans the gradient of `aclnnSwiGlu`.
pub fn aclnnSwiGluGrad(card: &Card, yGrad: In, x: In, dim: Int, out: Const<Out>) -> Result<Plan> {
    validate::only_on(card, NEWER | P310P)?;
    validate::dtype_in(&yGrad, Dtypes::core_floats(card))?;
    validate::typed_like(&yGrad, &[&x, &out])?;
    if x.is_empty() && out.is_empty() {
        return Ok(Plan::empty());
    }
    let axis = validate::axis(dim, &x)?;
    let half = check_tiling(card, &yGrad, &x, axis, &out).map_err(validate::in_tiling)?;
    validate::taken_for_contiguous(card, &out);
    let plan = whole(card, (yGrad, x, Overwrites(out)), move |(dy, x, mut out)| {
        let (dy, x) = (dy.dense::<f32>()?, x.dense::<f32>()?);
        out.fill_rows(2 * half, |row, dx| {
            let ((gates, others), (by_gates, by_others)) = (x[row * 2 * half..].split_at(half), dx.split_at_mut(half));
            for (at, (&gate, dy)) in zip(gates, &dy[row * half..]).enumerate() {
                let opening = sigmoid(gate);
                by_gates[at] = dy * others[at] * (opening + opening * (1.0 - opening) * gate);
                by_others[at] = dy * opening * gate;
            }
        })
    })?;
    Ok(plan.with_reuse(Reuse::Generated))
}

/// Gives the number of elements of a half, from `axis` on.
fn check_tiling(card: &Card, dy: &In, x: &In, axis: usize, out: &Out) -> Result<usize> {
    validate::rank_within(x, 1..=8)?;
    validate::last_axes_filled(x, x.rank())?;
    validate::multiple_of("the length of x along dim", x.dims()[axis], 2)?;
    let mut dims = Dims::from_slice(x.dims());
    dims[axis] /= 2;
    validate::shape_is(dy, &dims)?;
    validate::shape_is(out, x.dims())?;
    let (half, step) = (dims[axis..].iter().product::<usize>(), if card.is(P310P) { 64 } else { 1 });
    validate::multiple_of("the size in bytes of a half of x from dim on", half * x.dtype().size(), step).map(|()| half)
}
