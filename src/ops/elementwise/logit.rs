//! The logarithm of the odds. The vendor generates both entry points from their definitions.

use crate::ops::prelude::*;

/// Plans `out = ln(p / (1 - p))`, where `p` is `input`, held between `eps` and `1 - eps` unless `eps` is negative.
pub fn aclnnLogit(card: &Card, input: In, eps: f64, out: Const<Out>) -> Result<Plan> {
    let (out, eps) = (checked(card, &input, out)?, eps as f32);
    let formula = formula!([f32], |x| {
        let p = match x {
            _ if eps >= 0.0 && x < eps => eps,
            _ if eps >= 0.0 && x > 1.0 - eps => 1.0 - eps,
            _ => x,
        };
        (p / (1.0 - p)).ln()
    });
    Ok(map(card, input.dtype(), [input], [out], formula)?.with_reuse(Reuse::Generated))
}

/// Plans `out = dy / (x * (1 - x))`. It is 0 outside `[eps, 1 - eps]`, or for a negative `eps` NaN outside `[0, 1]`.
pub fn aclnnLogitGrad(card: &Card, x: In, dy: In, eps: f64, out: Const<Out>) -> Result<Plan> {
    validate::same_dtype(&dy, &x)?;
    let out = checked(card, &x, out)?;
    validate::shape_fits(&dy, x.dims())?;
    let (margin, outside) = if eps as f32 >= 0.0 { (eps as f32, 0.0) } else { (0.0, f32::NAN) };
    let formula =
        formula!([f32], |x, dy| if (margin..=1.0 - margin).contains(&x) { dy / (x * (1.0 - x)) } else { outside });
    Ok(map(card, x.dtype(), [x, dy], [out], formula)?.with_reuse(Reuse::Generated))
}

/// Gives the part of `out` that is written. Nothing on the card looks at its shape.
fn checked(card: &Card, input: &In, out: Out) -> Result<Out> {
    validate::only_on(card, NEWER)?;
    validate::dtype_in(input, Dtypes::core_floats(card))?;
    validate::same_dtype(&out, input)?;
    if out.dims() == input.dims() {
        return Ok(out);
    }
    validate::undocumented(card, true, || format!("out has shape {:?} and not {:?}", out.dims(), input.dims()));
    validate::filled_from_start(card, out, input.dims())
}
