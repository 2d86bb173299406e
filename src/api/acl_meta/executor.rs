//! Repeatable executors, and giving their tensors new addresses.
//!
//! For the operators here, the card finds the tensor by its handle and ignores the position that is passed with it.

use std::ffi::c_void;

use crate::base::status::ACLNN_ERR_INNER_NULLPTR;
use crate::base::{Error, Result};
use crate::boundary::{Call, Layer, c_types::*};

/// Makes phase two keep the executor. It and its tensors then live until `aclDestroyAclOpExecutor`.
/// Call it straight after phase one. Some plans cannot be repeated, and give 561000.
#[unsafe(no_mangle)]
pub extern "C" fn aclSetAclOpExecutorRepeatable(executor: *mut aclOpExecutor) -> aclnnStatus {
    Layer::Descriptors.call("aclSetAclOpExecutorRepeatable", |call| {
        call.make_repeatable(executor.addr()).map_err(when_null(executor.addr()))
    })
}

/// For a repeatable executor, or one that never reached phase two.
#[unsafe(no_mangle)]
pub extern "C" fn aclDestroyAclOpExecutor(executor: *mut aclOpExecutor) -> aclnnStatus {
    Layer::Descriptors.call("aclDestroyAclOpExecutor", |call| {
        call.destroy_executor(executor.addr()).map_err(when_null(executor.addr()))
    })
}

/// These calls answer a null handle with another status than the operators do.
fn when_null(handle: usize) -> impl Fn(Error) -> Error {
    move |error| if handle == 0 { error.with_status(ACLNN_ERR_INNER_NULLPTR) } else { error }
}

fn set_address(call: &mut Call, executor: *mut aclOpExecutor, tensor: usize, address: *mut c_void) -> Result<()> {
    call.descriptors.tensors.get("tensor", tensor).map_err(when_null(tensor))?;
    call.check_rebinding(executor.addr(), address.addr()).map_err(when_null(executor.addr()))?;
    call.descriptors.tensors.get_mut("tensor", tensor)?.address = address.expose_provenance();
    Ok(())
}

#[inline(always)]
fn rebind(
    function: &'static str,
    executor: *mut aclOpExecutor,
    _index: usize,
    tensor: *mut aclTensor,
    address: *mut c_void,
) -> aclnnStatus {
    Layer::Descriptors.call(function, |call| set_address(call, executor, tensor.addr(), address))
}

#[inline(always)]
fn rebind_member(
    function: &'static str,
    executor: *mut aclOpExecutor,
    (_, member): (usize, usize),
    list: *mut aclTensorList,
    address: *mut c_void,
) -> aclnnStatus {
    Layer::Descriptors.call(function, |call| {
        let members = call.descriptors.tensor_lists.get("tensors", list.addr()).map_err(when_null(list.addr()))?;
        let tensor = members.get(member).ok_or_else(|| {
            Error::invalid(format!("relativeIndex is {member}; it must be below the list's size, {}", members.len()))
        })?;
        set_address(call, executor, *tensor, address)
    })
}

/// Gives a tensor a new address for the launches to come.
#[unsafe(no_mangle)]
pub extern "C" fn aclSetTensorAddr(
    executor: *mut aclOpExecutor,
    index: usize,
    tensor: *mut aclTensor,
    addr: *mut c_void,
) -> aclnnStatus {
    rebind("aclSetTensorAddr", executor, index, tensor, addr)
}

/// The same for one member of a list.
#[unsafe(no_mangle)]
pub extern "C" fn aclSetDynamicTensorAddr(
    executor: *mut aclOpExecutor,
    irIndex: usize,
    relativeIndex: usize,
    tensors: *mut aclTensorList,
    addr: *mut c_void,
) -> aclnnStatus {
    rebind_member("aclSetDynamicTensorAddr", executor, (irIndex, relativeIndex), tensors, addr)
}

/// Gives an input tensor a new address for the launches to come.
#[unsafe(no_mangle)]
pub extern "C" fn aclSetInputTensorAddr(
    executor: *mut aclOpExecutor,
    index: usize,
    tensor: *mut aclTensor,
    addr: *mut c_void,
) -> aclnnStatus {
    rebind("aclSetInputTensorAddr", executor, index, tensor, addr)
}

