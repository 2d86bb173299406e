//! Graphs: capture, replay, update and destruction.

use std::time::Duration;

use strum::VariantArray;

use crate::base::status::*;
use crate::base::{Error, Result};
use crate::boundary::{self, Call, In, Out, c_types::*};
use crate::runtime;

pub const ACL_EVENT_RECORD_DEFAULT: u32 = 0x00;
pub const ACL_EVENT_RECORD_EXTERNAL: u32 = 0x01;
pub const ACL_EVENT_WAIT_DEFAULT: u32 = 0x00;
pub const ACL_EVENT_WAIT_EXTERNAL: u32 = 0x01;

#[repr(C)]
#[derive(Clone, Copy, VariantArray)]
pub enum CaptureMode {
    ACL_MODEL_RI_CAPTURE_MODE_GLOBAL = 0,
    ACL_MODEL_RI_CAPTURE_MODE_THREAD_LOCAL = 1,
    ACL_MODEL_RI_CAPTURE_MODE_RELAXED = 2,
}
c_enum!(aclmdlRICaptureMode, CaptureMode);

#[repr(C)]
#[derive(Clone, Copy, VariantArray)]
pub enum CaptureStatus {
    ACL_MODEL_RI_CAPTURE_STATUS_NONE = 0,
    ACL_MODEL_RI_CAPTURE_STATUS_ACTIVE = 1,
    ACL_MODEL_RI_CAPTURE_STATUS_INVALIDATED = 2,
}
c_enum!(aclmdlRICaptureStatus, CaptureStatus);

pub(super) fn capture_mode(mode: aclmdlRICaptureMode) -> Result<runtime::CaptureMode> {
    Ok(match mode.require("mode", ACL_ERROR_RT_PARAM_INVALID)? {
        CaptureMode::ACL_MODEL_RI_CAPTURE_MODE_GLOBAL => runtime::CaptureMode::Global,
        CaptureMode::ACL_MODEL_RI_CAPTURE_MODE_THREAD_LOCAL => runtime::CaptureMode::ThreadLocal,
        CaptureMode::ACL_MODEL_RI_CAPTURE_MODE_RELAXED => runtime::CaptureMode::Relaxed,
    })
}

/// For the calls in which null does not stand for the default stream.
pub(super) fn named_stream(name: &str, stream: aclrtStream) -> Result<usize> {
    match stream.addr() {
        0 => Err(Error::new(ACL_ERROR_INVALID_PARAM, format!("{name} is null; here it must be a stream"))),
        handle => Ok(handle),
    }
}

/// The stream of a call that needs a product with graph capture.
pub(super) fn capture_stream(call: &Call, stream: aclrtStream) -> Result<usize> {
    let stream = named_stream("stream", stream)?;
    call.check_has_capture().map(|()| stream)
}

/// Until `aclmdlRICaptureEnd`, the stream's tasks are kept in a new graph instead of being run.
#[unsafe(no_mangle)]
pub extern "C" fn aclmdlRICaptureBegin(stream: aclrtStream, mode: aclmdlRICaptureMode) -> aclError {
    boundary::call("aclmdlRICaptureBegin", |call| {
        let stream = capture_stream(call, stream)?;
        call.begin_capture(stream, capture_mode(mode)?, None)
    })
}

/// One of the two pointers may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclmdlRICaptureGetInfo(
    stream: aclrtStream,
    status: *mut aclmdlRICaptureStatus,
    modelRI: *mut aclmdlRI,
) -> aclError {
    use CaptureStatus::*;
    // SAFETY: by the C contract each is null or writable.
    let (status, graph) = unsafe { (Out::new("status", status), Out::new("modelRI", modelRI)) };
    boundary::call("aclmdlRICaptureGetInfo", |call| {
        if status.is_null() && graph.is_null() {
            return Err(Error::new(ACL_ERROR_INVALID_PARAM, "status and modelRI are both null; only one may be"));
        }
        let (status, graph) = (status.check_optional(call)?, graph.check_optional(call)?);
        let stream = capture_stream(call, stream)?;
        let capture = call.capture_of(stream)?;
        status.write(capture.map_or(ACL_MODEL_RI_CAPTURE_STATUS_NONE, |_| ACL_MODEL_RI_CAPTURE_STATUS_ACTIVE).into());
        graph.write(from_handle(capture.unwrap_or(0)));
        Ok(())
    })
}

/// Gives the graph, or null if the capture has failed. For a branch of a conditional task, `modelRI` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclmdlRICaptureEnd(stream: aclrtStream, modelRI: *mut aclmdlRI) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("modelRI", modelRI) }.inner();
    boundary::call("aclmdlRICaptureEnd", |call| {
        let stream = capture_stream(call, stream)?;
        let is_whole = call.captures_whole_graph(stream);
        let out = if is_whole { out.check(call)? } else { out.check_optional(call)? };
        let graph = call.end_capture(stream);
        if is_whole || graph.is_ok() {
            out.write(from_handle(*graph.as_ref().unwrap_or(&0)));
        }
        graph.map(drop)
    })
}

