//! Conversions and arithmetic, with broadcasting.

use super::require;
use crate::check::data::Data;
use crate::check::expected::Expected;
use crate::check::operand::{Operand, for_each_element};
use crate::check::roles::{Formula, Role};
use crate::dtype::{BF16, Class};

/// The coordinates of the element of `operand` that is broadcast to `at`.
fn broadcast(operand: &Operand, at: &[i64]) -> Option<Vec<i64>> {
    let trailing = &at[at.len().checked_sub(operand.shape.len())?..];
    Some(trailing.iter().zip(&operand.shape).map(|(&part, &length)| if length == 1 { 0 } else { part }).collect())
}

pub fn convert(data: &Data, expected: &mut Expected) -> Option<()> {
    let (source, out) = (data.get(Role::Source)?, expected.out);
    require(data.call.integer(Role::DataType).is_none_or(|code| code == i64::from(out.dtype.code)))?;
    for_each_element(&out.shape, |at| expected.copy(at, source, &broadcast(source, at)?))
}

/// `input + alpha * source`, or `input * source`.
pub fn combine(data: &Data, product: Option<&str>, expected: &mut Expected) -> Option<()> {
    let (input, source, out) = (data.get(Role::Input)?, data.get(Role::Source)?, expected.out);
    // A scalar widens a tensor only if it is of a higher kind.
    let keeps_its_type = data.call.tensor(Role::Source).is_none() && input.dtype.class != Class::Bool;
    let working = if keeps_its_type { input.dtype } else { input.dtype.promote(source.dtype)? };
    let rounds_the_term = working == BF16 && !keeps_its_type && product != Some("Ascend950");
    for_each_element(&out.shape, |at| {
        let (left, right) = (input.number(&broadcast(input, at)?)?, source.number(&broadcast(source, at)?)?);
        let (left, right) = (expected.operand(left, working)?, expected.operand(right, working)?);
        let value = match data.call.formula()? {
            Formula::Add => {
                let term = data.get(Role::Alpha)?.number(&[])? * right;
                left + if rounds_the_term { expected.operand(term, working)? } else { term }
            }
            _ => left * right,
        };
        expected.compute(at, value, working)
    })
}
