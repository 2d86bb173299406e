//! Device memory that processes share by a key.

use std::ffi::{c_char, c_void};
use std::ptr::with_exposed_provenance_mut;

use super::keys::{KEY_BYTES, check_key_length, check_keys_exist, read_key, text_of};
use super::{address, has_flag, positive};
use crate::base::status::*;
use crate::boundary::{self, In, Layer, Out, Text, c_types::*};
use crate::runtime::Sort;

pub const ACL_RT_IPC_MEM_EXPORT_FLAG_DEFAULT: u64 = 0;
pub const ACL_RT_IPC_MEM_EXPORT_FLAG_DISABLE_PID_VALIDATION: u64 = 1;
pub const ACL_RT_IPC_MEM_IMPORT_FLAG_DEFAULT: u64 = 0;
pub const ACL_RT_IPC_MEM_IMPORT_FLAG_ENABLE_PEER_ACCESS: u64 = 1;

/// The id by which an exporter admits this process.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtDeviceGetBareTgid(pid: *mut i32) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("pid", pid) };
    Layer::Host.produce("aclrtDeviceGetBareTgid", out, |_| Ok(std::process::id().cast_signed()))
}

/// Writes a key of 65 bytes, with which other processes of this user can import the memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtIpcMemGetExportKey(
    devPtr: *mut c_void,
    size: usize,
    key: *mut c_char,
    len: usize,
    flags: u64,
) -> aclError {
    // SAFETY: by the C contract it is null or has `len` bytes, and nothing is written unless those are enough.
    let out = unsafe { Out::new("key", key.cast::<[c_char; KEY_BYTES]>()) };
    boundary::produce("aclrtIpcMemGetExportKey", out, |call| {
        let (address, size) = (address("devPtr", devPtr)?, positive("size", size, ACL_ERROR_RT_PARAM_INVALID)?);
        let is_public = has_flag("flags", flags, ACL_RT_IPC_MEM_EXPORT_FLAG_DISABLE_PID_VALIDATION)?;
        check_keys_exist(call)?;
        check_key_length(len)?;
        call.export_memory(address, size, is_public).map(text_of)
    })
}

/// Admits more processes to memory that this one has exported.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtIpcMemSetImportPid(key: *const c_char, pid: *mut i32, num: usize) -> aclError {
    // SAFETY: by the C contract one is null or a string, and the other null or `num` ids.
    let (key, processes) = unsafe { (Text::new("key", key), In::new("pid", pid)) };
    boundary::call("aclrtIpcMemSetImportPid", |call| {
        let (key, processes) = (read_key(call, &key)?, processes.read(call, num as u64)?);
        positive("num", num, ACL_ERROR_RT_PARAM_INVALID)?;
        call.current_context()?;
        check_keys_exist(call)?;
        call.admit_importers("key", key, Sort::Memory, &processes)
    })
}

/// The address stays valid until this process or the exporter closes the key.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtIpcMemImportByKey(devPtr: *mut *mut c_void, key: *const c_char, flags: u64) -> aclError {
    // SAFETY: by the C contract one is null or writable, and the other null or a string.
    let (out, key) = unsafe { (Out::new("devPtr", devPtr), Text::new("key", key)) };
    boundary::produce("aclrtIpcMemImportByKey", out, |call| {
        let key = read_key(call, &key)?;
        let enables_peer = has_flag("flags", flags, ACL_RT_IPC_MEM_IMPORT_FLAG_ENABLE_PEER_ACCESS)?;
        check_keys_exist(call)?;
        call.import_memory(key, enables_peer).map(with_exposed_provenance_mut)
    })
}

/// Each importer calls it, and then the exporter. It does not wait for queued work.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtIpcMemClose(key: *const c_char) -> aclError {
    // SAFETY: by the C contract it is null or a string.
    let key = unsafe { Text::new("key", key) };
    boundary::call("aclrtIpcMemClose", |call| {
        let key = read_key(call, &key)?;
        call.current_context().map(drop).or_else(|error| call.excuse_release(0, error))?;
        check_keys_exist(call)?;
        call.close_memory(key)
    })
}
