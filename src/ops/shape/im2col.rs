//! Lays the patches of an image side by side, and adds them up again.

use std::ops::Range;

use crate::ops::prelude::*;

/// Plans `out`, of shape `[N, C * kH * kW, patches]`, = a column for each patch of `self`, of shape `[N, C, H, W]`.
/// Both may lack `N`.
#[doc(alias = "aclnn_im2col.h")]
pub fn aclnnIm2col(
    card: &Card,
    self_: In,
    kernelSize: Ints,
    dilation: Ints,
    padding: Ints,
    stride: Ints,
    out: Const<Out>,
) -> Result<Plan> {
    const WIDER: Dtypes = Dtypes::BASIC.and(Dtypes::WIDE_UNSIGNED).and(&[ACL_BF16, ACL_COMPLEX32, ACL_COMPLEX64]);
    validate::listed_for(card, NEWER);
    validate::dtype_in(&self_, if card.is(P950) { WIDER } else { Dtypes::CORE_FLOATS })?;
    validate::rank_within(&self_, 3..=4)?;
    validate::last_axes_filled(&self_, 3)?;
    let top = self_.rank() - 2;
    let [down, across] = sweeps(&self_.dims()[top..], [&kernelSize, &dilation, &padding, &stride])?;
    if down.patches() == 0 || across.patches() == 0 {
        return Err(Error::invalid(format!(
            "kernelSize is {:?}; with dilation {:?} it must fit into self, of shape {:?}, with padding {:?}",
            *kernelSize,
            *dilation,
            self_.dims(),
            *padding
        )));
    }
    let column = [self_.dims()[top - 1], kernelSize[0] as usize, kernelSize[1] as usize];
    let grid = [down.patches(), across.patches()];
    let lengths = [&column[..], &grid].map(validate::saturating_count);
    validate::shape_is(&out, &[&self_.dims()[..top - 1], &lengths].concat())?;
    if self_.is_empty() {
        return Ok(Plan::empty());
    }
    validate::convertible(card, self_.dtype(), &out)?;
    validate::undocumented(card, out.dtype() != self_.dtype(), || "out and self differ in type".to_owned());
    validate::whole_bytes(&out)?;
    validate::dtype_in(&out, Dtypes::CONVERTIBLE.and(&[self_.dtype()])).map_err(validate::in_planning)?;
    rearrange(card, (self_, out), move |(image, mut out)| {
        if down.padding + across.padding > 0 {
            out.fill_with(Element { dtype: out.dtype(), bytes: [0; 16] })?;
        }
        let mut out = out.part(|out| out.unflattened(top, &grid).unflattened(top - 1, &column));
        // One copy for each place in the kernel, over all the patches that have it inside the image.
        for (row, (patch_rows, rows)) in down.taps() {
            for (place, (patch_columns, columns)) in across.taps() {
                let pixels = image.stepped(top, rows.clone(), down.stride as usize);
                let pixels = pixels.stepped(top + 1, columns, across.stride as usize).unsqueezed(top).unsqueezed(top);
                let ranges = [row..row + 1, place..place + 1, patch_rows.clone(), patch_columns];
                out.part(|out| zip(top.., ranges).fold(out.clone(), |out, (axis, range)| out.narrowed(axis, range)))
                    .copy_from(&pixels)?;
            }
        }
        Ok(())
    })
}

/// Plans `out`, of the height and width `inputSize`, = the gradient of `aclnnIm2col`: each column added to its patch.
#[doc(alias = "aclnn_im2col_backward.h")]
pub fn aclnnIm2colBackward(
    card: &Card,
    gradOutput: In,
    inputSize: Ints,
    kernelSize: Ints,
    dilation: Ints,
    padding: Ints,
    stride: Ints,
    out: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER);
    let dtypes = Dtypes::core_floats(card);
    validate::dtypes_in(&[&gradOutput, &out], dtypes)?;
    validate::rank_within(&gradOutput, 2..=3)?;
    validate::count_in(&inputSize, &[2])?;
    validate::each_at_least(&inputSize, 0)?;
    let size = [0, 1].map(|axis| inputSize[axis] as usize);
    let [down, across] = sweeps(&size, [&kernelSize, &dilation, &padding, &stride])?;
    let (top, dims) = (gradOutput.rank() - 2, gradOutput.dims());
    let (places, patches) =
        (kernelSize[0].saturating_mul(kernelSize[1]) as usize, down.patches().saturating_mul(across.patches()));
    validate::require(dims[top].is_multiple_of(places) && dims[top + 1] == patches, || {
        format!("gradOutput has shape {dims:?}; its last lengths must be a multiple of {places}, and {patches}")
    })?;
    let channels = dims[top] / places;
    validate::shape_is(&out, &[&dims[..top], &[channels], &size].concat())?;
    if gradOutput.is_empty() {
        return Ok(Plan::empty());
    }
    let formula = formula!([f32], |[columns], [image]| {
        image.fill(0.0);
        for (row, (patch_rows, rows)) in down.taps() {
            for (place, (patch_columns, pixels)) in across.taps() {
                let gradients = &columns[(row * across.kernel as usize + place) * patches..];
                for (patch_row, row) in zip(patch_rows.clone(), rows.clone().step_by(down.stride as usize)) {
                    let sums = image[row * size[1]..][pixels.clone()].iter_mut().step_by(across.stride as usize);
                    let terms = &gradients[patch_row * across.patches()..][patch_columns.clone()];
                    zip(sums, terms).for_each(|(sum, term)| *sum += term);
                }
            }
        }
    });
    let columns = gradOutput.unflattened(top, &[channels, places]);
    rows(card, columns.dtype(), Axes::last(columns.dims(), 2), [columns], [out], formula)
}

/// Checks the kernel, the dilation, the padding and the stride, and lays them over an image of this `size`.
fn sweeps(size: &[usize], arrays: [&Ints; 4]) -> Result<[Sweep; 2]> {
    for (array, least) in zip(arrays, [1, 1, 0, 1]) {
        validate::count_in(array, &[2])?;
        validate::each_at_least(array, least)?;
    }
    Ok([0, 1].map(|axis| {
        let [kernel, dilation, padding, stride] = arrays.map(|array| array[axis].into());
        Sweep { length: size[axis] as i128, kernel, dilation, padding, stride }
    }))
}

/// How the kernel moves along one axis. The numbers are wide enough for any argument.
#[derive(Clone, Copy)]
struct Sweep {
    length: i128,
    kernel: i128,
    dilation: i128,
    padding: i128,
    stride: i128,
}

impl Sweep {
    fn patches(self) -> usize {
        let room = self.length + 2 * self.padding - self.dilation * (self.kernel - 1) - 1;
        (room.div_euclid(self.stride) + 1).clamp(0, usize::MAX as i128) as usize
    }

    /// Each place in the kernel that meets the image, with the patches in which it does and the pixels that they span.
    fn taps(self) -> impl Iterator<Item = (usize, (Range<usize>, Range<usize>))> {
        (0..self.kernel).filter_map(move |tap| {
            let first_pixel = tap * self.dilation - self.padding;
            let first = (self.stride - 1 - first_pixel).div_euclid(self.stride).max(0);
            let last = (self.length - 1 - first_pixel).div_euclid(self.stride).min(self.patches() as i128 - 1);
            let pixel = |patch: i128| (first_pixel + patch * self.stride) as usize;
            (first <= last).then(|| (tap as usize, (first as usize..last as usize + 1, pixel(first)..pixel(last) + 1)))
        })
    }
}
