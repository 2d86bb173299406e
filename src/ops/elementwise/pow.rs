//! Powers, element by element.

use crate::ops::prelude::*;

/// Plans `out = self ^ exponent` for a scalar `exponent`.
#[doc(alias = "aclnn_pow.h")]
pub fn aclnnPowTensorScalar(card: &Card, self_: In, exponent: Scalar, out: Const<Out>) -> Result<Plan> {
    let dtype = check_with_scalar(card, &self_, exponent, exponent.dtype, &out)?;
    if self_.is_empty() {
        return Ok(Plan::empty());
    }
    if card.is(P950) {
        check_exponent(exponent, dtype)?;
    }
    let value = value_of::<Complex64>(exponent)?;
    let is_one_of = |exponents: &[f32]| value.im == 0.0 && exponents.contains(&(value.re as f32));
    if is_one_of(&[2.0]) {
        let is_widened = !card.is(P950) && matches!(dtype, ACL_INT8 | ACL_UINT8 | ACL_INT16);
        let formula = formula!([f32, f64, i64, Complex32, Complex64], |x| x.times(x));
        map(card, if is_widened { ACL_INT32 } else { dtype }, [self_], [out], formula)
    } else if is_one_of(&[3.0]) && working_type(dtype) == ACL_FLOAT {
        map(card, dtype, [self_], [out], formula!([f32], |x| x * x * x))
    } else if is_one_of(&[0.5, -0.5]) && working_type(dtype) == ACL_FLOAT && card.is(A2 | P310P) {
        // Unlike a power, a root of minus infinity is NaN.
        map(card, dtype, [self_], [out], formula!([f32], |x| if value.re > 0.0 { x.sqrt() } else { x.sqrt().recip() }))
    } else if is_one_of(&[1.0]) && !card.is(P950) && [self_.dtype(), out.dtype()] == [dtype; 2] {
        validate::format_kept(&self_, &out)?;
        unchanged(card, self_, out)
    } else {
        power(card, dtype, [self_.into(), exponent.into()], out)
    }
}

/// Plans `self = self ^ exponent` for a scalar `exponent`.
#[doc(alias = "aclnn_pow.h")]
pub fn aclnnInplacePowTensorScalar(card: &Card, self_: Const<InOut>, exponent: Scalar) -> Result<Plan> {
    let (input, out) = self_.split();
    aclnnPowTensorScalar(card, input, exponent, out)
}

/// Plans `out = self ^ exponent` for a scalar `self`.
#[doc(alias = "aclnn_pow.h")]
pub fn aclnnPowScalarTensor(card: &Card, self_: Scalar, exponent: In, out: Const<Out>) -> Result<Plan> {
    let dtype = check_with_scalar(card, &exponent, self_, exponent.dtype(), &out)?;
    if card.is(P950) && value_of::<f32>(self_)? == 1.0 && !Dtypes::COMPLEX.contains(&out.dtype()) {
        return constant(card, 1.into(), out);
    }
    power(card, dtype, [self_.into(), exponent.into()], out)
}

/// Plans `out = self ^ exponent`, with broadcasting and type promotion.
pub fn aclnnPowTensorTensor(card: &Card, self_: In, exponent: In, out: Out) -> Result<Plan> {
    let dtype = check_types(card, &self_, exponent.name, exponent.dtype(), &out)?;
    validate::broadcasts_to(&[&self_, &exponent], &out)?;
    power(card, dtype, [self_.into(), exponent.into()], out)
}

/// Plans `self = self ^ exponent`.
pub fn aclnnInplacePowTensorTensor(card: &Card, self_: Const<InOut>, exponent: In) -> Result<Plan> {
    let (input, out) = self_.split();
    aclnnPowTensorTensor(card, input, exponent, out)
}

/// Plans `out = self * self`.
pub fn aclnnSquare(card: &Card, self_: In, out: Out) -> Result<Plan> {
    validate::only_on(card, P950)?;
    validate::same_dtype(&out, &self_)?;
    validate::dtype_in(&self_, Dtypes::core_floats(card).and(&[ACL_INT32, ACL_INT64]))?;
    validate::one_public_format(&[&self_, &out])?;
    validate::keeps_shape(&self_, &out)?;
    map(card, self_.dtype(), [self_], [out], formula!([f32, i64], |x| x.times(x)))
}

/// Gives the common type.
fn check_types(card: &Card, tensor: &In, name: &str, other: DataType, out: &Out) -> Result<DataType> {
    validate::dtype_in(tensor, Dtypes::NUMBERS.and_bfloat16(card))?;
    validate::type_in(name, other, Dtypes::NUMBERS.and_bfloat16(card))?;
    let common = validate::promoted(validate::promote(tensor.dtype(), other), tensor, name, other)?;
    if common == ACL_BOOL {
        return Err(Error::invalid(format!("{} and {name} are of type {common}; only one may be", tensor.name)));
    }
    validate::can_hold(out.name, out.dtype(), "the power", common)?;
    Ok(common)
}

/// Gives the type to compute in. `exponent` is the type of whichever of the two is the exponent.
fn check_with_scalar(card: &Card, tensor: &In, scalar: Scalar, exponent: DataType, out: &Out) -> Result<DataType> {
    let common = check_types(card, tensor, scalar.name, scalar.dtype, out)?;
    validate::keeps_shape(tensor, out)?;
    let own = tensor.dtype();
    Ok(match Category::of(scalar.dtype) {
        _ if card.is(P950) => validate::promote_with_scalar_category(own, scalar.dtype).unwrap_or(common),
        _ if (exponent, out.dtype()) == (ACL_DOUBLE, ACL_FLOAT) => ACL_FLOAT,
        Some(Category::Complex) => common,
        _ if validate::is_floating(own) => own,
        category if category == Some(Category::Floating) || own == ACL_BOOL => common,
        _ => own,
    })
}

/// Register-based cores refuse an exponent that the type of the power cannot hold.
fn check_exponent(exponent: Scalar, dtype: DataType) -> Result<()> {
    let Some(held) = validate::finite_range(if dtype == ACL_COMPLEX64 { ACL_FLOAT } else { dtype }) else {
        return Ok(());
    };
    let range = if Dtypes::INTEGERS.contains(&dtype) { 0.0..=*held.end() } else { held };
    let Complex64 { re, im } = value_of(exponent)?;
    match [re, im].into_iter().find(|part| part.is_finite() && !range.contains(part)) {
        Some(part) => Err(Error::invalid(format!(
            "exponent is {part:?}; for a power of type {dtype} it must be in [{:?}, {:?}]",
            range.start(),
            range.end()
        ))),
        None => Ok(()),
    }
}

fn power(card: &Card, dtype: DataType, operands: [Source; 2], out: Out) -> Result<Plan> {
    let reals = formula!(floats, |a, b| a.powf(b)).or(formula!([i64], |a, b| integer_power(a, b)));
    map(card, dtype, operands, [out], reals.or(formula!([Complex32, Complex64], |a, b| a.powc(b))))
}

/// It wraps, and a negative power loses its fraction.
pub fn integer_power(base: i64, exponent: i64) -> i64 {
    if exponent < 0 && base.unsigned_abs() != 1 {
        return 0;
    }
    let (high, low) = ((exponent as u64 >> 32) as u32, exponent as u32);
    base.wrapping_pow(high).wrapping_pow(1 << 16).wrapping_pow(1 << 16).wrapping_mul(base.wrapping_pow(low))
}
