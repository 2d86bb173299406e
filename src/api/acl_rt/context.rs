//! Contexts.

use super::must_be_zero;
use crate::base::Error;
use crate::boundary::{self, Out, c_types::*};

/// The new context has a default stream of its own and becomes this thread's current one.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtCreateContext(context: *mut aclrtContext, deviceId: i32) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("context", context) };
    boundary::produce("aclrtCreateContext", out, |call| call.create_context(deviceId).map(from_handle))
}

/// Waits for the context's work. A thread whose current context it was is left with none.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtDestroyContext(context: aclrtContext) -> aclError {
    boundary::call("aclrtDestroyContext", |call| call.destroy_context(context.addr()))
}

#[unsafe(no_mangle)]
pub extern "C" fn aclrtSetCurrentContext(context: aclrtContext) -> aclError {
    boundary::call("aclrtSetCurrentContext", |call| call.set_current_context(context.addr()))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtGetCurrentContext(context: *mut aclrtContext) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("context", context) };
    boundary::produce("aclrtGetCurrentContext", out, |call| {
        call.current_context().map(from_handle).map_err(Error::without_finding)
    })
}

/// The stream that null stands for in the current context.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtCtxGetCurrentDefaultStream(stream: *mut aclrtStream) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("stream", stream) };
    boundary::produce("aclrtCtxGetCurrentDefaultStream", out, |call| call.default_stream().map(from_handle))
}

/// 1 if the device has a default context, else 0. `flags` must be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtGetPrimaryCtxState(deviceId: i32, flags: *mut u32, active: *mut i32) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("active", active) };
    boundary::produce("aclrtGetPrimaryCtxState", out, |call| {
        must_be_zero("flags", flags.addr() as u64)?;
        let device = call.device_id("deviceId", deviceId)?;
        Ok(call.is_device_set(device).into())
    })
}