/// Sets which captures forbid this thread's synchronous copies and fills, and gives back the earlier mode.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclmdlRICaptureThreadExchangeMode(mode: *mut aclmdlRICaptureMode) -> aclError {
    // SAFETY: by the C contract it is null, or readable and writable; any number is a valid code.
    let (new, old) = unsafe { (In::new("mode", mode), Out::new("mode", mode)) };
    boundary::produce("aclmdlRICaptureThreadExchangeMode", old, |call| {
        call.check_has_capture()?;
        let new = capture_mode(new.read_one(call)?)?;
        Ok(aclmdlRICaptureMode::from(match call.exchange_capture_mode(new)? {
            runtime::CaptureMode::Global => CaptureMode::ACL_MODEL_RI_CAPTURE_MODE_GLOBAL,
            runtime::CaptureMode::ThreadLocal => CaptureMode::ACL_MODEL_RI_CAPTURE_MODE_THREAD_LOCAL,
            runtime::CaptureMode::Relaxed => CaptureMode::ACL_MODEL_RI_CAPTURE_MODE_RELAXED,
        }))
    })
}

/// Queues a replay, with the addresses of the capture and whatever they hold when it runs.
#[unsafe(no_mangle)]
pub extern "C" fn aclmdlRIExecuteAsync(modelRI: aclmdlRI, stream: aclrtStream) -> aclError {
    boundary::call("aclmdlRIExecuteAsync", |call| call.replay(modelRI.addr(), stream.addr()))
}

/// Waits for the graph's replays first.
#[unsafe(no_mangle)]
pub extern "C" fn aclmdlRIDestroy(modelRI: aclmdlRI) -> aclError {
    boundary::call("aclmdlRIDestroy", |call| {
        call.destroy_graph(modelRI.addr()).or_else(|error| call.excuse_destruction(modelRI.addr(), error))
    })
}

/// The operators that the captured stream is given until `aclmdlRICaptureTaskGrpEnd` can be replaced later.
#[unsafe(no_mangle)]
pub extern "C" fn aclmdlRICaptureTaskGrpBegin(stream: aclrtStream) -> aclError {
    boundary::call("aclmdlRICaptureTaskGrpBegin", |call| {
        capture_stream(call, stream).and_then(|it| call.begin_group(it))
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclmdlRICaptureTaskGrpEnd(stream: aclrtStream, handle: *mut aclrtTaskGrp) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("handle", handle) };
    boundary::produce("aclmdlRICaptureTaskGrpEnd", out, |call| {
        capture_stream(call, stream).and_then(|stream| call.end_group(stream)).map(from_handle)
    })
}

/// The operators that the stream is given until `aclmdlRICaptureTaskUpdateEnd` replace those of the group.
#[unsafe(no_mangle)]
pub extern "C" fn aclmdlRICaptureTaskUpdateBegin(stream: aclrtStream, handle: aclrtTaskGrp) -> aclError {
    boundary::call("aclmdlRICaptureTaskUpdateBegin", |call| {
        capture_stream(call, stream).and_then(|stream| call.begin_update(stream, handle.addr()))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn aclmdlRICaptureTaskUpdateEnd(stream: aclrtStream) -> aclError {
    boundary::call("aclmdlRICaptureTaskUpdateEnd", |call| {
        capture_stream(call, stream).and_then(|it| call.end_update(it))
    })
}

fn is_external(flag: u32) -> Result<bool> {
    match flag {
        0 | 1 => Ok(flag == 1),
        _ => Err(Error::new(ACL_ERROR_INVALID_PARAM, format!("flag is {flag}; it must be 0, or 1 for EXTERNAL"))),
    }
}

/// With `ACL_EVENT_RECORD_EXTERNAL`, each replay of the capture records the event for work outside it.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtRecordEventWithFlag(event: aclrtEvent, stream: aclrtStream, flag: u32) -> aclError {
    boundary::call("aclrtRecordEventWithFlag", |call| match is_external(flag)? {
        true => call.share_event(event.addr(), stream.addr(), true),
        false => call.record_event(event.addr(), stream.addr()),
    })
}

/// With `ACL_EVENT_WAIT_EXTERNAL`, each replay waits for the record that is the latest at its launch.
///
/// Without it, `timeout` is that of `aclrtStreamWaitEventWithTimeout`, and `UINT32_MAX` too means no limit.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtStreamWaitEventWithFlag(
    stream: aclrtStream,
    event: aclrtEvent,
    timeout: u32,
    flag: u32,
) -> aclError {
    boundary::call("aclrtStreamWaitEventWithFlag", |call| match is_external(flag)? {
        true => super::must_be_zero("timeout", timeout.into())
            .and_then(|()| call.share_event(event.addr(), stream.addr(), false)),
        false if matches!(timeout, 0 | u32::MAX) => call.wait_event(stream.addr(), event.addr()),
        false => call.wait_event_within(stream.addr(), event.addr(), Some(Duration::from_secs(timeout.into()))),
    })
}
