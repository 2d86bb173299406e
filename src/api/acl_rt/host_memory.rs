//! Registering host memory, and pinned memory with options.

use std::ffi::c_void;
use std::ptr::with_exposed_provenance_mut;

use strum::VariantArray;

use super::malloc_config::{aclrtMallocConfig, asks_for_one_address};
use super::{address, must_be_zero, only_on, positive};
use crate::base::status::*;
use crate::base::{Error, Finding, Kind, NEWER, P910, Result};
use crate::boundary::{self, Call, In, Out, c_types::*};

pub const ACL_HOST_REG_MAPPED: u32 = 0x2;
pub const ACL_HOST_REG_IOMEMORY: u32 = 0x4;
pub const ACL_HOST_REG_READONLY: u32 = 0x8;
pub const ACL_HOST_REG_PINNED: u32 = 0x1000_0000;

#[repr(C)]
#[derive(Clone, Copy, VariantArray)]
pub enum HostRegisterType {
    ACL_HOST_REGISTER_MAPPED = 0,
    ACL_HOST_REGISTER_IOMEMORY = 0x04,
    ACL_HOST_REGISTER_READONLY = 0x08,
}
c_enum!(aclrtHostRegisterType, HostRegisterType);

/// `flag` has none but the four known bits.
fn register(call: &mut Call, address: usize, size: usize, flag: u32) -> Result<Option<usize>> {
    if flag != ACL_HOST_REG_PINNED {
        only_on(call, NEWER | P910)?;
    }
    if flag & (ACL_HOST_REG_IOMEMORY | ACL_HOST_REG_READONLY) != 0 {
        let message = format!("flag is {flag:#x}; the driver maps nothing read-only, and here is no other PCIe device");
        return Err(Error::new(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, message));
    }
    let mapped = call.register_host(address, size, flag & ACL_HOST_REG_MAPPED != 0, flag & ACL_HOST_REG_PINNED != 0)?;
    if only_on(call, NEWER).is_err() {
        let (site, product) = (call.site, call.soc().product.name);
        let message =
            format!("the manual gives {product} no registration, though the vendor's runtime allows this one");
        call.report(site, &Finding::new(Kind::Undocumented, message));
    }
    Ok(mapped)
}

/// Makes the memory pinned, and gives it a device address. `ptr` must be a multiple of 4096.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtHostRegister(
    ptr: *mut c_void,
    size: u64,
    r#type: aclrtHostRegisterType,
    devPtr: *mut *mut c_void,
) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("devPtr", devPtr) };
    ptr.expose_provenance();
    boundary::produce("aclrtHostRegister", out, |call| {
        let (address, size) = (address("ptr", ptr)?, positive("size", size as usize, ACL_ERROR_INVALID_PARAM)?);
        let flag = r#type.require("type", ACL_ERROR_RT_FEATURE_NOT_SUPPORT)? as u32 | ACL_HOST_REG_MAPPED;
        Ok(with_exposed_provenance_mut(register(call, address, size, flag)?.unwrap_or(0)))
    })
}

/// `flag` is `ACL_HOST_REG_MAPPED`, `ACL_HOST_REG_PINNED` or both. Either makes the memory pinned.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtHostRegisterV2(ptr: *mut c_void, size: u64, flag: u32) -> aclError {
    const KNOWN: u32 = ACL_HOST_REG_MAPPED | ACL_HOST_REG_IOMEMORY | ACL_HOST_REG_READONLY | ACL_HOST_REG_PINNED;
    ptr.expose_provenance();
    boundary::call("aclrtHostRegisterV2", |call| {
        let (address, size) = (address("ptr", ptr)?, positive("size", size as usize, ACL_ERROR_INVALID_PARAM)?);
        if flag == 0 || flag & !KNOWN != 0 {
            let message = format!("flag is {flag:#x}; it must be ACL_HOST_REG_MAPPED, ACL_HOST_REG_PINNED or both");
            return Err(Error::new(ACL_ERROR_RT_PARAM_INVALID, message));
        }
        register(call, address, size, flag).map(drop)
    })
}

/// The device address of any byte that is registered as mapped. `flag` must be 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtHostGetDevicePointer(
    pHost: *mut c_void,
    pDevice: *mut *mut c_void,
    flag: u32,
) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("pDevice", pDevice) };
    boundary::produce("aclrtHostGetDevicePointer", out, |call| {
        must_be_zero("flag", flag.into())?;
        call.device_pointer(address("pHost", pHost)?).map(with_exposed_provenance_mut)
    })
}

/// Does not wait for queued copies.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtHostUnregister(ptr: *mut c_void) -> aclError {
    boundary::call("aclrtHostUnregister", |call| {
        call.unregister_host(address("ptr", ptr)?).or_else(|error| call.excuse_release(0, error))
    })
}

/// `aclrtMallocHost` with options; `cfg` may be null. With `ACL_RT_MEM_ATTR_VA_FLAG`, registering the memory gives it
/// a device address that is the host's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtMallocHostWithCfg(
    ptr: *mut *mut c_void,
    size: u64,
    cfg: *mut aclrtMallocConfig,
) -> aclError {
    // SAFETY: by the C contract each is null or valid.
    let (out, config) = unsafe { (Out::new("ptr", ptr), In::new("cfg", cfg)) };
    boundary::produce("aclrtMallocHostWithCfg", out, |call| {
        let size = positive("size", size as usize, ACL_ERROR_INVALID_PARAM)?;
        let is_unified = !config.is_null() && asks_for_one_address(call, config.read_one(call)?)?;
        let address = if is_unified { call.allocate_unified(size) } else { call.allocate_pinned(size) };
        address.map(with_exposed_provenance_mut)
    })
}
