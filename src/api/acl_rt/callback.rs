//! Host functions on a stream.

use std::ffi::c_void;
use std::sync::Arc;

use strum::VariantArray;

use crate::base::status::*;
use crate::base::{Error, Result};
use crate::boundary::{self, c_types::*};
use crate::os::tsan;
use crate::runtime::{HostFunction, Timeout};

pub type aclrtCallback = Option<unsafe extern "C" fn(userData: *mut c_void)>;
pub type aclrtHostFunc = Option<unsafe extern "C" fn(args: *mut c_void)>;

#[repr(C)]
#[derive(Clone, Copy, PartialEq, VariantArray)]
pub enum CallbackBlockType {
    ACL_CALLBACK_NO_BLOCK = 0,
    ACL_CALLBACK_BLOCK = 1,
}
c_enum!(aclrtCallbackBlockType, CallbackBlockType);

/// # Safety
/// `function` must be null, or safe to call with `data` from any thread.
pub(super) unsafe fn bind(function: aclrtCallback, data: *mut c_void) -> Result<HostFunction> {
    let function =
        function.ok_or_else(|| Error::new(ACL_ERROR_RT_PARAM_INVALID, "fn is null; it must be a function"))?;
    let data = data.expose_provenance();
    Ok(Arc::new(move || {
        let _shown = tsan::show();
        // SAFETY: the caller vouches for this call.
        unsafe { function(std::ptr::with_exposed_provenance_mut(data)) }
    }))
}

/// Runs the function on a thread of the library when the stream reaches it; later work waits for it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtLaunchHostFunc(stream: aclrtStream, r#fn: aclrtHostFunc, args: *mut c_void) -> aclError {
    // SAFETY: by the C contract the function takes `args`, on another thread.
    let function = unsafe { bind(r#fn, args) };
    boundary::call("aclrtLaunchHostFunc", |call| call.launch_host_function(stream.addr(), function?))
}

/// Runs the function inside `aclrtProcessReport`, on the thread that is subscribed to the stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtLaunchCallback(
    r#fn: aclrtCallback,
    userData: *mut c_void,
    blockType: aclrtCallbackBlockType,
    stream: aclrtStream,
) -> aclError {
    // SAFETY: by the C contract the function takes `userData`, on another thread.
    let function = unsafe { bind(r#fn, userData) };
    boundary::call("aclrtLaunchCallback", |call| {
        let block_type = blockType.require("blockType", ACL_ERROR_INVALID_PARAM)?;
        call.launch_callback(stream.addr(), function?, block_type == CallbackBlockType::ACL_CALLBACK_BLOCK)
    })
}

/// Names the thread, by its `pthread_t`, that runs the stream's callbacks.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtSubscribeReport(threadId: u64, stream: aclrtStream) -> aclError {
    boundary::call("aclrtSubscribeReport", |call| call.subscribe(threadId, stream.addr()))
}

#[unsafe(no_mangle)]
pub extern "C" fn aclrtUnSubscribeReport(threadId: u64, stream: aclrtStream) -> aclError {
    boundary::call("aclrtUnSubscribeReport", |call| {
        call.unsubscribe(threadId, stream.addr()).or_else(|error| call.excuse_release(stream.addr(), error))
    })
}

/// Waits for callbacks and runs them on this thread. `timeout` is in milliseconds; -1 means no limit.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtProcessReport(timeout: i32) -> aclError {
    boundary::call("aclrtProcessReport", |call| {
        call.process_callbacks(Timeout::from_milliseconds(timeout, ACL_ERROR_INVALID_PARAM)?)
    })
}
