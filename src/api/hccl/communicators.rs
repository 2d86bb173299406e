//! Asking a communicator, destroying it, and groups of calls.

use std::ffi::{CString, c_char};

use super::rules::check_product;
use super::{COMM_NAME_MAX_LENGTH, HcclCommConfigCapability, call};
use crate::base::Error;
use crate::base::status::*;
use crate::boundary::{Out, Text, c_types::*};
use aclsim_protocol::text::excerpt;

/// It does not wait for the communicator's operations, nor for the other ranks.
#[unsafe(no_mangle)]
pub extern "C" fn HcclCommDestroy(comm: HcclComm) -> HcclResult {
    call("HcclCommDestroy", |call| call.destroy_communicator(comm.addr()))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn HcclGetRankSize(comm: HcclComm, rankSize: *mut u32) -> HcclResult {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("rankSize", rankSize) }.hccl();
    call("HcclGetRankSize", |call| {
        let size = call.membership(comm.addr())?.size;
        out.check(call).map(|out| out.write(size as u32))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn HcclGetRankId(comm: HcclComm, rank: *mut u32) -> HcclResult {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("rank", rank) }.hccl();
    call("HcclGetRankId", |call| {
        let rank = call.membership(comm.addr())?.rank;
        out.check(call).map(|out| out.write(rank as u32))
    })
}

/// The name has up to `COMM_NAME_MAX_LENGTH` bytes with its end.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn HcclGetCommName(comm: HcclComm, commName: *mut c_char) -> HcclResult {
    // SAFETY: by the C contract it is null or has room for the name.
    let out = unsafe { Out::new("commName", commName.cast::<[c_char; COMM_NAME_MAX_LENGTH]>()) }.hccl();
    call("HcclGetCommName", |call| {
        let name = call.communicator_name(comm.addr())?;
        let text = CString::new(name).ok().filter(|_| name.len() < COMM_NAME_MAX_LENGTH).ok_or_else(|| {
            let message = format!("comm has a name of {} bytes; it must be below {COMM_NAME_MAX_LENGTH}", name.len());
            Error::new(HCCL_E_INTERNAL, message)
        })?;
        out.write_text(call, || Ok(text.as_c_str()))
    })
}

/// Looks among the communicators of the current device.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn HcclCommGetHandleWithName(commName: *const c_char, comm: *mut HcclComm) -> HcclResult {
    // SAFETY: by the C contract each is null or points to what the prototype says.
    let (name, out) = unsafe { (Text::new("commName", commName).hccl(), Out::new("comm", comm).hccl()) };
    call("HcclCommGetHandleWithName", |call| {
        let (name, out) = (name.read(call)?.to_string_lossy(), out.check(call)?);
        let handle = call.find_communicator(&name)?.ok_or_else(|| {
            let name = excerpt(&*name);
            Error::new(HCCL_E_PARA, format!("commName is {name}; it must name a communicator of the current device"))
        })?;
        out.write(from_handle(handle));
        Ok(())
    })
}

/// Gives `HCCL_E_REMOTE` once an operation of this rank has failed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn HcclGetCommAsyncError(comm: HcclComm, asyncError: *mut HcclResult) -> HcclResult {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("asyncError", asyncError) }.hccl();
    call("HcclGetCommAsyncError", |call| {
        let (out, has_failed) = (out.check(call)?, call.has_communicator_failed(comm.addr())?);
        out.write(HcclResult(if has_failed { HCCL_E_REMOTE } else { HCCL_SUCCESS }));
        Ok(())
    })
}

/// The text is never null, and stays valid.
#[unsafe(no_mangle)]
pub extern "C" fn HcclGetErrorString(code: HcclResult) -> *const c_char {
    use CollectiveResult as Code;
    let text = match code.known() {
        Some(Code::HCCL_SUCCESS) => c"no error",
        Some(Code::HCCL_E_PARA) => c"parameter error",
        Some(Code::HCCL_E_PTR) => c"empty pointer",
        Some(Code::HCCL_E_MEMORY) => c"memory error",
        Some(Code::HCCL_E_INTERNAL) => c"internal error",
        Some(Code::HCCL_E_NOT_SUPPORT) => c"not support feature",
        Some(Code::HCCL_E_NOT_FOUND) => c"not found specific resource",
        Some(Code::HCCL_E_UNAVAIL) => c"resource unavailable",
        Some(Code::HCCL_E_SYSCALL) => c"call system interface error",
        Some(Code::HCCL_E_TIMEOUT) => c"timeout",
        Some(Code::HCCL_E_OPEN_FILE_FAILURE) => c"open file fail",
        Some(Code::HCCL_E_TCP_CONNECT) => c"tcp connect fail",
        Some(Code::HCCL_E_ROCE_CONNECT) => c"roce connect fail",
        Some(Code::HCCL_E_TCP_TRANSFER) => c"tcp transfer fail",
        Some(Code::HCCL_E_ROCE_TRANSFER) => c"roce transfer fail",
        Some(Code::HCCL_E_RUNTIME) => c"call runtime api fail",
        Some(Code::HCCL_E_DRV) => c"call driver api fail",
        Some(Code::HCCL_E_PROFILING) => c"call profiling api fail",
        Some(Code::HCCL_E_CCE) => c"call cce api fail",
        Some(Code::HCCL_E_NETWORK) => c"call network api fail",
        Some(Code::HCCL_E_AGAIN) => c"try again",
        Some(Code::HCCL_E_REMOTE) => c"error cqe",
        Some(Code::HCCL_E_SUSPENDING) => c"error communicator suspending",
        Some(Code::HCCL_E_OPRETRY_FAIL) => c"retry constraint",
        Some(Code::HCCL_E_OOM) => c"out of memory",
        Some(Code::HCCL_E_IN_STATUS | Code::HCCL_E_RESERVED) | None => c"unknown error",
    };
    text.as_ptr()
}

/// Each `HcclCommConfigCapability` below the result is understood.
#[unsafe(no_mangle)]
pub extern "C" fn HcclGetCommConfigCapability() -> u32 {
    HcclCommConfigCapability::HCCL_COMM_CONFIG_RESERVED as u32
}

/// Until the matching `HcclGroupEnd`, this thread's operations are held back, and making a communicator does not wait.
#[unsafe(no_mangle)]
pub extern "C" fn HcclGroupStart() -> HcclResult {
    call("HcclGroupStart", |call| {
        check_product(call);
        call.start_call_group();
        Ok(())
    })
}

/// Groups nest, and the outermost end queues the operations. Its sends and receives do not wait for each other.
#[unsafe(no_mangle)]
pub extern "C" fn HcclGroupEnd() -> HcclResult {
    call("HcclGroupEnd", |call| call.end_call_group())
}
