//! The largest element of each window with its position, and the gradient that follows from those.

use super::positions::route;
use super::windows::{Sliding, Windows, check_padding, pair};
use crate::base::Format::ACL_FORMAT_NHWC;
use crate::base::status::ACLNN_ERR_PARAM_NULLPTR;
use crate::ops::prelude::*;

const DTYPES: Dtypes = Dtypes::of(&[ACL_FLOAT, ACL_FLOAT16]);
/// A mask starts with the position of each result, as an INT32.
const POSITION_BYTES: usize = size_of::<i32>();

/// Plans `out` = the largest element of each window of `self`, of shape `[N, C, H, W]` or `[C, H, W]`, and `indices` =
/// its row-major position in its image.
pub fn aclnnMaxPool2dWithIndices(
    card: &Card,
    self_: In,
    kernelSize: Ints,
    stride: Ints,
    padding: Ints,
    dilation: Ints,
    ceilMode: bool,
    out: Out,
    indices: Out,
) -> Result<Plan> {
    validate::only_on(card, NEWER)?;
    validate::dtype_in(&self_, DTYPES.and(&[ACL_BF16]))?;
    validate::dtype_in(&indices, Dtypes::INDEX)?;
    let (windows, order) = check(card, &self_, &out, [&kernelSize, &stride, &padding, &dilation], ceilMode)?;
    validate::shape_is(&indices, out.dims())?;
    if !self_.is_empty() && (self_.rank() == 4 || card.is(P950)) {
        validate::format_kept(&out, &indices)?;
    }
    let formula = formula!([f32], |[image], [maxima], [positions]| {
        for ((maximum, position), (value, at)) in zip(zip(maxima, positions), largest(&windows, image)) {
            (*maximum, *position) = (value, at as i64);
        }
    });
    let image = self_.permuted(&order);
    rows(card, ACL_FLOAT, Axes::last(image.dims(), 2), [image], [out, indices].map(|it| it.permuted(&order)), formula)
}

/// Plans `out` = the largest element of each window of `self`, and `indices` = a mask of where they are, which only
/// `aclnnMaxPool2dWithMaskBackward` reads.
#[doc(alias = "aclnn_max_pool2d_with_indices.h")]
pub fn aclnnMaxPool2dWithMask(
    card: &Card,
    self_: In,
    kernelSize: Ints,
    stride: Ints,
    padding: Ints,
    dilation: Ints,
    ceilMode: bool,
    out: Out,
    indices: Out,
) -> Result<Plan> {
    validate::only_on(card, A2 | P310P | P910)?;
    validate::dtype_in(&self_, if card.is(P310P) { Dtypes::of(&[ACL_FLOAT]) } else { DTYPES.and_bfloat16(card) })?;
    validate::of_type(&indices, &[ACL_INT8])?;
    let (windows, _) = check(card, &self_, &out, [&kernelSize, &stride, &padding, &dilation], ceilMode)?;
    validate::shape_is(&indices, &mask_shape(&windows))?;
    if self_.is_empty() {
        return Ok(Plan::empty());
    }
    let (axes, dtype) = (Axes::last(self_.dims(), 2), computed_type(card, &self_));
    let used = used_bytes(card, &indices, &windows)?;
    let formula = formula!([f32], |[image], [maxima], [mask]| {
        mask.fill(-1);
        for (number, (value, at)) in largest(&windows, image).enumerate() {
            maxima[number] = value;
            if used.is_some() {
                fill(&mut mask[number * POSITION_BYTES..], (at as i32).to_le_bytes().map(i64::from));
            }
        }
    });
    let mask = indices.restrided(&[used.unwrap_or(indices.element_count())], &[1], 0);
    rows(card, dtype, axes, [self_], [out, mask], formula)
}

/// Plans `gradInput` = the gradient of `aclnnMaxPool2dWithIndices` by `self`, of which it uses only the shape.
pub fn aclnnMaxPool2dWithIndicesBackward(
    card: &Card,
    gradOutput: In,
    self_: In,
    indices: In,
    kernelSize: Ints,
    stride: Ints,
    padding: Ints,
    dilation: Ints,
    ceilMode: bool,
    gradInput: Out,
) -> Result<Plan> {
    validate::only_on(card, NEWER)?;
    validate::dtype_in(&self_, if card.is(P950) { DTYPES.and(&[ACL_BF16]) } else { Dtypes::of(&[ACL_FLOAT]) })?;
    validate::dtype_in(&indices, if card.is(P950) { Dtypes::INDEX } else { Dtypes::of(&[ACL_INT32, ACL_INT8]) })?;
    check_gradient(&self_, &indices, &gradInput)?;
    let (_, order) = check(card, &self_, &gradOutput, [&kernelSize, &stride, &padding, &dilation], ceilMode)?;
    if self_.is_empty() {
        return Ok(Plan::empty());
    }
    validate::dtype_in(&indices, Dtypes::INDEX).map_err(validate::in_planning)?;
    validate::shape_is(&indices, gradOutput.dims()).map_err(validate::in_planning)?;
    let operands = ([gradOutput, indices].map(|it| it.permuted(&order)), gradInput.permuted(&order));
    whole(card, operands, |([gradient, indices], out)| route(2, &gradient, &indices.dense()?, ACL_FLOAT, out))
}

