//! The largest element of each window.

use super::windows::{Sliding, check_padding, pair};
use crate::base::Format::ACL_FORMAT_NHWC;
use crate::ops::prelude::*;

/// Plans `out` = the largest element of each window of `self`, of shape `[N, C, H, W]` or `[C, H, W]`. Four `pads` are
/// those above, to the left, below and to the right.
pub fn aclnnMaxPool(
    card: &Card,
    self_: In,
    kernelShape: Ints,
    strides: Ints,
    autoPad: i64,
    pads: Ints,
    dilations: Ints,
    ceilMode: i64,
    out: Out,
) -> Result<Plan> {
    const MORE: &[DataType] = &[ACL_BF16, ACL_INT8, ACL_UINT8, ACL_INT16, ACL_UINT16, ACL_INT32, ACL_INT64];
    validate::listed_for(card, NEWER | P910);
    validate::dtype_in(
        &self_,
        Dtypes::of(&[ACL_FLOAT16]).and_if(card.is(NEWER), &[ACL_FLOAT]).and_if(card.is(P950), MORE),
    )?;
    validate::same_dtype(&out, &self_)?;
    validate::one_public_format(&[&self_, &out])?;
    validate::rank_within(&self_, 3..=4)?;
    validate::count_in(&kernelShape, &[1, 2])?;
    validate::count_in(&strides, &[0, 1, 2])?;
    validate::count_in(&pads, &[0, 1, 2, 4])?;
    validate::count_in(&dilations, &[0, 1, 2, 4])?;
    if autoPad != 0 {
        return Err(Error::invalid(format!("autoPad is {autoPad}; it must be 0")));
    }
    validate::each_value(&dilations, |dilation| dilation == 1, || "1".to_owned())?;
    validate::each_at_least(&kernelShape, 1)?;
    validate::each_at_least(&strides, 1)?;
    let (kernel, stride, before) = (pair(&kernelShape, [1; 2]), pair(&strides, [1; 2]), pair(&pads, [0; 2]));
    let sliding = Sliding {
        kernel,
        stride,
        dilation: [1; 2],
        before,
        after: pair(pads.get(2..).unwrap_or(&[]), before),
        ceil: ceilMode != 0,
    };
    check_padding(pads.name, sliding)?;
    let windows = sliding.over(&self_)?;
    validate::shape_is(&out, &windows.shape)?;
    validate::undocumented(card, pads.iter().any(|&pad| pad < 0), || format!("pads is {:?}", *pads));
    validate::undocumented(card, self_.format() == ACL_FORMAT_NHWC, || {
        format!("self has the format {ACL_FORMAT_NHWC}")
    });
    let lowest = lowest(self_.dtype());
    let formula = formula!([f32, i64], |[image], [maxima]| {
        fill(maxima, windows.iter().map(|window| window.largest(image).map_or(lowest as T, |at| image[at])));
    });
    rows(card, self_.dtype(), Axes::last(self_.dims(), 2), [self_], [out], formula)
}

/// The result for a window that lies wholly in the padding.
fn lowest(dtype: DataType) -> f64 {
    match dtype {
        ACL_UINT8 | ACL_UINT16 => 0.0,
        ACL_INT8 | ACL_INT16 | ACL_INT32 | ACL_INT64 => (i64::MIN >> (64 - dtype.bits())) as f64,
        _ => f64::NEG_INFINITY,
    }
}
