//! Running sums.

use crate::ops::prelude::*;

/// Plans `out` = the running sum of `self`, converted to `dtype`, along `dim`.
pub fn aclnnCumsum(card: &Card, self_: In, dim: Int, dtype: DataType, out: Out) -> Result<Plan> {
    validate::of_type(&out, &[dtype])?;
    plan(card, self_, dim, Scan { exclusive: false, reverse: false }, out)
}

/// Plans `out` = the running sum of `self` along `dim`: without the element itself if `exclusive`, and from the end if
/// `reverse`.
#[doc(alias = "aclnn_cumsum.h")]
pub fn aclnnCumsumV2(card: &Card, self_: In, dim: Int, exclusive: bool, reverse: bool, out: Out) -> Result<Plan> {
    validate::same_dtype(&out, &self_)?;
    plan(card, self_, dim, Scan { exclusive, reverse }, out)
}

fn plan(card: &Card, source: In, dim: Int, scan: Scan, out: Out) -> Result<Plan> {
    const DTYPES: Dtypes = Dtypes::INEXACT.and(Dtypes::INTEGERS);
    validate::dtype_in(&out, DTYPES.and_bfloat16(card))?;
    validate::shape_is(&out, source.dims())?;
    validate::rank_at_most(&source, 8)?;
    let axes = Axes::along(source.dims(), &[validate::axis(dim, &source)?]);
    if source.is_empty() {
        return Ok(Plan::empty());
    }
    validate::convertible(card, source.dtype(), &out)?;
    // The card adds in a tree. One long chain of FLOAT additions would lose far more than that does.
    let formulas = Formulas::or(
        formula!([f32], |[x], [y]| scan.run::<T, f64>(x, y)),
        formula!([f64, i64, Complex32, Complex64], |[x], [y]| scan.run::<T, T>(x, y)),
    );
    rows(card, out.dtype(), axes, [source], [out], formulas)
}

#[derive(Clone, Copy)]
struct Scan {
    exclusive: bool,
    reverse: bool,
}

impl Scan {
    fn run<T: Number, Total: Number>(self, values: &[T], sums: &mut [T]) {
        let mut total = Total::zeroed();
        let step = |(value, sum): (&T, &mut T)| {
            let before = total;
            total = total.plus(Total::from_value(value.to_value()));
            *sum = T::from_value(if self.exclusive { before } else { total }.to_value());
        };
        if self.reverse { zip(values, sums).rev().for_each(step) } else { zip(values, sums).for_each(step) }
    }
}