/// The same for one member of an input list.
#[unsafe(no_mangle)]
pub extern "C" fn aclSetDynamicInputTensorAddr(
    executor: *mut aclOpExecutor,
    irIndex: usize,
    relativeIndex: usize,
    tensors: *mut aclTensorList,
    addr: *mut c_void,
) -> aclnnStatus {
    rebind_member("aclSetDynamicInputTensorAddr", executor, (irIndex, relativeIndex), tensors, addr)
}

/// Gives an output tensor a new address for the launches to come.
#[unsafe(no_mangle)]
pub extern "C" fn aclSetOutputTensorAddr(
    executor: *mut aclOpExecutor,
    index: usize,
    tensor: *mut aclTensor,
    addr: *mut c_void,
) -> aclnnStatus {
    rebind("aclSetOutputTensorAddr", executor, index, tensor, addr)
}

/// The same for one member of an output list.
#[unsafe(no_mangle)]
pub extern "C" fn aclSetDynamicOutputTensorAddr(
    executor: *mut aclOpExecutor,
    irIndex: usize,
    relativeIndex: usize,
    tensors: *mut aclTensorList,
    addr: *mut c_void,
) -> aclnnStatus {
    rebind_member("aclSetDynamicOutputTensorAddr", executor, (irIndex, relativeIndex), tensors, addr)
}

/// The older name of `aclSetTensorAddr`.
#[unsafe(no_mangle)]
pub extern "C" fn AclSetTensorAddr(
    executor: *mut aclOpExecutor,
    index: usize,
    tensor: *mut aclTensor,
    addr: *mut c_void,
) -> aclnnStatus {
    rebind("AclSetTensorAddr", executor, index, tensor, addr)
}

/// The older name of `aclSetDynamicTensorAddr`.
#[unsafe(no_mangle)]
pub extern "C" fn AclSetDynamicTensorAddr(
    executor: *mut aclOpExecutor,
    irIndex: usize,
    relativeIndex: usize,
    tensors: *mut aclTensorList,
    addr: *mut c_void,
) -> aclnnStatus {
    rebind_member("AclSetDynamicTensorAddr", executor, (irIndex, relativeIndex), tensors, addr)
}

/// The older name of `aclSetInputTensorAddr`.
#[unsafe(no_mangle)]
pub extern "C" fn AclSetInputTensorAddr(
    executor: *mut aclOpExecutor,
    index: usize,
    tensor: *mut aclTensor,
    addr: *mut c_void,
) -> aclnnStatus {
    rebind("AclSetInputTensorAddr", executor, index, tensor, addr)
}

/// The older name of `aclSetDynamicInputTensorAddr`.
#[unsafe(no_mangle)]
pub extern "C" fn AclSetDynamicInputTensorAddr(
    executor: *mut aclOpExecutor,
    irIndex: usize,
    relativeIndex: usize,
    tensors: *mut aclTensorList,
    addr: *mut c_void,
) -> aclnnStatus {
    rebind_member("AclSetDynamicInputTensorAddr", executor, (irIndex, relativeIndex), tensors, addr)
}

/// The older name of `aclSetOutputTensorAddr`.
#[unsafe(no_mangle)]
pub extern "C" fn AclSetOutputTensorAddr(
    executor: *mut aclOpExecutor,
    index: usize,
    tensor: *mut aclTensor,
    addr: *mut c_void,
) -> aclnnStatus {
    rebind("AclSetOutputTensorAddr", executor, index, tensor, addr)
}

/// The older name of `aclSetDynamicOutputTensorAddr`.
#[unsafe(no_mangle)]
pub extern "C" fn AclSetDynamicOutputTensorAddr(
    executor: *mut aclOpExecutor,
    irIndex: usize,
    relativeIndex: usize,
    tensors: *mut aclTensorList,
    addr: *mut c_void,
) -> aclnnStatus {
    rebind_member("AclSetDynamicOutputTensorAddr", executor, (irIndex, relativeIndex), tensors, addr)
}
