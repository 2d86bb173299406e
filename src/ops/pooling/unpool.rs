//! Puts maxima back at their positions, and reads their gradients from there.

use super::adaptive::pooled_shape;
use super::positions::{check_positions, plane_size};
use crate::ops::prelude::*;

const NUMBERS: Dtypes = Dtypes::INDEX.and(&[ACL_FLOAT, ACL_FLOAT16, ACL_INT8, ACL_UINT8, ACL_INT16]);

/// Plans `out` = images of zeros of the size `outputSize`, with each element of `self` at its position in `indices`.
pub fn aclnnMaxUnpool2d(card: &Card, self_: In, indices: In, outputSize: Ints, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER);
    validate::dtype_in(&indices, Dtypes::INDEX)?;
    let shape = check(2, &self_, &indices, &outputSize, &out)?;
    if !self_.is_empty() {
        validate::count_is(&out, validate::saturating_count(&shape)).map_err(validate::in_planning)?;
        validate::undocumented(card, *out.dims() != *shape, || format!("out has shape {:?}", out.dims()));
    }
    unpool(card, 2, [self_, indices], out)
}

/// Plans `aclnnMaxUnpool2d` for volumes. `stride` and `padding` are only checked.
pub fn aclnnMaxUnpool3d(
    card: &Card,
    self_: In,
    indices: In,
    outputSize: Ints,
    stride: Ints,
    padding: Ints,
    outRef: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER);
    check_unused(&stride, &padding, &outRef)?;
    validate::dtype_in(&indices, Dtypes::INDEX)?;
    validate::shape_is(&outRef, &check(3, &self_, &indices, &outputSize, &outRef)?)?;
    unpool(card, 3, [self_, indices], outRef)
}

/// Plans `out` = the gradient of `aclnnMaxUnpool2d` by `self`, of which it uses only the shape.
pub fn aclnnMaxUnpool2dBackward(
    card: &Card,
    gradOutput: In,
    self_: In,
    indices: In,
    outputSize: Ints,
    out: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    validate::dtypes_in(&[&self_, &out], NUMBERS.and(&[ACL_BOOL]))?;
    validate::same_dtype(&gradOutput, &self_)?;
    validate::can_hold(out.name, out.dtype(), "the gradient", self_.dtype())?;
    validate::dtype_in(&indices, Dtypes::INDEX)?;
    validate::rank_within(&self_, 3..=4)?;
    validate::all_shaped(self_.dims(), &[&indices, &out])?;
    validate::count_in(&outputSize, &[2])?;
    validate::each_at_least(&outputSize, i64::from(!self_.is_empty()))?;
    let size = [0, 1].map(|axis| outputSize[axis] as usize);
    validate::shape_is(&gradOutput, &[&self_.dims()[..self_.rank() - 2], &size].concat())?;
    gather(card, 2, [gradOutput, indices], out)
}

/// Plans `out` = the gradient of `aclnnMaxUnpool3d` by `self`, of which it uses only the shape.
pub fn aclnnMaxUnpool3dBackward(
    card: &Card,
    gradOutput: In,
    self_: In,
    indices: In,
    outputSize: Ints,
    stride: Ints,
    padding: Ints,
    out: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    check_unused(&stride, &padding, &out)?;
    validate::same_dtype(&out, &self_)?;
    validate::of_type(&indices, &[ACL_INT64])?;
    validate::shape_is(&out, self_.dims())?;
    validate::shape_is(&gradOutput, &check(3, &self_, &indices, &outputSize, &gradOutput)?)?;
    gather(card, 3, [gradOutput, indices], out)
}

/// Gives the shape that `unpooled` should have.
fn check(axes: usize, pooled: &In, indices: &In, size: &Ints, unpooled: &Operand) -> Result<Dims> {
    validate::dtype_in(pooled, NUMBERS.and(&[ACL_DOUBLE]))?;
    validate::same_dtype(unpooled, pooled)?;
    validate::rank_within(pooled, axes + 1..=axes + 2)?;
    validate::shape_is(indices, pooled.dims())?;
    validate::last_axes_filled(pooled, pooled.rank() - 1)?;
    let (shape, count) = (pooled_shape(pooled, size, axes)?, plane_size(pooled.dims(), axes));
    validate::require(size.iter().copied().fold(1, i64::saturating_mul) >= count as i64, || {
        format!("outputSize is {:?}; it must have room for the {count} elements of a plane of self", **size)
    })?;
    Ok(shape)
}

fn check_unused(stride: &Ints, padding: &Ints, out: &Out) -> Result<()> {
    validate::contiguous(out)?;
    [stride, padding].into_iter().try_for_each(|array| validate::count_in(array, &[3]))?;
    validate::each_at_least(stride, 1)
}

fn unpool(card: &Card, axes: usize, inputs: [In; 2], out: Out) -> Result<Plan> {
    if inputs[0].is_empty() {
        return Ok(Plan::empty());
    }
    rearrange(card, (inputs, out), move |([values, indices], out)| match validate::is_floating(values.dtype()) {
        true => scatter::<f64>(axes, &values, &indices.dense()?, out),
        false => scatter::<i64>(axes, &values, &indices.dense()?, out),
    })
}

/// Of values with the same position, the last stays.
fn scatter<T: Number + Default>(axes: usize, values: &Tensor, positions: &[i64], mut out: Target) -> Result<()> {
    let (count, values) = (plane_size(values.dims(), axes), values.dense::<T>()?);
    let bound = out.element_count() / (values.len() / count);
    check_positions(positions, bound)?;
    out.fill_rows(bound, |plane, image: &mut [T]| {
        image.fill(T::default());
        zip(&positions[plane * count..][..count], &values[plane * count..])
            .for_each(|(&at, &value)| image[at as usize] = value);
    })
}

fn gather(card: &Card, axes: usize, inputs: [In; 2], out: Out) -> Result<Plan> {
    rearrange(card, (inputs, out), move |([gradient, indices], out)| match validate::is_floating(out.dtype()) {
        true => pick::<f64>(axes, &gradient, &indices.dense()?, out),
        false => pick::<i64>(axes, &gradient, &indices.dense()?, out),
    })
}

fn pick<T: Number>(axes: usize, images: &Tensor, positions: &[i64], mut out: Target) -> Result<()> {
    let (bound, count, images) = (plane_size(images.dims(), axes), plane_size(out.dims(), axes), images.dense::<T>()?);
    check_positions(positions, bound)?;
    out.fill_rows(count, |plane, values: &mut [T]| {
        fill(values, positions[plane * count..][..count].iter().map(|&at| images[plane * bound + at as usize]));
    })
}
