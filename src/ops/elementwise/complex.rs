//! Putting complex numbers together, and taking them apart.

use std::f32::consts::PI;

use crate::ops::prelude::*;
use crate::ops::shape::unchanged::passed_on;

/// Plans `out = real + i * imag`, with broadcasting.
pub fn aclnnComplex(card: &Card, real: In, imag: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    if real.is_empty() || imag.is_empty() {
        return Ok(Plan::empty());
    }
    validate::dtype_in(&out, Dtypes::of(Dtypes::COMPLEX).and(&[ACL_COMPLEX32]))?;
    check_parts(card, &real, &imag, &out)?;
    if out.dtype() == ACL_COMPLEX32 {
        validate::has_kernel_on(card, NEWER)?;
    }
    // PyTorch's adapter conjugates a tensor in place by passing its own real parts. The card packs them first.
    let parts = [real, imag].map(|part| {
        let is_safe = !part.is_contiguous() || out.element_count() == 1;
        part.broadcast_to(out.dims()).copied_first(is_safe)
    });
    rearrange(card, (parts, out), |([real, imag], mut out)| {
        let (real, imag) = (real.dense::<f64>()?.into_owned(), imag.dense::<f64>()?.into_owned());
        out.fill_rows(1, |number, value| value[0] = Complex64::new(real[number], imag[number]))
    })
}

/// Plans `out = input * (cos(angle) + i * sin(angle))`, with broadcasting.
pub fn aclnnPolar(card: &Card, input: In, angle: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P);
    validate::of_type(&input, &[ACL_FLOAT])?;
    validate::of_type(&out, &[ACL_COMPLEX64])?;
    check_parts(card, &input, &angle, &out)?;
    map(card, ACL_FLOAT, [input, angle], [out], formula!([f32], |length, angle| Complex32::from_polar(length, angle)))
}

/// Plans `out` = the real part of `self`.
pub fn aclnnReal(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    let dtypes = Dtypes::of(&[ACL_COMPLEX64]).and_if(!card.is(P950), &[ACL_COMPLEX128]);
    let (dtypes, part) =
        (dtypes.and_if(card.is(NEWER), &[ACL_FLOAT, ACL_FLOAT16, ACL_COMPLEX32]), part_of(self_.dtype()));
    validate::check_unary(&self_, dtypes, &out, Dtypes::of(&[part]))?;
    validate::public_on_register_cores(card, &[&self_, &out])?;
    if part == self_.dtype() {
        return passed_on(card, self_, out);
    }
    map(card, self_.dtype(), [self_], [out], formula!([Complex32, Complex64], |z| z.re))
}

/// Plans `out` = the angle of `x` in the complex plane, which is pi for a negative real number.
pub fn aclnnAngleV2(card: &Card, x: In, out: Const<Out>) -> Result<Plan> {
    validate::only_on(card, NEWER | P910)?;
    validate::listed_for(card, NEWER);
    let dtype = validate::floating(x.dtype());
    let inputs = Dtypes::core_floats(card).and(Dtypes::BOOL_AND_INTEGERS).and(&[ACL_COMPLEX64]);
    validate::check_unary(&x, inputs, &out, Dtypes::of(&[part_of(dtype)]))?;
    let reals = formula!([f32], |x| if x.is_nan() { x } else { PI * f32::from(x < 0.0) });
    Ok(map(card, dtype, [x], [out], reals.or(formula!([Complex32], |z| z.arg())))?.with_reuse(Reuse::Generated))
}

/// The type of the real part.
fn part_of(dtype: DataType) -> DataType {
    match dtype {
        ACL_COMPLEX32 => ACL_FLOAT16,
        ACL_COMPLEX64 => ACL_FLOAT,
        ACL_COMPLEX128 => ACL_DOUBLE,
        real => real,
    }
}

fn check_parts(card: &Card, first: &In, second: &In, out: &Out) -> Result<()> {
    let (name, own, whole) = (first.name, first.dtype(), out.dtype());
    validate::require(own == part_of(whole), || {
        format!("{name} is of type {own}; for an out of type {whole} it must be {}", part_of(whole))
    })?;
    validate::same_dtype(second, first)?;
    validate::broadcasts_to(&[first, second], out)?;
    if card.is(P950) { validate::one_public_format(&[first, second, out]) } else { Ok(()) }
}
