//! Turns the C arguments of phase one into the types of an operator's signature.

use std::collections::BTreeMap;
use std::sync::Mutex;

use super::c_types::{Require, aclDataType};
use super::{Call, pointers};
use crate::base::status::{ACLNN_ERR_PARAM_INVALID, Status};
use crate::base::{DataType, Element, Finding, In, InOut, Kind, Named, Out, Result, Scalar, lock};
use crate::runtime::Handle;

/// Lets an export read descriptors, and do nothing else.
pub struct Arguments<'a>(pub(super) &'a Call);

impl Arguments<'_> {
    /// One copy for each type serves hundreds of exports.
    #[inline(never)]
    pub fn read<Raw, T: FromC<Raw>>(&self, name: &'static str, raw: Raw) -> Result<T> {
        T::from_c(self, name, raw)
    }
}

pub trait FromC<Raw>: Sized {
    fn from_c(arguments: &Arguments, name: &'static str, raw: Raw) -> Result<Self>;
}

/// `from_c!(Raw => Type, |call, name, raw| ...)`
macro_rules! from_c {
    ($raw_type:ty => $type:ty, |$call:pat_param, $name:pat_param, $raw:ident| $body:expr) => {
        impl FromC<$raw_type> for $type {
            fn from_c(Arguments($call): &Arguments, $name: &'static str, $raw: $raw_type) -> Result<$type> {
                $body
            }
        }
    };
    ($($number:ty),*) => {$(from_c!($number => $number, |_, _, value| Ok(value));)*};
}

from_c!(i64, u64, i32, u32, i8, u8, f64, f32, bool);
from_c!(aclDataType => DataType, |_, name, code| code.require(name, ACLNN_ERR_PARAM_INVALID));
from_c!(Handle => In, |call, name, handle| call.descriptors.operand(name, handle).map(In::declared));
from_c!(Handle => Out, |call, name, handle| call.descriptors.operand(name, handle).map(Out::declared));
from_c!(Handle => InOut, |call, name, handle| call.descriptors.operand(name, handle).map(InOut::declared));
from_c!(Handle => Element, |call, name, handle| call.descriptors.scalars.get(name, handle).copied());
from_c!(Handle => Vec<i64>, |call, name, handle| call.descriptors.int_arrays.get(name, handle).cloned());
from_c!(Handle => Vec<f32>, |call, name, handle| call.descriptors.float_arrays.get(name, handle).cloned());
from_c!(Handle => Vec<bool>, |call, name, handle| {
    Ok(call.descriptors.bool_arrays.get(name, handle)?.iter().map(|&byte| byte != 0).collect())
});
from_c!(Handle => Vec<Scalar>, |call, name, handle| {
    members(call, name, call.descriptors.scalar_lists.get(name, handle)?)
});
from_c!(&pointers::Text => String, |call, _, text| {
    let text = text.read(call).map_err(|error| error.with_status(ACLNN_ERR_PARAM_INVALID))?;
    Ok(text.to_string_lossy().into_owned())
});

impl<Raw, T: FromC<Raw>> FromC<Raw> for Named<T> {
    fn from_c(arguments: &Arguments, name: &'static str, raw: Raw) -> Result<Named<T>> {
        Ok(Named { name, value: arguments.read(name, raw)? })
    }
}

impl<T: FromC<Handle>> FromC<Handle> for Option<T> {
    fn from_c(arguments: &Arguments, name: &'static str, handle: Handle) -> Result<Option<T>> {
        (handle != 0).then(|| arguments.read(name, handle)).transpose()
    }
}

impl<'a, T: FromC<&'a pointers::Text>> FromC<&'a pointers::Text> for Option<T> {
    fn from_c(arguments: &Arguments, name: &'static str, text: &'a pointers::Text) -> Result<Option<T>> {
        (!text.is_null()).then(|| arguments.read(name, text)).transpose()
    }
}

/// What a tensor list may hold.
pub trait Member: FromC<Handle> {}

impl Member for In {}
impl Member for Out {}
impl Member for InOut {}
impl<T: Member> Member for Option<T> {}

impl<T: Member> FromC<Handle> for Vec<T> {
    fn from_c(Arguments(call): &Arguments, name: &'static str, handle: Handle) -> Result<Vec<T>> {
        members(call, name, call.descriptors.tensor_lists.get(name, handle)?)
    }
}

fn members<T: FromC<Handle>>(call: &Call, list: &'static str, handles: &[Handle]) -> Result<Vec<T>> {
    // Names outlive their call in findings, so each `x[3]` is made once and kept.
    static NAMES: Mutex<BTreeMap<&str, Vec<&str>>> = Mutex::new(BTreeMap::new());
    let mut names = lock(&NAMES);
    let names = names.entry(list).or_default();
    names.extend((names.len()..handles.len()).map(|position| &*format!("{list}[{position}]").leak()));
    handles.iter().zip(names).map(|(&handle, name)| Arguments(call).read(name, handle)).collect()
}

/// An operator's pointers that may not be null.
pub struct Required<'a> {
    pub status_for_null: Status,
    /// A line for each: its name, a colon and what it must be. Tables would cost every process their relocations.
    pub names: &'static str,
    pub addresses: &'a [usize],
}

/// Like the vendor, looks for a null among all the required pointers before anything else.
pub(super) fn refuse_nulls(pointers: &Required) -> Result<()> {
    let null = pointers.addresses.iter().position(|&address| address == 0);
    match null.and_then(|position| pointers.names.lines().nth(position)?.split_once(':')) {
        Some((name, wanted)) => {
            let finding = Finding::new(Kind::BadHandle, format!("{name} is null; it must be {wanted}"));
            Err(finding.refuse(pointers.status_for_null))
        }
        None => Ok(()),
    }
}
