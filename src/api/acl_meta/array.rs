//! Scalars and arrays. Each copies its values.

use std::ffi::c_void;

use super::{create, destroy, get_size};
use crate::base::{DataType, Element, Error, Result};
use crate::boundary::{Call, In, c_types::*};

/// Null for a null value, and for the types that have no scalars: strings, packed types and `ACL_COMPLEX32`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclCreateScalar(value: *mut c_void, dataType: aclDataType) -> *mut aclScalar {
    // SAFETY: by the C contract it is null or holds one element of the type.
    let value = unsafe { In::new("value", value.cast_const().cast::<u8>()) }.aclnn();
    create(
        "aclCreateScalar",
        |all| &mut all.scalars,
        |call| {
            let has_scalars = |dtype: &DataType| dtype.bits() >= 8 && *dtype != DataType::ACL_COMPLEX32;
            let dtype = dataType.known().filter(has_scalars).ok_or_else(|| {
                let code = dataType.code();
                Error::invalid(format!("dataType is {code}; it must be a type of whole bytes other than ACL_COMPLEX32"))
            })?;
            let mut bytes = [0; 16];
            bytes[..dtype.size()].copy_from_slice(&value.read(call, dtype.size() as u64)?);
            Ok(Element { dtype, bytes })
        },
    )
}

#[unsafe(no_mangle)]
pub extern "C" fn aclDestroyScalar(scalar: *const aclScalar) -> aclnnStatus {
    destroy("aclDestroyScalar", |all| &mut all.scalars, "scalar", scalar.addr())
}

/// As on the card, a null pointer gives an empty array whatever the size.
pub(super) fn values<T: Copy>(call: &Call, value: In<T>, size: u64) -> Result<Vec<T>> {
    let size = if value.is_null() { 0 } else { size };
    Ok(value.aclnn().read(call, size)?.into_vec())
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclCreateIntArray(value: *const i64, size: u64) -> *mut aclIntArray {
    // SAFETY: by the C contract it is null or has `size` elements.
    let value = unsafe { In::new("value", value) };
    create("aclCreateIntArray", |all| &mut all.int_arrays, |call| values(call, value, size))
}

#[unsafe(no_mangle)]
pub extern "C" fn aclDestroyIntArray(array: *const aclIntArray) -> aclnnStatus {
    destroy("aclDestroyIntArray", |all| &mut all.int_arrays, "array", array.addr())
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclGetIntArraySize(array: *const aclIntArray, size: *mut u64) -> aclnnStatus {
    // SAFETY: by the C contract `size` is null or writable.
    unsafe { get_size("aclGetIntArraySize", |all| &mut all.int_arrays, "array", array.addr(), size) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclCreateFloatArray(value: *const f32, size: u64) -> *mut aclFloatArray {
    // SAFETY: by the C contract it is null or has `size` elements.
    let value = unsafe { In::new("value", value) };
    create("aclCreateFloatArray", |all| &mut all.float_arrays, |call| values(call, value, size))
}

#[unsafe(no_mangle)]
pub extern "C" fn aclDestroyFloatArray(array: *const aclFloatArray) -> aclnnStatus {
    destroy("aclDestroyFloatArray", |all| &mut all.float_arrays, "array", array.addr())
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclGetFloatArraySize(array: *const aclFloatArray, size: *mut u64) -> aclnnStatus {
    // SAFETY: by the C contract `size` is null or writable.
    unsafe { get_size("aclGetFloatArraySize", |all| &mut all.float_arrays, "array", array.addr(), size) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclCreateBoolArray(value: *const bool, size: u64) -> *mut aclBoolArray {
    // SAFETY: by the C contract it is null or has `size` elements.
    let value = unsafe { In::new("value", value.cast::<u8>()) };
    create("aclCreateBoolArray", |all| &mut all.bool_arrays, |call| values(call, value, size))
}

#[unsafe(no_mangle)]
pub extern "C" fn aclDestroyBoolArray(array: *const aclBoolArray) -> aclnnStatus {
    destroy("aclDestroyBoolArray", |all| &mut all.bool_arrays, "array", array.addr())
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclGetBoolArraySize(array: *const aclBoolArray, size: *mut u64) -> aclnnStatus {
    // SAFETY: by the C contract `size` is null or writable.
    unsafe { get_size("aclGetBoolArraySize", |all| &mut all.bool_arrays, "array", array.addr(), size) }
}
