//! The `p`-norms of the differences between rows.

use super::matrices::split;
use crate::kernels::copy::{self, view_of};
use crate::ops::matmul::factor::batch_of;
use crate::ops::prelude::*;
use crate::ops::reduction::vector_norm::norm;

/// Plans `out[i][j]` = the distance between row `i` of `x1` and row `j` of `x2`, with their batches broadcast.
pub fn aclnnCdist(card: &Card, x1: In, x2: In, p: f32, compute_mode: i64, out: Out) -> Result<Plan> {
    validate::only_on(card, NEWER)?;
    validate::dtype_in(&x1, Dtypes::core_floats(card))?;
    validate::typed_like(&x1, &[&x2, &out])?;
    [&*x1, &x2, &out].into_iter().try_for_each(|tensor| validate::rank_within(tensor, 2..=8))?;
    let ((first_batch, [count, width]), (second_batch, [others, _])) = (split(&x1)?, split(&x2)?);
    validate::shape_is(&x2, &[second_batch, &[others, width]].concat())?;
    validate::within("p", p, 0.0..=f32::INFINITY)?;
    validate::require((p - 2.0).abs() >= 1e-6 || compute_mode == 2, || {
        format!("compute_mode is {compute_mode}; where p is 2 it must be 2")
    })?;
    if [first_batch, second_batch, &[count, others]].iter().any(|dims| dims.contains(&0)) {
        return Ok(Plan::empty());
    }
    let batch = batch_of(&x1, &x2)?;
    validate::result_fits(&[&batch[..], &[count, others]].concat(), &out)?;
    if width == 0 {
        return constants(card, [(out, 0.0)]);
    }
    whole(card, ([x1, x2], out), move |([first, second], mut out)| {
        let (first, second) = (points(&first, &batch, width)?, points(&second, &batch, width)?);
        out.fill_rows(others, |number, distances: &mut [f32]| {
            let candidates = &second[number / count * others * width..][..others * width];
            measure(&first[number * width..][..width], candidates, p, distances);
        })
    })
}

/// Plans `out` = the gradient by `x1` of `cdist`, the result of `aclnnCdist`. A `p` of -1 stands for infinity.
pub fn aclnnCdistBackward(card: &Card, grad: In, x1: In, x2: In, cdist: In, p: f32, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER);
    validate::dtype_in(&grad, Dtypes::CORE_FLOATS)?;
    validate::rank_within(&grad, 2..=7)?;
    for tensor in [&*x1, &x2, &cdist, &out] {
        validate::same_dtype(tensor, &grad)?;
        validate::rank_within(tensor, grad.rank()..=grad.rank())?;
    }
    let (batch, (_, [count, own_width]), (second_batch, [others, width])) =
        (batch_of(&x1, &x2)?, split(&x1)?, split(&x2)?);
    if own_width != 1 && width != 1 {
        validate::shape_is(&x2, &[second_batch, &[others, own_width]].concat())?;
    }
    validate::shape_is(&cdist, &[&batch[..], &[count, others]].concat())?;
    validate::shape_is(&grad, cdist.dims())?;
    validate::shape_is(&out, x1.dims())?;
    validate::require(p == -1.0 || p >= 0.0 || p.is_nan(), || format!("p is {p}; it must be -1 or at least 0"))?;
    if grad.is_empty() || x1.is_empty() || x2.is_empty() {
        return Ok(Plan::empty());
    }
    let width = width.max(own_width);
    validate::result_fits(&[&batch[..], &[count, width]].concat(), &out)?;
    whole(card, ([grad, cdist, x1, x2], out), move |([grad, cdist, first, second], mut out)| {
        let (grad, cdist) = (grad.dense::<f32>()?, cdist.dense::<f32>()?);
        let (first, second) = (points(&first, &batch, width)?, points(&second, &batch, width)?);
        out.fill_rows(width, |number, sums: &mut [f32]| {
            sums.fill(0.0);
            let candidates = second[number / count * others * width..].chunks(width);
            for (pair, other) in zip(number * others..(number + 1) * others, candidates) {
                for (sum, (a, b)) in zip(&mut *sums, zip(&first[number * width..], other)) {
                    *sum += grad[pair] * slope(a - b, cdist[pair], p);
                }
            }
        })
    })
}

/// Plans `out` = the distances between each row of `self` and the later ones.
pub fn aclnnPdist(card: &Card, self_: In, p: f32, out: Out) -> Result<Plan> {
    validate::listed_for(card, A2 | P910);
    validate::of_type(&self_, &[ACL_FLOAT, ACL_FLOAT16])?;
    validate::same_dtype(&out, &self_)?;
    validate::rank_within(&self_, 2..=2)?;
    let (_, [count, width]) = split(&self_)?;
    validate::shape_is(&out, &[count.saturating_mul(count.saturating_sub(1)) / 2])?;
    validate::within("p", p, 0.0..=f32::INFINITY)?;
    if width == 0 {
        return constants(card, [(out, 0.0)]);
    }
    whole(card, (self_, out), move |(points, mut out)| {
        let (points, mut distances) = (points.dense::<f32>()?, zeroed::<f32>(out.element_count())?);
        let mut rest = &mut distances[..];
        for (later, point) in (1..count).zip(points.chunks(width)) {
            measure(point, &points[later * width..], p, rest.split_off_mut(..count - later).unwrap_or_default());
        }
        out.store(&distances)
    })
}

/// As `aclnnPdist`, with `p` as a scalar. A null gives 561103.
pub fn aclnnPdistForward(card: &Card, self_: In, pScalar: Scalar, out: Out) -> Result<Plan> {
    aclnnPdist(card, self_, value_of(pScalar)?, out)
}

/// The rows of `matrices`, broadcast to this batch and width.
fn points(matrices: &Tensor, batch: &[usize], width: usize) -> Result<Vec<f32>> {
    let dims = [batch, &[matrices.dims()[matrices.dims().len() - 2], width]].concat();
    let mut values = zeroed(validate::saturating_count(&dims))?;
    copy::copy(matrices, &view_of(&mut values, &dims), matrices.tuning)?;
    Ok(values)
}

/// Fills `distances` with those from `point` to each of `others`.
fn measure(point: &[f32], others: &[f32], power: f32, distances: &mut [f32]) {
    let (mut differences, mut terms) = (point.to_vec(), point.to_vec());
    for (distance, other) in zip(distances, others.chunks(point.len())) {
        fill(&mut differences, zip(point, other).map(|(a, b)| a - b));
        *distance = norm(&differences, power, &mut terms);
    }
}

/// The derivative of a `distance` by one `difference` of coordinates.
fn slope(difference: f32, distance: f32, power: f32) -> f32 {
    match power {
        _ if power == 0.0 || difference == 0.0 => 0.0,
        1.0 => difference.signum(),
        _ if distance == 0.0 => 0.0,
        2.0 => difference / distance,
        -1.0 | f32::INFINITY => difference.signum() * f32::from(difference.abs() == distance),
        _ => difference.signum() * libm::powf(difference.abs() / distance, power - 1.0),
    }
}
