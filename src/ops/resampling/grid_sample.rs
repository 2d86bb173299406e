//! Reads images at the points of a grid, whose coordinates run from -1 to 1.

use super::sampler::{CUBIC, Sampler};
use crate::base::Format::{ACL_FORMAT_NCDHW, ACL_FORMAT_ND, ACL_FORMAT_NDHWC};
use crate::ops::prelude::*;

/// Plans `out` = `input`, of shape `[N, C, H, W]`, at the points of `grid`, of shape `[N, h, w, 2]`.
/// `interpolationMode` is 0 for bilinear, 1 for nearest and 2 for bicubic; `paddingMode` is 0 for zeros, 1 for border
/// and 2 for reflection.
#[doc(alias = "aclnn_grid_sampler2d.h")]
pub fn aclnnGridSampler2D(
    card: &Card,
    input: In,
    grid: In,
    interpolationMode: i64,
    paddingMode: i64,
    alignCorners: bool,
    out: Out,
) -> Result<Plan> {
    validate::dtype_in(&input, if card.is(P310P) { Dtypes::FLOATS } else { Dtypes::ALL_FLOATS })?;
    validate::unlisted_bfloat16(card, &input);
    let (sampler, order) = check(&input, &grid, &out, 2, [interpolationMode, paddingMode], alignCorners)?;
    validate::last_axes_filled(&input, 2)?;
    let has_cubic = card.is(NEWER) && input.dtype() != ACL_DOUBLE;
    validate::require(interpolationMode != CUBIC || has_cubic || out.is_empty(), || {
        format!("interpolationMode is 2; for {} on this product it must be 0 or 1", input.dtype())
    })?;
    sample(card, sampler, [input.permuted(&order), grid], out.permuted(&order))
}

/// Plans `aclnnGridSampler2D` for volumes and a `grid` of shape `[N, d, h, w, 3]`, without the bicubic mode.
#[doc(alias = "aclnn_grid_sampler3d.h")]
pub fn aclnnGridSampler3D(
    card: &Card,
    input: In,
    grid: In,
    interpolationMode: i64,
    paddingMode: i64,
    alignCorners: bool,
    out: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    validate::dtype_in(
        &input,
        Dtypes::FLOATS.and_if(card.is(NEWER) || input.is_empty() || grid.is_empty(), &[ACL_BF16]),
    )?;
    for tensor in [&*input, &*out] {
        validate::format_in(tensor, &[ACL_FORMAT_NCDHW, ACL_FORMAT_NDHWC, ACL_FORMAT_ND])?;
    }
    let (sampler, order) = check(&input, &grid, &out, 3, [interpolationMode, paddingMode], alignCorners)?;
    validate::last_axes_filled(&input, 2)?;
    sample(card, sampler, [input.permuted(&order), grid], out.permuted(&order))
}

/// Plans the gradients of `aclnnGridSampler2D` by its input and by its grid, as far as `outputMask` asks for them.
#[doc(alias = "aclnn_grid_sampler2d_backward.h")]
pub fn aclnnGridSampler2DBackward(
    card: &Card,
    gradOutput: In,
    input: In,
    grid: In,
    interpolationMode: i64,
    paddingMode: i64,
    alignCorners: bool,
    outputMask: Option<Bools>,
    inputGrad: Out,
    gridGrad: Out,
) -> Result<Plan> {
    let Some(mask) = outputMask else {
        return Ok(Plan::empty());
    };
    validate::dtype_in(&input, Dtypes::FLOATS.and_bfloat16(card))?;
    let checked = check(&input, &grid, &gradOutput, 2, [interpolationMode, paddingMode], alignCorners)?;
    validate::last_axes_filled(&input, 2)?;
    backward(card, checked, [gradOutput, input, grid], &mask, [inputGrad, gridGrad])
}

/// Plans the gradients of `aclnnGridSampler3D` by its input and by its grid, as far as `outputMask` asks for them.
#[doc(alias = "aclnn_grid_sampler3d_backward.h")]
pub fn aclnnGridSampler3DBackward(
    card: &Card,
    gradOutput: In,
    input: In,
    grid: In,
    interpolationMode: i64,
    paddingMode: i64,
    alignCorners: bool,
    outputMask: Option<Bools>,
    inputGrad: Out,
    gridGrad: Out,
) -> Result<Plan> {
    let Some(mask) = outputMask else {
        return Ok(Plan::empty());
    };
    validate::dtype_in(&input, Dtypes::ALL_FLOATS)?;
    validate::unlisted_bfloat16(card, &input);
    let checked = check(&input, &grid, &gradOutput, 3, [interpolationMode, paddingMode], alignCorners)?;
    backward(card, checked, [gradOutput, input, grid], &mask, [inputGrad, gridGrad])
}

