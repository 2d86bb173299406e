//! Notifies: one bit that a stream sets, and that one wait of another clears.

use std::ffi::c_char;
use std::time::Duration;

use super::keys::{KEY_BYTES, check_key_length, check_keys_exist, read_key, text_of};
use super::{has_flag, only_on, positive};
use crate::base::NEWER;
use crate::base::status::*;
use crate::boundary::{self, In, Out, Text, c_types::*};

pub const ACL_NOTIFY_DEFAULT: u32 = 0;
pub const ACL_NOTIFY_DEVICE_USE_ONLY: u32 = 1;
pub const ACL_RT_NOTIFY_EXPORT_FLAG_DEFAULT: u64 = 0;
pub const ACL_RT_NOTIFY_EXPORT_FLAG_DISABLE_PID_VALIDATION: u64 = 2;
pub const ACL_RT_NOTIFY_IMPORT_FLAG_DEFAULT: u64 = 0;
pub const ACL_RT_NOTIFY_IMPORT_FLAG_ENABLE_PEER_ACCESS: u64 = 2;

#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtCreateNotify(notify: *mut aclrtNotify, flag: u64) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("notify", notify) };
    boundary::produce("aclrtCreateNotify", out, |call| {
        if has_flag("flag", flag, ACL_NOTIFY_DEVICE_USE_ONLY.into())? {
            only_on(call, NEWER)?;
        }
        call.create_notify().map(from_handle)
    })
}

/// Does not wait; queued records and waits still take effect.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtDestroyNotify(notify: aclrtNotify) -> aclError {
    boundary::call("aclrtDestroyNotify", |call| {
        call.destroy_notify(notify.addr()).or_else(|error| call.excuse_destruction(notify.addr(), error))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn aclrtRecordNotify(notify: aclrtNotify, stream: aclrtStream) -> aclError {
    boundary::call("aclrtRecordNotify", |call| call.record_notify(notify.addr(), stream.addr()))
}

/// Holds back the stream's later work until a record, which may be queued later. The stream faults once it has waited
/// for `timeout` seconds; 0 means no limit.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtWaitAndResetNotify(notify: aclrtNotify, stream: aclrtStream, timeout: u32) -> aclError {
    let limit = (1..u32::MAX).contains(&timeout).then(|| Duration::from_secs(timeout.into()));
    boundary::call("aclrtWaitAndResetNotify", |call| call.wait_notify(notify.addr(), stream.addr(), limit))
}

/// Its number on its device.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtGetNotifyId(notify: aclrtNotify, notifyId: *mut u32) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("notifyId", notifyId) };
    boundary::produce("aclrtGetNotifyId", out, |call| call.notify_id(notify.addr()))
}

/// Forgets the records that have run and that no wait has taken.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtNotifyBatchReset(notifies: *mut aclrtNotify, num: usize) -> aclError {
    // SAFETY: by the C contract it is null or has that many handles.
    let notifies = unsafe { In::new("notifies", notifies.cast::<usize>()) };
    boundary::call("aclrtNotifyBatchReset", |call| {
        let handles = notifies.read(call, num as u64)?;
        positive("num", num, ACL_ERROR_RT_PARAM_INVALID)?;
        only_on(call, NEWER)?;
        call.reset_notifies(&handles)
    })
}

/// Writes a key of 65 bytes, with which other processes of this user can import the notify.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtNotifyGetExportKey(
    notify: aclrtNotify,
    key: *mut c_char,
    len: usize,
    flags: u64,
) -> aclError {
    // SAFETY: by the C contract it is null or has `len` bytes, and nothing is written unless those are enough.
    let out = unsafe { Out::new("key", key.cast::<[c_char; KEY_BYTES]>()) };
    boundary::produce("aclrtNotifyGetExportKey", out, |call| {
        check_keys_exist(call)?;
        let is_public = has_flag("flags", flags, ACL_RT_NOTIFY_EXPORT_FLAG_DISABLE_PID_VALIDATION)?;
        check_key_length(len)?;
        call.export_notify(notify.addr(), is_public).map(text_of)
    })
}

/// Admits more processes to a notify that this one has exported.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtNotifySetImportPid(notify: aclrtNotify, pid: *mut i32, num: usize) -> aclError {
    // SAFETY: by the C contract it is null or has that many ids.
    let processes = unsafe { In::new("pid", pid) };
    boundary::call("aclrtNotifySetImportPid", |call| {
        let processes = processes.read(call, num as u64)?;
        positive("num", num, ACL_ERROR_RT_PARAM_INVALID)?;
        check_keys_exist(call)?;
        call.admit_to_notify(notify.addr(), &processes)
    })
}

/// Any card can record the result, and only the exporter's card wait for it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtNotifyImportByKey(notify: *mut aclrtNotify, key: *const c_char, flags: u64) -> aclError {
    // SAFETY: by the C contract one is null or writable, and the other null or a string.
    let (out, key) = unsafe { (Out::new("notify", notify), Text::new("key", key)) };
    boundary::produce("aclrtNotifyImportByKey", out, |call| {
        let (key, device_only) = (read_key(call, &key)?, u64::from(ACL_NOTIFY_DEVICE_USE_ONLY));
        let enables_peer = has_flag("flags", flags & !device_only, ACL_RT_NOTIFY_IMPORT_FLAG_ENABLE_PEER_ACCESS)?;
        if flags & device_only != 0 { only_on(call, NEWER) } else { check_keys_exist(call) }?;
        call.import_notify(key, enables_peer).map(from_handle)
    })
}
