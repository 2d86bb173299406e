//! Events.

use std::time::Duration;

use strum::VariantArray;

use super::shared_event::create_shared;
use crate::base::status::*;
use crate::base::{Error, Result};
use crate::boundary::{self, Call, Out, c_types::*};
use crate::os::uptime_at;
use crate::runtime::{EventKind, Timeout};

pub const ACL_EVENT_SYNC: u32 = 0x01;
pub const ACL_EVENT_CAPTURE_STREAM_PROGRESS: u32 = 0x02;
pub const ACL_EVENT_TIME_LINE: u32 = 0x08;
pub const ACL_EVENT_DEVICE_USE_ONLY: u32 = 0x10;
pub const ACL_EVENT_EXTERNAL: u32 = 0x20;
pub const ACL_EVENT_IPC: u32 = 0x40;

/// The card also takes this second flag for waiting, which has no public name.
const UNNAMED_SYNC: u32 = 0x04;
/// What `aclrtCreateEvent` passes on.
const PLAIN_FLAGS: u32 = ACL_EVENT_CAPTURE_STREAM_PROGRESS | UNNAMED_SYNC | ACL_EVENT_TIME_LINE;

#[repr(C)]
#[derive(Clone, Copy, VariantArray)]
pub enum EventStatus {
    ACL_EVENT_STATUS_COMPLETE = 0,
    ACL_EVENT_STATUS_NOT_READY = 1,
    ACL_EVENT_STATUS_RESERVED = 2,
}
c_enum!(aclrtEventStatus, EventStatus);

#[repr(C)]
#[derive(Clone, Copy, VariantArray)]
pub enum EventRecordedStatus {
    ACL_EVENT_RECORDED_STATUS_NOT_READY = 0,
    ACL_EVENT_RECORDED_STATUS_COMPLETE = 1,
}
c_enum!(aclrtEventRecordedStatus, EventRecordedStatus);

#[repr(C)]
#[derive(Clone, Copy, VariantArray)]
pub enum EventWaitStatus {
    ACL_EVENT_WAIT_STATUS_COMPLETE = 0,
    ACL_EVENT_WAIT_STATUS_NOT_READY = 1,
    ACL_EVENT_WAIT_STATUS_RESERVED = 0xFFFF,
}
c_enum!(aclrtEventWaitStatus, EventWaitStatus);

/// An event that can be timed and waited for. It must be recorded before a wait.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtCreateEvent(event: *mut aclrtEvent) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("event", event) };
    boundary::produce("aclrtCreateEvent", out, |call| call.create_event(EventKind::Plain, true, true).map(from_handle))
}

/// A wait for this event before its record stalls the stream until that record.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtCreateEventWithFlag(event: *mut aclrtEvent, flag: u32) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("event", event) };
    boundary::produce("aclrtCreateEventWithFlag", out, |call| {
        let kind = EventKind::WithFlag { waits_for_first_record: flag & (ACL_EVENT_SYNC | ACL_EVENT_EXTERNAL) != 0 };
        create(call, if flag == PLAIN_FLAGS { EventKind::Plain } else { kind }, flag)
    })
}

/// A wait for this event is for its latest record, and does nothing if there is none. It needs no reset.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtCreateEventExWithFlag(event: *mut aclrtEvent, flag: u32) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("event", event) };
    boundary::produce("aclrtCreateEventExWithFlag", out, |call| match flag {
        ACL_EVENT_IPC => create_shared(call),
        _ => create(call, EventKind::ExWithFlag, flag),
    })
}

fn create(call: &mut Call, kind: EventKind, flag: u32) -> Result<aclrtEvent> {
    const COMBINABLE: u32 = ACL_EVENT_SYNC | ACL_EVENT_CAPTURE_STREAM_PROGRESS | UNNAMED_SYNC | ACL_EVENT_TIME_LINE;
    let is_external = flag == ACL_EVENT_EXTERNAL && kind != EventKind::ExWithFlag;
    if flag == 0 || (flag & !COMBINABLE != 0 && !is_external) {
        // That one serves kernels.
        let is_unsupported = kind != EventKind::ExWithFlag && flag == ACL_EVENT_DEVICE_USE_ONLY;
        let message = format!(
            "flag is {flag:#x}; it must combine ACL_EVENT_SYNC, ACL_EVENT_CAPTURE_STREAM_PROGRESS and \
             ACL_EVENT_TIME_LINE"
        );
        let status = if is_unsupported { ACL_ERROR_RT_FEATURE_NOT_SUPPORT } else { ACL_ERROR_RT_PARAM_INVALID };
        return Err(Error::new(status, message));
    }
    let (is_waitable, is_timed) = (flag & (ACL_EVENT_SYNC | UNNAMED_SYNC) != 0, flag & ACL_EVENT_TIME_LINE != 0);
    let event = call.create_event(kind, is_waitable || is_external, is_timed)?;
    call.note_event_flag(event, flag).map(|()| from_handle(event))
}