/// For an image with `count` axes besides samples and channels. Also gives the order of axes that puts the channels
/// last.
fn check(
    image: &In,
    grid: &In,
    sampled: &Operand,
    count: usize,
    [interpolation, padding]: [i64; 2],
    aligns_corners: bool,
) -> Result<(Sampler, Dims)> {
    validate::typed_like(image, &[grid, sampled])?;
    validate::within("interpolationMode", interpolation, 0..=if count == 2 { 2 } else { 1 })?;
    validate::within("paddingMode", padding, 0..=2)?;
    [image, grid].into_iter().try_for_each(|tensor| validate::rank_within(tensor, count + 2..=count + 2))?;
    let mut order: Dims = (0..count + 2).collect();
    if count == 2 || image.format() != ACL_FORMAT_NDHWC {
        order[1..].rotate_left(1);
    }
    let (points, mut shape) = (&grid.dims()[1..=count], Dims::from_slice(image.dims()));
    validate::shape_is(grid, &[&shape[..1], points, &[count]].concat())?;
    let size = zip(&order[1..], points).map(|(&axis, &length)| std::mem::replace(&mut shape[axis], length)).collect();
    validate::shape_is(sampled, &shape)?;
    Ok((Sampler { interpolation, padding, aligns_corners, dtype: image.dtype(), size }, order))
}

/// How many channels and points one sample has, and how many elements its image.
fn counts(image: &Tensor, grid: &Tensor) -> [usize; 3] {
    let (last, samples) = (image.dims().len() - 1, image.dims()[0]);
    [image.dims()[last], grid.dims()[1..last].iter().product(), image.element_count() / samples]
}

/// The image and `out` have their channels last.
fn sample(card: &Card, sampler: Sampler, inputs: [In; 2], out: Out) -> Result<Plan> {
    if inputs.iter().any(|input| input.is_empty()) {
        return Ok(Plan::empty());
    }
    whole(card, (inputs, out), move |([image, grid], mut out)| {
        let ([channels, points, extent], count) = (counts(&image, &grid), sampler.size.len());
        let (pixels, coordinates) = (image.dense::<f64>()?, grid.dense::<f64>()?);
        out.fill_rows(channels, |point, values: &mut [f64]| {
            values.fill(0.0);
            for tap in sampler.taps(&coordinates[point * count..][..count]) {
                let pixel = &pixels[point / points * extent + tap.pixel * channels..];
                zip(&mut *values, pixel).for_each(|(value, pixel)| *value += tap.weight * pixel);
            }
        })
    })
}

fn backward(
    card: &Card,
    (sampler, order): (Sampler, Dims),
    [gradient, image, grid]: [In; 3],
    mask: &Bools,
    [by_image, by_grid]: [Out; 2],
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    for (out, input) in [(&by_image, &image), (&by_grid, &grid)] {
        validate::same_dtype(out, input)?;
        validate::shape_is(out, input.dims())?;
    }
    validate::flag_count_is(mask, 2)?;
    if image.is_empty() || grid.is_empty() {
        return Ok(Plan::empty());
    }
    let inputs = [gradient.permuted(&order), image.permuted(&order), grid];
    let outputs = [mask[0].then(|| by_image.permuted(&order)), mask[1].then_some(by_grid)];
    whole(card, (inputs, outputs), move |([gradient, image, grid], outputs)| {
        let ([channels, points, extent], count) = (counts(&image, &grid), sampler.size.len());
        let (gradients, pixels, coordinates) = (gradient.dense::<f64>()?, image.dense::<f64>()?, grid.dense::<f64>()?);
        let (mut by_image, mut by_grid) = (zeroed::<f64>(pixels.len())?, zeroed::<f64>(coordinates.len())?);
        for (point, (gradients, by_point)) in zip(gradients.chunks(channels), by_grid.chunks_mut(count)).enumerate() {
            for tap in sampler.taps(&coordinates[point * count..][..count]) {
                let start = point / points * extent + tap.pixel * channels;
                zip(&mut by_image[start..], gradients).for_each(|(sum, gradient)| *sum += tap.weight * gradient);
                let product = dot(gradients, &pixels[start..][..channels]);
                zip(&mut *by_point, tap.slopes).for_each(|(sum, slope)| *sum += slope * product);
            }
        }
        zip(outputs, [by_image, by_grid]).try_for_each(|(out, sums)| out.map_or(Ok(()), |mut out| out.store(&sums)))
    })
}
