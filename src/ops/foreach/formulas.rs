//! The formulas that several forms of an operator share. A scalar comes last.

use crate::ops::elementwise::fused::lerp;
use crate::ops::elementwise::pow::integer_power;
use crate::ops::prelude::*;

/// Gives the formula for a working type. Integers have at most 32 bits, so one sum or difference cannot overflow.
pub type Arithmetic = fn(DataType) -> Option<Formula>;

pub const ADD: Arithmetic = formula!([f32, i64], |a, b| a + b);
pub const SUB: Arithmetic = formula!([f32, i64], |a, b| a - b);
pub const MUL: Arithmetic = formula!([f32, i64], |a, b| a.times(b));
pub const DIV: Arithmetic = formula!([f32], |a, b| a / b);
pub const ADD_SCALED: Arithmetic = formula!([f32, i64], |a, b, alpha| a + b.times(alpha));
pub const SUB_SCALED: Arithmetic = formula!([f32, i64], |a, b, alpha| a - b.times(alpha));
pub const ADDCMUL: Arithmetic = formula!([f32, i64], |x, a, b, scalar| x.plus(a.times(b).times(scalar)));
pub const ADDCDIV: Arithmetic = formula!([f32], |x, a, b, scalar| x + a / b * scalar);
pub const LERP: Arithmetic = formula!([f32], |start, end, weight| lerp(start, end, weight));

pub const MAXIMUM: Arithmetic =
    |lane| formula!([f32], |a, b| if a > b || a.is_nan() { a } else { b }).or(formula!([i64], |a, b| a.max(b)))(lane);
pub const MINIMUM: Arithmetic =
    |lane| formula!([f32], |a, b| if a < b || a.is_nan() { a } else { b }).or(formula!([i64], |a, b| a.min(b)))(lane);
pub const POW: Arithmetic =
    |lane| formula!([f32], |a, b| a.powf(b)).or(formula!([i64], |a, b| integer_power(a, b)))(lane);
pub const POW_OF_SCALAR: Arithmetic =
    |lane| formula!([f32], |b, a| a.powf(b)).or(formula!([i64], |b, a| integer_power(a, b)))(lane);
