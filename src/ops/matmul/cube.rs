//! `cubeMathType`: which types the cube unit takes, and where it rounds.

use crate::base::Operand;
use crate::ops::prelude::*;

/// Not in the manual: 16-bit factors give a result in FLOAT.
pub const KEEP_DTYPE_TO_FLOAT: i8 = -1;
pub const KEEP_DTYPE: i8 = 0;
pub const ALLOW_FP32_DOWN_PRECISION: i8 = 1;
pub const USE_FP16: i8 = 2;
pub const USE_HF32: i8 = 3;
pub const USE_FP32_ADD: i8 = 4;

/// What becomes of FLOAT factors.
pub fn float_rounding(card: &Card, math: i8) -> Rounding {
    match math {
        ALLOW_FP32_DOWN_PRECISION | USE_HF32 => Rounding::Mantissa(if card.is(A2) { 11 } else { 10 }),
        _ => Rounding::Exact,
    }
}

pub fn known_math(math: i8) -> Result<()> {
    if !(KEEP_DTYPE..=USE_FP32_ADD).contains(&math) {
        return Err(Error::invalid(format!("cubeMathType is {math}; it must be from 0 to 4")));
    }
    Ok(())
}

/// For a cube that has no FLOAT.
pub fn may_narrow(card: &Card, factor: &Operand, math: i8) -> Result<()> {
    if factor.dtype() == ACL_FLOAT && !matches!(math, ALLOW_FP32_DOWN_PRECISION | USE_FP16) {
        let (name, product) = (factor.name, card.product.name);
        return Err(Error::invalid(format!(
            "{name} is of type ACL_FLOAT and cubeMathType is {math}; {product} multiplies only in FLOAT16, so it must \
             be 1 or 2"
        )));
    }
    Ok(())
}

/// The checks with which every product begins. `others` are its addend and its output.
pub(super) fn check_types(card: &Card, factors: [&In; 2], others: &[&Operand], math: i8) -> Result<()> {
    validate::listed_for(card, NEWER | P310P | P910);
    let dtypes = Dtypes::core_floats(card);
    factors.iter().try_for_each(|factor| validate::dtype_in(factor, dtypes))?;
    validate::dtypes_in(others, dtypes)?;
    validate::undocumented(card, math == KEEP_DTYPE_TO_FLOAT, || "cubeMathType is -1".to_owned());
    // The older products test no range, and then look past the end of a table.
    if math != KEEP_DTYPE_TO_FLOAT || card.is(P950) {
        known_math(math)?;
    }
    match (card.is(NEWER), math) {
        (true, _) => Ok(()),
        (false, USE_FP32_ADD) => {
            may_narrow(card, factors[0], math).and(may_narrow(card, factors[1], math)).map_err(validate::in_planning)
        }
        (false, _) => factors.iter().try_for_each(|factor| may_narrow(card, factor, math)),
    }
}

#[derive(Clone, Copy)]
pub(super) struct Precision {
    /// The type to which both factors are converted.
    pub factors: DataType,
    pub rounding: Rounding,
    /// The type to which the sums are rounded on their way to the output.
    pub result: DataType,
}

impl Precision {
    pub fn new(card: &Card, a: &In, b: &In, out: DataType, math: i8) -> Precision {
        let factors = match (a.dtype(), b.dtype()) {
            (ACL_BF16, ACL_BF16) => ACL_BF16,
            (ACL_FLOAT16, ACL_FLOAT16) => ACL_FLOAT16,
            _ if math == USE_FP16 || !card.is(NEWER) => ACL_FLOAT16,
            _ => ACL_FLOAT,
        };
        let is_narrowed = card.is(NEWER) && math == USE_FP16 && !are_same_halves(a, b);
        let result = if math == KEEP_DTYPE_TO_FLOAT || out == ACL_FLOAT && !is_narrowed { ACL_FLOAT } else { factors };
        let rounding = match factors {
            ACL_FLOAT16 => Rounding::Float16,
            // A sum of one term is left to the vector unit.
            ACL_FLOAT if a.dims().last() != Some(&1) => float_rounding(card, math),
            _ => Rounding::Exact,
        };
        Precision { factors, rounding, result }
    }
}

pub(super) fn are_same_halves(a: &In, b: &In) -> bool {
    a.dtype() == b.dtype() && Dtypes::HALVES.contains(&a.dtype())
}
