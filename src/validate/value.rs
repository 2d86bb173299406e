//! Checks of arguments that are not tensors.

use std::fmt::Display;
use std::ops::RangeInclusive;

use crate::base::status::ACLNN_ERR_PARAM_NULLPTR;
use crate::base::{Error, Result};

/// For a pointer that is optional except `when` some other argument says otherwise.
pub fn given<T>(name: &str, argument: Option<T>, when: &str) -> Result<T> {
    argument.ok_or_else(|| Error::new(ACLNN_ERR_PARAM_NULLPTR, format!("{name} is null; it is required {when}")))
}

/// For a required pointer whose null the vendor takes for an invalid value, unlike the operator's other nulls.
pub fn not_null<T>(name: &str, argument: Option<T>) -> Result<T> {
    argument.ok_or_else(|| Error::invalid(format!("{name} is null; it is required")))
}

/// For a rule that no other check words.
pub fn require(holds: bool, message: impl FnOnce() -> String) -> Result<()> {
    if holds { Ok(()) } else { Err(Error::invalid(message())) }
}

pub fn at_least<T: PartialOrd + Display>(name: &str, value: T, least: T) -> Result<()> {
    if value < least {
        return Err(Error::invalid(format!("{name} is {value}; it must be at least {least}")));
    }
    Ok(())
}

pub fn within<T: PartialOrd + Display>(name: &str, value: T, allowed: RangeInclusive<T>) -> Result<()> {
    if !allowed.contains(&value) {
        let (least, most) = allowed.into_inner();
        return Err(Error::invalid(format!("{name} is {value}; it must be from {least} to {most}")));
    }
    Ok(())
}

pub fn multiple_of(name: &str, value: usize, step: usize) -> Result<()> {
    if !value.is_multiple_of(step) {
        return Err(Error::invalid(format!("{name} is {value}; it must be a multiple of {step}")));
    }
    Ok(())
}