/// Does not wait; queued records and waits still take effect.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtDestroyEvent(event: aclrtEvent) -> aclError {
    boundary::call("aclrtDestroyEvent", |call| {
        call.expect_late_waits(event.addr());
        call.destroy_event(event.addr()).or_else(|error| call.excuse_destruction(event.addr(), error))
    })
}

/// Marks the work queued on the stream so far.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtRecordEvent(event: aclrtEvent, stream: aclrtStream) -> aclError {
    boundary::call("aclrtRecordEvent", |call| call.record_event(event.addr(), stream.addr()))
}

/// Makes later waits wait for the next record.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtResetEvent(event: aclrtEvent, stream: aclrtStream) -> aclError {
    boundary::call("aclrtResetEvent", |call| call.reset_event(event.addr(), stream.addr()))
}

/// Holds back the stream's later work until the event is reached.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtStreamWaitEvent(stream: aclrtStream, event: aclrtEvent) -> aclError {
    boundary::call("aclrtStreamWaitEvent", |call| {
        let (stream, event) = (stream.addr(), event.addr());
        call.wait_event(stream, event).or_else(|error| call.excuse_late_wait(stream, event, error))
    })
}

/// The same, but the stream faults once it has waited for `timeout` seconds. 0 means no limit.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtStreamWaitEventWithTimeout(stream: aclrtStream, event: aclrtEvent, timeout: i32) -> aclError {
    boundary::call("aclrtStreamWaitEventWithTimeout", |call| {
        let seconds = u64::try_from(timeout).map_err(|_| {
            Error::new(ACL_ERROR_RT_PARAM_INVALID, format!("timeout is {timeout}; it must be 0 or more seconds"))
        })?;
        call.wait_event_within(stream.addr(), event.addr(), (seconds > 0).then(|| Duration::from_secs(seconds)))
    })
}

/// The older query, for which an event that was never recorded is complete.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtQueryEvent(event: aclrtEvent, status: *mut aclrtEventStatus) -> aclError {
    use EventStatus::*;
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("status", status) };
    boundary::produce("aclrtQueryEvent", out, |call| {
        Ok(if call.is_event_complete(event.addr())? { ACL_EVENT_STATUS_COMPLETE } else { ACL_EVENT_STATUS_NOT_READY }
            .into())
    })
}

/// An answer of complete counts as a synchronisation with the event.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtQueryEventStatus(event: aclrtEvent, status: *mut aclrtEventRecordedStatus) -> aclError {
    use EventRecordedStatus::*;
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("status", status) };
    boundary::produce("aclrtQueryEventStatus", out, |call| {
        let is_recorded = call.is_event_recorded(event.addr())?;
        Ok(if is_recorded { ACL_EVENT_RECORDED_STATUS_COMPLETE } else { ACL_EVENT_RECORDED_STATUS_NOT_READY }.into())
    })
}

/// Whether all streams have got past their waits for the event.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtQueryEventWaitStatus(event: aclrtEvent, status: *mut aclrtEventWaitStatus) -> aclError {
    use EventWaitStatus::*;
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("status", status) };
    boundary::produce("aclrtQueryEventWaitStatus", out, |call| {
        let are_over = call.are_event_waits_over(event.addr())?;
        Ok(if are_over { ACL_EVENT_WAIT_STATUS_COMPLETE } else { ACL_EVENT_WAIT_STATUS_NOT_READY }.into())
    })
}

/// Waits for the event's latest record, if it has one.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtSynchronizeEvent(event: aclrtEvent) -> aclError {
    boundary::call("aclrtSynchronizeEvent", |call| call.synchronize_event(event.addr(), Timeout::NONE))
}

/// `timeout` is in milliseconds; -1 means no limit.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtSynchronizeEventWithTimeout(event: aclrtEvent, timeout: i32) -> aclError {
    boundary::call("aclrtSynchronizeEventWithTimeout", |call| {
        call.synchronize_event(event.addr(), Timeout::from_milliseconds(timeout, ACL_ERROR_RT_PARAM_INVALID)?)
    })
}

/// When the event was reached, in microseconds since the machine started.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtEventGetTimestamp(event: aclrtEvent, timestamp: *mut u64) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("timestamp", timestamp) };
    boundary::produce("aclrtEventGetTimestamp", out, |call| {
        Ok(uptime_at(call.times_of([("event", event.addr())])?[0]).as_micros() as u64)
    })
}

/// The time between two reached events on this CPU, which says nothing about the card's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtEventElapsedTime(ms: *mut f32, startEvent: aclrtEvent, endEvent: aclrtEvent) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("ms", ms) };
    boundary::produce("aclrtEventElapsedTime", out, |call| call.elapsed_time(startEvent.addr(), endEvent.addr()))
}
