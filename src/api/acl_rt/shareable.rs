//! Physical memory that processes share by a handle.

use std::ffi::c_void;

use strum::VariantArray;

use super::{has_flag, must_be_zero, positive};
use crate::base::status::*;
use crate::base::{Error, Result};
use crate::boundary::{self, Call, In, Out, c_types::*};
use crate::runtime::{Key, Sort};

pub const ACL_RT_VMM_EXPORT_FLAG_DEFAULT: u64 = 0;
pub const ACL_RT_VMM_EXPORT_FLAG_DISABLE_PID_VALIDATION: u64 = 1;

#[repr(C)]
#[derive(Clone, Copy, PartialEq, VariantArray)]
pub enum MemSharedHandleType {
    ACL_MEM_SHARE_HANDLE_TYPE_DEFAULT = 0x1,
    ACL_MEM_SHARE_HANDLE_TYPE_FABRIC = 0x2,
}
c_enum!(aclrtMemSharedHandleType, MemSharedHandleType);

#[repr(C)]
pub struct aclrtMemFabricHandle {
    pub data: [u8; 128],
}

/// Whether it is the long kind, which starts with the short one.
fn is_fabric(call: &Call, kind: aclrtMemSharedHandleType) -> Result<bool> {
    let kind = kind.require("shareType", ACL_ERROR_RT_PARAM_INVALID)?;
    let (is_fabric, product) = (kind == MemSharedHandleType::ACL_MEM_SHARE_HANDLE_TYPE_FABRIC, call.soc().product.name);
    if is_fabric && product != "Ascend910_93" {
        let message = format!("shareType is ACL_MEM_SHARE_HANDLE_TYPE_FABRIC; that needs Ascend910_93, not {product}");
        return Err(Error::new(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, message));
    }
    Ok(is_fabric)
}

fn export(call: &mut Call, handle: aclrtDrvMemHandle, flags: u64) -> Result<u64> {
    let is_public = has_flag("flags", flags, ACL_RT_VMM_EXPORT_FLAG_DISABLE_PID_VALIDATION)?;
    call.export_physical(handle.addr(), is_public).map(|key| key.0)
}

fn admit(call: &mut Call, key: u64, processes: In<i32>, count: usize) -> Result<()> {
    let processes = processes.read(call, positive("pidNum", count, ACL_ERROR_INVALID_PARAM)? as u64)?;
    call.admit_importers("shareableHandle", Key(key), Sort::Physical, &processes)
}

/// Once for each handle. The memory lasts until every process has freed and unmapped it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtMemExportToShareableHandle(
    handle: aclrtDrvMemHandle,
    handleType: aclrtMemHandleType,
    flags: u64,
    shareableHandle: *mut u64,
) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("shareableHandle", shareableHandle) };
    boundary::produce("aclrtMemExportToShareableHandle", out, |call| {
        handleType.require("handleType", ACL_ERROR_INVALID_PARAM)?;
        export(call, handle, flags)
    })
}

/// Admits more processes to memory that this one has exported.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtMemSetPidToShareableHandle(
    shareableHandle: u64,
    pid: *mut i32,
    pidNum: usize,
) -> aclError {
    // SAFETY: by the C contract it is null or has that many ids.
    let processes = unsafe { In::new("pid", pid) };
    boundary::call("aclrtMemSetPidToShareableHandle", |call| admit(call, shareableHandle, processes, pidNum))
}

/// The result is mapped and freed like a handle of `aclrtMallocPhysical`, and takes none of the device's capacity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtMemImportFromShareableHandle(
    shareableHandle: u64,
    deviceId: i32,
    handle: *mut aclrtDrvMemHandle,
) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("handle", handle) };
    boundary::produce("aclrtMemImportFromShareableHandle", out, |call| {
        let device = call.device_id("deviceId", deviceId)?;
        call.import_physical(Key(shareableHandle), device).map(from_handle)
    })
}

/// `shareableHandle` points to a `uint64_t` or an `aclrtMemFabricHandle`. Either is good on this machine only.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtMemExportToShareableHandleV2(
    handle: aclrtDrvMemHandle,
    flags: u64,
    shareType: aclrtMemSharedHandleType,
    shareableHandle: *mut c_void,
) -> aclError {
    let name = "shareableHandle";
    // SAFETY: by the C contract it is null or the one that `shareType` names, and only that is written.
    let (short, long) = unsafe { (Out::new(name, shareableHandle.cast()), Out::new(name, shareableHandle.cast())) };
    boundary::call("aclrtMemExportToShareableHandleV2", |call| {
        if !is_fabric(call, shareType)? {
            let out = short.check(call)?;
            return export(call, handle, flags).map(|key| out.write(key));
        }
        let (out, mut data) = (long.check(call)?, [0; 128]);
        data[..size_of::<u64>()].copy_from_slice(&export(call, handle, flags)?.to_ne_bytes());
        out.write(aclrtMemFabricHandle { data });
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtMemSetPidToShareableHandleV2(
    shareableHandle: *mut c_void,
    shareType: aclrtMemSharedHandleType,
    pid: *mut i32,
    pidNum: usize,
) -> aclError {
    // SAFETY: by the C contract one is null or a handle of either kind, and the other null or that many ids.
    let (key, processes) = unsafe { (In::new("shareableHandle", shareableHandle.cast::<u64>()), In::new("pid", pid)) };
    boundary::call("aclrtMemSetPidToShareableHandleV2", |call| {
        let key = key.read_one(call)?;
        is_fabric(call, shareType)?;
        admit(call, key, processes, pidNum)
    })
}

/// Imports on the current device. `flags` must be 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtMemImportFromShareableHandleV2(
    shareableHandle: *mut c_void,
    shareType: aclrtMemSharedHandleType,
    flags: u64,
    handle: *mut aclrtDrvMemHandle,
) -> aclError {
    // SAFETY: by the C contract one is null or a handle of either kind, and the other null or writable.
    let (key, out) = unsafe { (In::new("shareableHandle", shareableHandle.cast::<u64>()), Out::new("handle", handle)) };
    boundary::produce("aclrtMemImportFromShareableHandleV2", out, |call| {
        let key = Key(key.read_one(call)?);
        must_be_zero("flags", flags)?;
        let device = call.current_device()?;
        is_fabric(call, shareType)?;
        call.import_physical(key, device).map(from_handle)
    })
}
