//! The keys by which processes share memory, events and notifies.

use std::ffi::c_char;

use super::{only_on, padded};
use crate::base::status::ACL_ERROR_RT_PARAM_INVALID;
use crate::base::{Error, NEWER, P310P, P910, Result};
use crate::boundary::{Call, Text};
use crate::runtime::Key;

/// The driver writes all of them.
pub(super) const KEY_BYTES: usize = 65;

pub(super) fn check_keys_exist(call: &Call) -> Result<()> {
    only_on(call, NEWER | P310P | P910)
}

pub(super) fn check_key_length(length: usize) -> Result<()> {
    if length < KEY_BYTES {
        return Err(Error::new(
            ACL_ERROR_RT_PARAM_INVALID,
            format!("len is {length}; it must be at least {KEY_BYTES}"),
        ));
    }
    Ok(())
}

pub(super) fn text_of<const N: usize>(key: Key) -> [c_char; N] {
    padded(key.to_string().as_bytes())
}

pub(super) fn read_key(call: &Call, key: &Text) -> Result<Key> {
    key.read(call).map(|text| Key::parse(text.to_bytes()))
}
