//! Checks of arguments that are optional, or are not tensors.

use std::fmt::Display;
use std::ops::{Deref, RangeInclusive};

use aclsim_protocol::text::excerpt;

use crate::base::DataType::{self, *};
use crate::base::status::ACLNN_ERR_PARAM_NULLPTR;
use crate::base::{Error, Operand, Result, Text};

/// For a pointer that is optional except `when` some other argument says otherwise.
pub fn given<T>(name: &str, argument: Option<T>, when: &str) -> Result<T> {
    argument.ok_or_else(|| Error::new(ACLNN_ERR_PARAM_NULLPTR, format!("{name} is null; it is required {when}")))
}

/// Checks each of the optional tensors that is given.
pub fn if_given<T: Deref<Target = Operand>>(
    tensors: &[&Option<T>],
    check: impl Fn(&Operand) -> Result<()>,
) -> Result<()> {
    tensors.iter().copied().flatten().try_for_each(|tensor| check(tensor))
}

/// The position of `text` among the words that it may be.
pub fn word_among(text: &Text, allowed: &[&str]) -> Result<usize> {
    allowed.iter().position(|word| *word == text.value).ok_or_else(|| {
        Error::invalid(format!("{} is {}; it must be {}", text.name, excerpt(&text.value), allowed.join(" or ")))
    })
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

/// The finite values of a type, for those whose limits some operator checks.
pub fn finite_range(dtype: DataType) -> Option<RangeInclusive<f64>> {
    let up_to = |most: f64| -most..=most;
    Some(match dtype {
        ACL_UINT8 => 0.0..=u8::MAX.into(),
        ACL_INT8 => i8::MIN.into()..=i8::MAX.into(),
        ACL_INT16 => i16::MIN.into()..=i16::MAX.into(),
        ACL_INT32 => i32::MIN.into()..=i32::MAX.into(),
        ACL_INT64 => up_to(i64::MAX as f64),
        ACL_FLOAT16 => up_to(half::f16::MAX.into()),
        ACL_BF16 => up_to(half::bf16::MAX.into()),
        ACL_FLOAT => up_to(f32::MAX.into()),
        _ => return None,
    })
}

pub fn multiple_of(name: &str, value: usize, step: usize) -> Result<()> {
    if !value.is_multiple_of(step) {
        return Err(Error::invalid(format!("{name} is {value}; it must be a multiple of {step}")));
    }
    Ok(())
}
