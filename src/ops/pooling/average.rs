//! The mean of each window.

use super::windows::{Sliding, Windows, check_padding, pair};
use crate::base::Format::{ACL_FORMAT_NCHW, ACL_FORMAT_NCL};
use crate::ops::prelude::*;

/// Plans `out` = the mean of each window of `self`, of shape `[N, C, H, W]` or `[C, H, W]`. A `divisorOverride` other
/// than 0 replaces the number of elements.
#[doc(alias = "aclnn_avgpool2d.h")]
pub fn aclnnAvgPool2d(
    card: &Card,
    self_: In,
    kernelSize: Ints,
    strides: Ints,
    paddings: Ints,
    ceilMode: bool,
    countIncludePad: bool,
    divisorOverride: i64,
    cubeMathType: i8,
    out: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtype_in(&self_, Dtypes::of(&[ACL_FLOAT, ACL_FLOAT16]).and_if(card.is(NEWER | P310B), &[ACL_BF16]))?;
    validate::same_dtype(&out, &self_)?;
    validate::rank_within(&self_, 3..=4)?;
    validate::format_in(&self_, &[if self_.rank() == 4 { ACL_FORMAT_NCHW } else { ACL_FORMAT_NCL }])?;
    validate::same_format(&out, &self_)?;
    validate::each_at_least(&kernelSize, 1)?;
    validate::each_at_least(&strides, 1)?;
    validate::each_at_least(&paddings, 0)?;
    if kernelSize.is_empty() {
        validate::count_in(&kernelSize, &[1, 2])?;
    }
    validate::undocumented(card, kernelSize.len() > 2, || format!("kernelSize has {} values", kernelSize.len()));
    validate::count_in(&paddings, &[1, 2])?;
    validate::count_in(&strides, &[0, 1, 2])?;
    let (kernel, padding) = (pair(&kernelSize, [1; 2]), pair(&paddings, [0; 2]));
    let sliding = Sliding {
        kernel,
        stride: pair(&strides, kernel),
        dilation: [1; 2],
        before: padding,
        after: padding,
        ceil: ceilMode,
    };
    check_padding(paddings.name, sliding)?;
    let windows = sliding.over(&self_)?;
    validate::shape_is(&out, &windows.shape)?;
    let is_float = self_.dtype() == ACL_FLOAT;
    let must_narrow = is_float && card.is(P310P | P910);
    check_math_type(cubeMathType, if must_narrow { &[1, 2] } else { &[0, 1, 2, 3, 4] })?;
    if self_.is_empty() {
        return Ok(Plan::empty());
    }

    let route = Route::of(card, &windows, divisorOverride);
    let heeds_math_type = is_float && route != Route::Vector;
    if heeds_math_type && !must_narrow {
        check_math_type(cubeMathType, &[0, 2])?;
    }
    let dtype = if heeds_math_type && cubeMathType != 0 { ACL_FLOAT16 } else { self_.dtype() };
    let formula = formula!([f32], |[image], [means]| {
        for (mean, window) in zip(means, windows.iter()) {
            let divisor = match divisorOverride {
                0 if !countIncludePad => window.area() as f32,
                0 if route == Route::Cube => kernel[0] as f32 * kernel[1] as f32,
                0 => window.rows.padded as f32 * window.columns.padded as f32,
                divisor => divisor as f32,
            };
            *mean = window.sum(image) / divisor;
        }
    });
    let plan = rows(card, dtype, Axes::last(self_.dims(), 2), [self_], [out], formula)?;
    Ok(plan.unrepeatable_if(route == Route::Cube, "it uploads weights that it has built on the host"))
}

fn check_math_type(math_type: i8, allowed: &[i8]) -> Result<()> {
    if !allowed.contains(&math_type) {
        let message =
            format!("cubeMathType is {math_type}; for this call on this product it must be one of {allowed:?}");
        return Err(Error::invalid(message));
    }
    Ok(())
}

/// Which of its kernels the card takes.
#[derive(Clone, Copy, PartialEq)]
enum Route {
    /// A product with constant weights, which always divides by the whole kernel if padding counts.
    Cube,
    /// It ignores `cubeMathType`.
    Vector,
    /// A plain mean, or the AI CPU.
    Other,
}

impl Route {
    fn of(card: &Card, windows: &Windows, divisor: i64) -> Route {
        let Windows { sliding: Sliding { kernel, before, .. }, size, counts, .. } = *windows;
        if card.is(P950) {
            Route::Vector
        } else if before == [0; 2] && kernel == size.map(|length| length as i64) {
            Route::Other
        } else if card.is(A2) {
            if windows.suits_cube(divisor) { Route::Cube } else { Route::Vector }
        } else if is_in_range(kernel, divisor) && (is_small(kernel) || counts[0] == 1 || counts[1] != 1) {
            Route::Cube
        } else {
            Route::Other
        }
    }
}

impl Windows {
    /// Whether A2 would average these on its cube unit.
    pub(super) fn suits_cube(&self, divisor: i64) -> bool {
        let Windows { sliding: Sliding { kernel, ceil, .. }, size, ref shape, .. } = *self;
        let is_squarish = size[0].max(size[1]) / size[0].min(size[1]) < 2;
        is_squarish && is_small(kernel) && is_in_range(kernel, divisor) && !ceil && shape[shape.len() - 3] < 1 << 16
    }
}

fn is_small([height, width]: [i64; 2]) -> bool {
    height.saturating_mul(width) <= 255 || height.max(width) <= 20
}

fn is_in_range([height, width]: [i64; 2], divisor: i64) -> bool {
    height.max(width) <= 255 && (-255..=255).contains(&divisor)
}