/// Plans `gradInput` = the gradient of `aclnnMaxPool2dWithMask` by `self`, of which it uses only the shape.
#[doc(alias = "aclnn_max_pool2d_with_indices_backward.h")]
pub fn aclnnMaxPool2dWithMaskBackward(
    card: &Card,
    gradOutput: In,
    self_: In,
    indices: In,
    kernelSize: Ints,
    stride: Ints,
    padding: Ints,
    dilation: Ints,
    ceilMode: bool,
    gradInput: Out,
) -> Result<Plan> {
    validate::only_on(card, A2 | P310P | P310B | P910)?;
    validate::count_in(&kernelSize, &[1, 2]).map_err(|error| error.with_status(ACLNN_ERR_PARAM_NULLPTR))?;
    validate::only_on(card, A2 | P910)?;
    validate::dtype_in(&self_, DTYPES.and_bfloat16(card))?;
    validate::of_type(&indices, &[ACL_INT8])?;
    check_gradient(&self_, &indices, &gradInput)?;
    let (windows, _) = check(card, &self_, &gradOutput, [&kernelSize, &stride, &padding, &dilation], ceilMode)?;
    if self_.is_empty() {
        return Ok(Plan::empty());
    }
    // The card compares the shapes and then ignores the outcome.
    let (shape, used) = (mask_shape(&windows), used_bytes(card, &indices, &windows)?);
    if used > Some(indices.element_count()) {
        validate::shape_is(&indices, &shape)?;
    }
    validate::undocumented(card, *indices.dims() != *shape, || format!("indices has shape {:?}", indices.dims()));
    let mask = used.map(|count| indices.restrided(&[count], &[1], 0));
    let rounding = if card.is(P910) { ACL_FLOAT16 } else { ACL_FLOAT };
    whole(card, (gradOutput, mask, gradInput), move |(gradient, mask, out)| {
        let mut positions = zeroed(gradient.element_count())?;
        match mask {
            Some(mask) => {
                let bytes = mask.dense::<i8>()?;
                let stored = bytes.as_chunks().0.iter().map(|bytes| i32::from_le_bytes(bytes.map(i8::cast_unsigned)));
                fill(&mut positions, stored.map(i64::from));
            }
            None => positions.chunks_mut(windows.counts[0] * windows.counts[1]).for_each(|plane| {
                fill(plane, windows.iter().map(|window| window.positions().next().unwrap_or(0) as i64));
            }),
        }
        route(2, &gradient, &positions, rounding, out)
    })
}

/// Gives the windows, and the order of axes that puts the height and the width last.
fn check(card: &Card, image: &In, pooled: &Operand, arrays: [&Ints; 4], ceil: bool) -> Result<(Windows, Dims)> {
    let [kernel, stride, padding, dilation] = arrays;
    validate::same_dtype(pooled, image)?;
    validate::same_format(pooled, image)?;
    validate::public_format(&[image])?;
    validate::rank_within(image, 3..=4)?;
    validate::rank_within(pooled, image.rank()..=image.rank())?;
    for (array, counts, least) in [(kernel, 1, 1), (stride, 0, 1), (padding, 1, 0), (dilation, 1, 1)] {
        validate::count_in(array, &[0, 1, 2][counts..])?;
        validate::each_at_least(array, least)?;
    }
    let mut order: Dims = (0..image.rank()).collect();
    if !card.is(P950) {
        validate::each_value(dilation, |dilation| dilation == 1, || "1 on this product".to_owned())?;
    }
    if image.format() == ACL_FORMAT_NHWC {
        // The older products check the shapes as NHWC, and then pool as NCHW.
        if !card.is(P950) {
            return Err(Error::invalid(format!(
                "self has the format {ACL_FORMAT_NHWC}; on this product its channels must come first"
            )));
        }
        order[image.rank() - 3..].rotate_right(1);
    }
    let (size, before) = (pair(kernel, [1; 2]), pair(padding, [0; 2]));
    let (stride, dilation) = (pair(stride, size), pair(dilation, [1; 2]));
    let sliding = Sliding { kernel: size, stride, dilation, before, after: before, ceil };
    check_padding(padding.name, sliding)?;
    let (windows, mut shape) = (sliding.over(&image.permuted(&order))?, order.clone());
    zip(&order, &windows.shape).for_each(|(&axis, &length)| shape[axis] = length);
    validate::shape_is(pooled, &shape).map(|()| (windows, order))
}

fn check_gradient(image: &In, indices: &In, out: &Out) -> Result<()> {
    validate::same_dtype(out, image)?;
    validate::same_format(out, image)?;
    validate::public_format(&[indices])?;
    validate::rank_within(indices, 3..=4)?;
    validate::shape_is(out, image.dims())
}

/// Ascend910 pools only FLOAT16.
fn computed_type(card: &Card, image: &In) -> DataType {
    if card.is(P910) { ACL_FLOAT16 } else { image.dtype() }
}

/// For each image and each place in the kernel, 32 bytes for every 16 results, and 32 more.
fn mask_shape(Windows { sliding: Sliding { kernel, .. }, counts, shape, .. }: &Windows) -> Dims {
    let places = kernel[0].saturating_mul(kernel[1]) as usize;
    let bytes = (counts[0].saturating_mul(counts[1]).div_ceil(16) + 1).saturating_mul(32);
    shape[..shape.len() - 2].iter().copied().chain([places, bytes]).collect()
}

/// How much of a mask holds positions. With windows of one pixel none does, and all its bits are set.
fn used_bytes(card: &Card, mask: &Operand, windows: &Windows) -> Result<Option<usize>> {
    validate::contiguous(mask)?;
    // The card takes the address of the storage.
    validate::undocumented(card, mask.offset() > 0, || format!("indices has the offset {}", mask.offset()));
    Ok((windows.sliding.kernel != [1, 1]).then(|| windows.shape.iter().product::<usize>() * POSITION_BYTES))
}

/// The largest pixel of each window, and its position.
fn largest<'a>(windows: &'a Windows, image: &'a [f32]) -> impl Iterator<Item = (f32, usize)> {
    windows.iter().map(|window| window.largest(image).map_or((f32::NEG_INFINITY, 0), |at| (image[at], at)))
}
