//! Streams. Wherever work is queued or waited for, null means the current context's default stream.

use std::ffi::c_void;

use strum::VariantArray;

use crate::base::status::*;
use crate::base::{Error, NEWER};
use crate::boundary::{self, Out, c_types::*};
use crate::runtime::Timeout;

pub const ACL_STREAM_FAST_LAUNCH: u32 = 0x01;
pub const ACL_STREAM_FAST_SYNC: u32 = 0x02;
pub const ACL_STREAM_PERSISTENT: u32 = 0x04;
pub const ACL_STREAM_HUGE: u32 = 0x08;
pub const ACL_STREAM_CPU_SCHEDULE: u32 = 0x10;
pub const ACL_STREAM_DEVICE_USE_ONLY: u32 = 0x20;

pub const ACL_CONTINUE_ON_FAILURE: u32 = 0;
pub const ACL_STOP_ON_FAILURE: u32 = 1;

const KNOWN_FLAGS: u32 = 0x3F;
const HIGHEST_PRIORITY: i32 = 0;
const LOWEST_PRIORITY: i32 = 7;

#[repr(C)]
#[derive(Clone, Copy, VariantArray)]
pub enum StreamStatus {
    ACL_STREAM_STATUS_COMPLETE = 0,
    ACL_STREAM_STATUS_NOT_READY = 1,
    ACL_STREAM_STATUS_RESERVED = 0xFFFF,
}
c_enum!(aclrtStreamStatus, StreamStatus);

/// Only the vendor's library for embedded chips has the calls that take this. Programs look them up with `dlsym`.
#[repr(C)]
pub struct aclrtStreamConfigHandle {
    pub workptr: *mut c_void,
    pub workSize: usize,
    pub flag: usize,
    pub priority: u32,
}

/// The options of an `aclrtStreamConfigHandle`.
#[repr(C)]
pub enum StreamConfigAttr {
    ACL_RT_STREAM_WORK_ADDR_PTR = 0,
    ACL_RT_STREAM_WORK_SIZE = 1,
    ACL_RT_STREAM_FLAG = 2,
    ACL_RT_STREAM_PRIORITY = 3,
}

/// The card reads it as a signed number.
pub(super) fn clamp_priority(priority: u32) -> u32 {
    priority.cast_signed().clamp(HIGHEST_PRIORITY, LOWEST_PRIORITY).cast_unsigned()
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtCreateStream(stream: *mut aclrtStream) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("stream", stream) };
    boundary::produce("aclrtCreateStream", out, |call| call.create_stream(0, 0).map(from_handle))
}

/// The priority is clamped to 0 (highest) to 7, and unknown flags are dropped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtCreateStreamWithConfig(stream: *mut aclrtStream, priority: u32, flag: u32) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("stream", stream) };
    boundary::produce("aclrtCreateStreamWithConfig", out, |call| {
        let flags = flag & KNOWN_FLAGS;
        if flags & ACL_STREAM_HUGE != 0 && !call.soc().family().has_huge_streams {
            let message = format!("flag is {flag:#x}; on {} it may not have ACL_STREAM_HUGE", call.soc().product.name);
            return Err(Error::new(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, message));
        }
        if flags & ACL_STREAM_DEVICE_USE_ONLY != 0 && flags != ACL_STREAM_DEVICE_USE_ONLY {
            let message = format!("flag is {flag:#x}; ACL_STREAM_DEVICE_USE_ONLY must stand alone");
            return Err(Error::new(ACL_ERROR_RT_PARAM_INVALID, message));
        }
        if flags == ACL_STREAM_DEVICE_USE_ONLY && !call.soc().family().has_device_only_streams {
            let product = call.soc().product.name;
            let message = format!("flag is {flag:#x}; on {product} it may not be ACL_STREAM_DEVICE_USE_ONLY");
            return Err(Error::new(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, message));
        }
        call.create_stream(clamp_priority(priority), flags).map(from_handle)
    })
}

