//! Shifts of the bits of integers. A distance is held between 0 and one less than the width of the common type.

use crate::ops::prelude::*;

const INTEGERS: Dtypes = Dtypes::of(Dtypes::INTEGERS).and(Dtypes::WIDE_UNSIGNED);

/// Plans `out = self << shiftBits`, with broadcasting and type promotion.
pub fn aclnnLeftShift(card: &Card, self_: In, shiftBits: In, out: Out) -> Result<Plan> {
    check_types(card, &self_, shiftBits.dtype(), &out)?;
    validate::broadcasts_to(&[&self_, &shiftBits], &out)?;
    validate::public_format(&[&self_, &shiftBits, &out])?;
    shift(card, true, self_, (shiftBits.dtype(), shiftBits.into()), out)
}

/// Plans `out = self << shiftBits` for a scalar `shiftBits`.
#[doc(alias = "aclnn_left_shift.h")]
pub fn aclnnLeftShifts(card: &Card, self_: In, shiftBits: Scalar, out: Out) -> Result<Plan> {
    check_types(card, &self_, shiftBits.dtype, &out)?;
    validate::keeps_shape(&self_, &out)?;
    validate::public_format(&[&self_, &out])?;
    let (distance, dtype) = (value_of::<i64>(shiftBits)?, self_.dtype());
    validate::undocumented(card, !(0..dtype.bits() as i64).contains(&distance), || {
        format!("shiftBits is {distance} for a self of type {dtype}")
    });
    shift(card, true, self_, (shiftBits.dtype, shiftBits.into()), out)
}

/// Plans `out = input >> shiftBits`, with broadcasting and type promotion. A signed integer keeps its sign.
pub fn aclnnRightShift(card: &Card, input: In, shiftBits: In, out: Out) -> Result<Plan> {
    check_types(card, &input, shiftBits.dtype(), &out)?;
    validate::broadcasts_to(&[&input, &shiftBits], &out)?;
    shift(card, false, input, (shiftBits.dtype(), shiftBits.into()), out)
}

fn check_types(card: &Card, input: &In, distance: DataType, out: &Out) -> Result<()> {
    validate::listed_for(card, NEWER);
    validate::dtype_in(input, INTEGERS)?;
    validate::type_in("shiftBits", distance, INTEGERS)?;
    validate::dtype_in(out, INTEGERS)
}

fn shift(card: &Card, is_left: bool, input: In, (other, distance): (DataType, Source), out: Out) -> Result<Plan> {
    if out.is_empty() {
        return Ok(Plan::empty());
    }
    let dtype = validate::promoted(validate::promote(input.dtype(), other), &input, "shiftBits", other)?;
    let most = dtype.bits() - 1;
    let formula = formula!(integers, |value, distance| {
        let distance = distance.clamp(0, most as T);
        if is_left { value << distance } else { value >> distance }
    });
    map(card, dtype, [input.into(), distance], [out], formula)
}
