//! Events that processes share.

use std::ffi::c_char;

use super::keys::text_of;
use super::only_on;
use crate::base::status::*;
use crate::base::{Error, NEWER, Result};
use crate::boundary::{self, Call, Out, c_types::*};
use crate::runtime::Key;

pub const ACL_IPC_EVENT_HANDLE_SIZE: usize = 64;

#[repr(C)]
pub struct aclrtIpcEventHandle {
    pub reserved: [c_char; ACL_IPC_EVENT_HANDLE_SIZE],
}

fn check_supported(call: &Call) -> Result<()> {
    if call.soc().name.to_bytes().starts_with(b"Ascend950DT") {
        let message = format!("the SoC is {:?}; of Ascend950, only Ascend950PR has ACL_EVENT_IPC", call.soc().name);
        return Err(Error::new(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, message));
    }
    only_on(call, NEWER)
}

pub(super) fn create_shared(call: &mut Call) -> Result<aclrtEvent> {
    check_supported(call)?;
    call.create_shared_event().map(from_handle)
}

/// For an event from `aclrtCreateEventExWithFlag` with `ACL_EVENT_IPC`. Any process of this user can open the handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtIpcGetEventHandle(event: aclrtEvent, handle: *mut aclrtIpcEventHandle) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("handle", handle) };
    boundary::produce("aclrtIpcGetEventHandle", out, |call| {
        check_supported(call)?;
        Ok(aclrtIpcEventHandle { reserved: text_of(call.export_event(event.addr())?) })
    })
}

/// Both processes may record the event. A wait is for the latest record that any has queued.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtIpcOpenEventHandle(handle: aclrtIpcEventHandle, event: *mut aclrtEvent) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("event", event) };
    boundary::produce("aclrtIpcOpenEventHandle", out, |call| {
        check_supported(call)?;
        let text: Vec<u8> =
            handle.reserved.iter().map(|byte| byte.to_ne_bytes()[0]).take_while(|&it| it != 0).collect();
        call.import_event(Key::parse(&text)).map(from_handle)
    })
}