/// Either pointer may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtDeviceGetStreamPriorityRange(
    leastPriority: *mut i32,
    greatestPriority: *mut i32,
) -> aclError {
    // SAFETY: by the C contract each is null or writable.
    let (least, greatest) =
        unsafe { (Out::new("leastPriority", leastPriority), Out::new("greatestPriority", greatestPriority)) };
    boundary::call("aclrtDeviceGetStreamPriorityRange", |call| {
        let (least, greatest) = (least.check_optional(call)?, greatest.check_optional(call)?);
        least.write(LOWEST_PRIORITY);
        greatest.write(HIGHEST_PRIORITY);
        Ok(())
    })
}

/// How many more streams can be created on the current device.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtGetStreamAvailableNum(streamCount: *mut u32) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("streamCount", streamCount) };
    boundary::produce("aclrtGetStreamAvailableNum", out, |call| Ok(call.available_streams()? as u32))
}

/// Waits for the stream's work first.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtDestroyStream(stream: aclrtStream) -> aclError {
    boundary::call("aclrtDestroyStream", |call| {
        call.destroy_stream(stream.addr(), false).or_else(|error| call.excuse_destruction(stream.addr(), error))
    })
}

/// Drops the work that has not started.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtDestroyStreamForce(stream: aclrtStream) -> aclError {
    boundary::call("aclrtDestroyStreamForce", |call| {
        call.destroy_stream(stream.addr(), true).or_else(|error| call.excuse_destruction(stream.addr(), error))
    })
}

/// Drops the work that has not started, and leaves the stream usable. A wait for it in another thread fails.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtStreamAbort(stream: aclrtStream) -> aclError {
    boundary::call("aclrtStreamAbort", |call| {
        super::only_on(call, NEWER)?;
        call.abort_stream(stream.addr())
    })
}

/// Waits for the stream's work, and returns the fault of a task if there was one.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtSynchronizeStream(stream: aclrtStream) -> aclError {
    boundary::call("aclrtSynchronizeStream", |call| call.synchronize_stream(stream.addr(), Timeout::NONE))
}

/// `timeout` is in milliseconds; -1 means no limit.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtSynchronizeStreamWithTimeout(stream: aclrtStream, timeout: i32) -> aclError {
    boundary::call("aclrtSynchronizeStreamWithTimeout", |call| {
        call.synchronize_stream(stream.addr(), Timeout::from_milliseconds(timeout, ACL_ERROR_RT_PARAM_INVALID)?)
    })
}

/// An answer of `ACL_STREAM_STATUS_COMPLETE` counts as a synchronisation, but does not report a fault.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtStreamQuery(stream: aclrtStream, status: *mut aclrtStreamStatus) -> aclError {
    use StreamStatus::*;
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("status", status) };
    boundary::produce("aclrtStreamQuery", out, |call| {
        Ok(if call.query_stream(stream.addr())? { ACL_STREAM_STATUS_COMPLETE } else { ACL_STREAM_STATUS_NOT_READY }
            .into())
    })
}

/// With `ACL_STOP_ON_FAILURE`, the first fault stops every stream of the context for good.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtSetStreamFailureMode(stream: aclrtStream, mode: u64) -> aclError {
    boundary::call("aclrtSetStreamFailureMode", |call| {
        call.set_failure_mode(stream.addr(), mode & u64::from(ACL_STOP_ON_FAILURE) != 0)
    })
}

/// The number by which findings and the trace name the stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtStreamGetId(stream: aclrtStream, streamId: *mut i32) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("streamId", streamId) };
    boundary::produce("aclrtStreamGetId", out, |call| Ok(call.find_stream(stream.addr())? as i32))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtStreamGetPriority(stream: aclrtStream, priority: *mut u32) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("priority", priority) };
    boundary::produce("aclrtStreamGetPriority", out, |call| Ok(call.stream_config(stream.addr())?.0))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtStreamGetFlags(stream: aclrtStream, flags: *mut u32) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("flags", flags) };
    boundary::produce("aclrtStreamGetFlags", out, |call| Ok(call.stream_config(stream.addr())?.1))
}
