//! Checks of arrays and lists.

use super::shape::axis;
use crate::base::parameter::{Bools, List};
use crate::base::{Dims, Error, Int, Ints, Operand, Result};

pub fn count_in(array: &Ints, allowed: &[usize]) -> Result<()> {
    let (name, count) = (array.name, array.len());
    if !allowed.contains(&count) {
        let allowed = allowed.iter().map(usize::to_string).collect::<Vec<_>>().join(" or ");
        return Err(Error::invalid(format!("{name} has {count} values; it must have {allowed}")));
    }
    Ok(())
}

pub fn flag_count_is(flags: &Bools, wanted: usize) -> Result<()> {
    let (name, count) = (flags.name, flags.len());
    if count != wanted {
        return Err(Error::invalid(format!("{name} has {count} values; it must have {wanted}")));
    }
    Ok(())
}

/// Checks each value with `is_allowed`. `rule` continues "each must be".
pub fn each_value(array: &Ints, is_allowed: impl Fn(i64) -> bool, rule: impl FnOnce() -> String) -> Result<()> {
    match array.iter().position(|&value| !is_allowed(value)) {
        Some(at) => Err(Error::invalid(format!("{}[{at}] is {}; each must be {}", array.name, array[at], rule()))),
        None => Ok(()),
    }
}

pub fn each_at_least(array: &Ints, least: i64) -> Result<()> {
    each_value(array, |value| value >= least, || format!("at least {least}"))
}

/// The [`axis`] of `operand` that each value names.
pub fn axes(array: &Ints, operand: &Operand) -> Result<Dims> {
    array.iter().map(|&value| axis(Int { name: array.name, value }, operand)).collect()
}

/// The same, where none may be named twice.
pub fn distinct_axes(array: &Ints, operand: &Operand) -> Result<Dims> {
    let (axes, mut is_named) = (axes(array, operand)?, vec![false; operand.rank().max(1)]);
    if let Some(axis) = axes.iter().find(|&&axis| std::mem::replace(&mut is_named[axis], true)) {
        return Err(Error::invalid(format!("{} names axis {axis} twice; each may occur only once", array.name)));
    }
    Ok(axes)
}

pub fn same_length<A, B>(list: &List<A>, model: &List<B>) -> Result<()> {
    let (length, wanted) = (list.len(), model.len());
    if length != wanted {
        let (name, model) = (list.name, model.name);
        return Err(Error::invalid(format!("{name} has {length} members; it must have {wanted}, like {model}")));
    }
    Ok(())
}
