//! Lists of tensors and of scalars. A list owns its members.

use super::array::values;
use super::{Shelf, create, get_size, remove};
use crate::base::Result;
use crate::boundary::{Call, In, Layer, c_types::*};
use crate::runtime::Handle;

const MEMBER: &str = "a member of the list";

/// A member may be null, which stands for an absent one.
fn members<T, C>(call: &mut Call, shelf: Shelf<T>, value: In<*const C>, size: u64) -> Result<Vec<Handle>> {
    let members: Vec<_> = values(call, value, size)?.into_iter().map(<*const C>::addr).collect();
    let table = shelf(&mut call.descriptors);
    members.iter().filter(|&&member| member != 0).try_for_each(|&member| table.get(MEMBER, member).map(drop))?;
    Ok(members)
}

/// A member that is already gone is reported, and the others are still destroyed.
fn destroy_list<T>(call: &mut Call, lists: Shelf<Vec<Handle>>, shelf: Shelf<T>, list: Handle) -> Result<()> {
    let members = remove(call, lists, "array", list)?.unwrap_or_default();
    let failures: Vec<_> = members.into_iter().filter_map(|member| remove(call, shelf, MEMBER, member).err()).collect();
    failures.into_iter().next().map_or(Ok(()), Err)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclCreateTensorList(value: *const *const aclTensor, size: u64) -> *mut aclTensorList {
    // SAFETY: by the C contract it is null or has `size` elements.
    let value = unsafe { In::new("value", value) };
    create(
        "aclCreateTensorList",
        |all| &mut all.tensor_lists,
        |call| members(call, |all| &mut all.tensors, value, size),
    )
}

/// Destroys the list's tensors too.
#[unsafe(no_mangle)]
pub extern "C" fn aclDestroyTensorList(array: *const aclTensorList) -> aclnnStatus {
    Layer::Descriptors.call("aclDestroyTensorList", |call| {
        destroy_list(call, |all| &mut all.tensor_lists, |all| &mut all.tensors, array.addr())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclGetTensorListSize(tensorList: *const aclTensorList, size: *mut u64) -> aclnnStatus {
    // SAFETY: by the C contract `size` is null or writable.
    unsafe { get_size("aclGetTensorListSize", |all| &mut all.tensor_lists, "tensorList", tensorList.addr(), size) }
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclCreateScalarList(value: *const *const aclScalar, size: u64) -> *mut aclScalarList {
    // SAFETY: by the C contract it is null or has `size` elements.
    let value = unsafe { In::new("value", value) };
    create(
        "aclCreateScalarList",
        |all| &mut all.scalar_lists,
        |call| members(call, |all| &mut all.scalars, value, size),
    )
}

/// Destroys the list's scalars too.
#[unsafe(no_mangle)]
pub extern "C" fn aclDestroyScalarList(array: *const aclScalarList) -> aclnnStatus {
    Layer::Descriptors.call("aclDestroyScalarList", |call| {
        destroy_list(call, |all| &mut all.scalar_lists, |all| &mut all.scalars, array.addr())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclGetScalarListSize(scalarList: *const aclScalarList, size: *mut u64) -> aclnnStatus {
    // SAFETY: by the C contract `size` is null or writable.
    unsafe { get_size("aclGetScalarListSize", |all| &mut all.scalar_lists, "scalarList", scalarList.addr(), size) }
}
