//! The types that a convolution takes, and the one in which it multiplies.

use crate::ops::matmul::cube::*;
use crate::ops::prelude::*;

pub const EIGHT_BITS: Dtypes = Dtypes::of(&[ACL_HIFLOAT8, ACL_FLOAT8_E4M3FN]);
pub const BIASES: Dtypes = Dtypes::CORE_FLOATS;

/// The products whose cube can convolve FLOAT and BF16.
fn has_wide_cube(card: &Card) -> bool {
    card.is(NEWER | P310B)
}

pub fn check_types(card: &Card, operands: &[&Operand], takes_float8: bool) -> Result<()> {
    let dtypes = Dtypes::of(&[ACL_FLOAT, ACL_FLOAT16]).and_if(has_wide_cube(card), &[ACL_BF16]);
    let dtypes =
        dtypes.and_if(card.is(P950), &[ACL_HIFLOAT8]).and_if(card.is(P950) && takes_float8, &[ACL_FLOAT8_E4M3FN]);
    operands.iter().try_for_each(|operand| validate::dtype_in(operand, dtypes))
}

/// The type to which the factors are converted, and how.
#[derive(Clone, Copy)]
pub struct Factors {
    pub dtype: DataType,
    pub rounding: Rounding,
}

impl Factors {
    pub fn new(card: &Card, factors: &[&In], math: i8) -> Result<Factors> {
        known_math(math)?;
        if !has_wide_cube(card) {
            factors.iter().try_for_each(|factor| may_narrow(card, factor, math))?;
        }
        let first = factors[0].dtype();
        let common = if factors.iter().all(|factor| factor.dtype() == first) { first } else { ACL_FLOAT };
        Ok(match common {
            _ if EIGHT_BITS.contains(common) => Factors { dtype: common, rounding: Rounding::Exact },
            _ if math == USE_FP16 || !has_wide_cube(card) => {
                Factors { dtype: ACL_FLOAT16, rounding: Rounding::Float16 }
            }
            ACL_FLOAT => Factors { dtype: common, rounding: float_rounding(card, math) },
            _ => Factors { dtype: common, rounding: Rounding::Exact },
        })
    }
}
