//! Lays the patches of an image side by side.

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
    validate::dtype_in(&self_, if card.is(P950) { WIDER } else { Dtypes::of(&[ACL_FLOAT, ACL_FLOAT16, ACL_BF16]) })?;
    validate::rank_within(&self_, 3..=4)?;
    validate::last_axes_filled(&self_, 3)?;
    for (array, least) in [(&kernelSize, 1), (&dilation, 1), (&padding, 0), (&stride, 1)] {
        validate::count_in(array, &[2])?;
        validate::each_at_least(array, least)?;
    }
    let top = self_.rank() - 2;
    let [down, across] = [0, 1].map(|axis| {
        let [kernel, dilation, padding, stride] = [&kernelSize, &dilation, &padding, &stride].map(|it| it[axis].into());
        Sweep { length: self_.dims()[top + axis] as i128, kernel, dilation, padding, stride }
    });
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
    let lengths = [&column[..], &grid].map(|lengths| lengths.iter().copied().fold(1, usize::saturating_mul));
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
