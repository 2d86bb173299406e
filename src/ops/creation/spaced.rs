//! A given number of values between two ends.

use crate::ops::prelude::*;

/// Plans filling `out` with `steps` evenly spaced values from `start` to `end`. A null gives 561103.
pub fn aclnnLinspace(card: &Card, start: Scalar, end: Scalar, steps: i64, out: Out) -> Result<Plan> {
    let ends = [start, end];
    for Scalar { name, value: Element { dtype, .. } } in ends {
        let is_real = Category::of(dtype) != Some(Category::Complex);
        validate::require(is_real, || format!("{name} is of type {dtype}; it must be real"))?;
    }
    validate::only_on(card, NEWER | P310P | P910)?;
    let dtypes = Dtypes::FLOATS.and(&[ACL_INT8, ACL_UINT8, ACL_INT32]);
    validate::dtype_in(&out, dtypes.and_if(card.is(NEWER), &[ACL_BF16, ACL_INT16, ACL_INT64]))?;
    validate::at_least("steps", steps, 0)?;
    let (dtype, steps) = (out.dtype(), steps as usize);
    validate::count_is(&out, steps)?;
    if steps <= 1 {
        return constant(card, scalar_as(ends[0], dtype)?, out);
    }
    validate::result_fits(&[steps], &out)?;
    let ends = converted(ends, if dtype == ACL_INT64 { ACL_FLOAT } else { dtype })?;
    let formula = formula!(floats, numbered, |number, start, end| {
        let (origin, distance) = from_nearer_end(number, steps, start, end);
        origin + (end - start) / (steps - 1) as T * distance as T
    });
    map(card, if dtype == ACL_DOUBLE { dtype } else { ACL_FLOAT }, ends, [out], formula)
}

/// Plans filling `result` with the powers of `base` whose `steps` exponents are evenly spaced from `start` to `end`.
/// A null gives 561103.
#[doc(alias = "aclnn_logspace.h")]
pub fn aclnnLogSpace(
    card: &Card,
    start: Scalar,
    end: Scalar,
    steps: i64,
    base: f64,
    result: Const<Out>,
) -> Result<Plan> {
    validate::listed_for(card, NEWER);
    let (ends, out) = ([start, end], result);
    validate::dtype_in(&out, Dtypes::CORE_FLOATS)?;
    validate::at_least("steps", steps, 0)?;
    let steps = steps as usize;
    if steps == 0 {
        return Ok(Plan::empty());
    }
    validate::result_fits(&[steps], &out)?;
    // The base and the exponents are rounded to the type of the result, unless the ends have both 16-bit types.
    let is_mixed = matches!(ends.map(|end| end.dtype), [ACL_FLOAT16, ACL_BF16] | [ACL_BF16, ACL_FLOAT16]);
    let dtype = if is_mixed { ACL_FLOAT } else { out.dtype() };
    let base = (base as f32).rounded(dtype);
    let formula = formula!([f32], numbered, |number, start, end| {
        let (origin, distance) = from_nearer_end(number, steps, start, end);
        let exponent = if steps == 1 { start } else { origin + (end - start) / (steps - 1) as f32 * distance as f32 };
        base.powf(exponent.rounded(dtype))
    });
    map(card, dtype, converted(ends, dtype)?, [out], formula)
}

fn converted([start, end]: [Scalar; 2], dtype: DataType) -> Result<[Source; 2]> {
    Ok([Source::Exact(scalar_as(start, dtype)?), Source::Exact(scalar_as(end, dtype)?)])
}

/// That end, and the steps from there. Counting so makes both ends exact.
fn from_nearer_end<T>(number: usize, steps: usize, start: T, end: T) -> (T, i64) {
    if number < steps / 2 { (start, number as i64) } else { (end, number as i64 + 1 - steps as i64) }
}
