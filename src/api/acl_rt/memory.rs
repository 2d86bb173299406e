//! Device and pinned memory.

use std::ffi::c_void;
use std::ptr::with_exposed_provenance_mut;

use strum::VariantArray;

use super::malloc_config::{aclrtMallocConfig, check_config};
use crate::base::status::*;
use crate::base::{Error, Result};
use crate::boundary::{self, Call, In, Out, c_types::*};
use crate::runtime::Timeout;

#[repr(C)]
#[derive(Clone, Copy, VariantArray)]
pub enum MemMallocPolicy {
    ACL_MEM_MALLOC_HUGE_FIRST = 0,
    ACL_MEM_MALLOC_HUGE_ONLY = 1,
    ACL_MEM_MALLOC_NORMAL_ONLY = 2,
    ACL_MEM_MALLOC_HUGE_FIRST_P2P = 3,
    ACL_MEM_MALLOC_HUGE_ONLY_P2P = 4,
    ACL_MEM_MALLOC_NORMAL_ONLY_P2P = 5,
    ACL_MEM_MALLOC_HUGE1G_ONLY = 6,
    ACL_MEM_MALLOC_HUGE1G_ONLY_P2P = 7,
    ACL_MEM_TYPE_LOW_BAND_WIDTH = 0x0100,
    ACL_MEM_TYPE_HIGH_BAND_WIDTH = 0x1000,
    ACL_MEM_ACCESS_USER_SPACE_READONLY = 0x100000,
}
c_enum!(aclrtMemMallocPolicy, MemMallocPolicy);

#[repr(C)]
#[derive(Clone, Copy, VariantArray)]
pub enum MemAttr {
    ACL_DDR_MEM = 0,
    ACL_HBM_MEM = 1,
    ACL_DDR_MEM_HUGE = 2,
    ACL_DDR_MEM_NORMAL = 3,
    ACL_HBM_MEM_HUGE = 4,
    ACL_HBM_MEM_NORMAL = 5,
    ACL_DDR_MEM_P2P_HUGE = 6,
    ACL_DDR_MEM_P2P_NORMAL = 7,
    ACL_HBM_MEM_P2P_HUGE = 8,
    ACL_HBM_MEM_P2P_NORMAL = 9,
    ACL_HBM_MEM_HUGE1G = 10,
    ACL_HBM_MEM_P2P_HUGE1G = 11,
    ACL_MEM_NORMAL = 12,
    ACL_MEM_HUGE = 13,
    ACL_MEM_HUGE1G = 14,
    ACL_MEM_P2P_NORMAL = 15,
    ACL_MEM_P2P_HUGE = 16,
    ACL_MEM_P2P_HUGE1G = 17,
}
c_enum!(aclrtMemAttr, MemAttr);

impl MemAttr {
    pub(super) fn is_giant(self) -> bool {
        use MemAttr::*;
        matches!(self, ACL_HBM_MEM_HUGE1G | ACL_HBM_MEM_P2P_HUGE1G | ACL_MEM_HUGE1G | ACL_MEM_P2P_HUGE1G)
    }
}

/// `name` asks for pages of 1 GiB.
pub(super) fn check_giant_pages(call: &Call, name: &str) -> Result<()> {
    if !call.soc().family().has_giant_pages {
        let message = format!("{name} asks for pages of 1 GiB; {} has only smaller ones", call.soc().product.name);
        return Err(Error::new(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, message));
    }
    Ok(())
}

fn asks_for_giant_pages(policy: i32) -> bool {
    use MemMallocPolicy::*;
    [ACL_MEM_MALLOC_HUGE1G_ONLY as i32, ACL_MEM_MALLOC_HUGE1G_ONLY_P2P as i32].contains(&policy)
}

/// Pages of 1 GiB get no padding.
fn allocate_with(call: &mut Call, size: usize, policy: i32, is_padded: bool) -> Result<*mut c_void> {
    let is_giant = asks_for_giant_pages(policy);
    if is_giant && size > 0 {
        check_giant_pages(call, "policy")?;
    }
    let padding = if is_padded && !is_giant { call.soc().family().padding } else { 0 };
    call.allocate_device(size, padding).map(with_exposed_provenance_mut)
}

/// Device memory, which the host cannot dereference. Like the card, it accepts any policy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtMalloc(devPtr: *mut *mut c_void, size: usize, policy: aclrtMemMallocPolicy) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    allocate("aclrtMalloc", unsafe { Out::new("devPtr", devPtr) }, size, policy, true)
}

/// The same as `aclrtMalloc`: the simulated memory is coherent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtMallocCached(
    devPtr: *mut *mut c_void,
    size: usize,
    policy: aclrtMemMallocPolicy,
) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    allocate("aclrtMallocCached", unsafe { Out::new("devPtr", devPtr) }, size, policy, true)
}

/// `aclrtMalloc` without the 32 bytes of padding that count against the capacity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtMallocAlign32(
    devPtr: *mut *mut c_void,
    size: usize,
    policy: aclrtMemMallocPolicy,
) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    allocate("aclrtMallocAlign32", unsafe { Out::new("devPtr", devPtr) }, size, policy, false)
}

/// `aclrtMallocAlign32` with options, of which a device must be the current one. `cfg` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtMallocWithCfg(
    devPtr: *mut *mut c_void,
    size: usize,
    policy: aclrtMemMallocPolicy,
    cfg: *mut aclrtMallocConfig,
) -> aclError {
    // SAFETY: by the C contract each is null or valid.
    let (out, config) = unsafe { (Out::new("devPtr", devPtr), In::new("cfg", cfg)) };
    boundary::produce("aclrtMallocWithCfg", out, |call| {
        if !config.is_null() && size > 0 {
            let config = config.read_one(call)?;
            // SAFETY: by the C contract it is null or has that many attributes.
            check_config(call, unsafe { In::new("cfg->attrs", config.attrs) }, config.numAttrs)?;
        }
        // The higher bits choose a bandwidth and the access.
        allocate_with(call, size, policy.code() & 0xFF, false)
    })
}

#[inline(always)]
fn allocate(
    function: &'static str,
    out: Out<*mut c_void>,
    size: usize,
    policy: aclrtMemMallocPolicy,
    is_padded: bool,
) -> aclError {
    boundary::produce(function, out, |call| allocate_with(call, size, policy.code(), is_padded))
}

/// Nothing is left to wait for once the context is gone, but the call fails all the same.
fn synchronize_before_free(call: &mut Call, memory: *mut c_void) -> Result<()> {
    match memory.is_null() {
        true => Ok(()),
        false => call.synchronize_device(Timeout::NONE).or_else(|error| call.excuse_release(0, error)),
    }
}

/// Frees at once, without waiting for queued work.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtFree(devPtr: *mut c_void) -> aclError {
    boundary::call("aclrtFree", |call| call.free_device(devPtr.addr()))
}

/// Synchronises the device, then frees.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtFreeWithDevSync(devPtr: *mut c_void) -> aclError {
    boundary::call("aclrtFreeWithDevSync", |call| {
        synchronize_before_free(call, devPtr)?;
        call.free_device(devPtr.addr())
    })
}

/// Pinned host memory, the only kind that asynchronous copies are asynchronous with.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtMallocHost(hostPtr: *mut *mut c_void, size: usize) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("hostPtr", hostPtr) };
    boundary::produce("aclrtMallocHost", out, |call| call.allocate_pinned(size).map(with_exposed_provenance_mut))
}

/// Frees at once, without waiting for queued copies.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtFreeHost(hostPtr: *mut c_void) -> aclError {
    boundary::call("aclrtFreeHost", |call| call.free_pinned(hostPtr.addr()))
}

/// Synchronises the device, then frees.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtFreeHostWithDevSync(hostPtr: *mut c_void) -> aclError {
    boundary::call("aclrtFreeHostWithDevSync", |call| {
        synchronize_before_free(call, hostPtr)?;
        call.free_pinned(hostPtr.addr())
    })
}

/// The current device has one memory, which every attribute describes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtGetMemInfo(attr: aclrtMemAttr, free: *mut usize, total: *mut usize) -> aclError {
    // SAFETY: by the C contract each is null or writable.
    let (free, total) = unsafe { (Out::new("free", free), Out::new("total", total)) };
    boundary::call("aclrtGetMemInfo", |call| {
        let (free, total) = (free.check(call)?, total.check(call)?);
        if attr.require("attr", ACL_ERROR_RT_INVALID_MEMORY_TYPE)?.is_giant() {
            check_giant_pages(call, "attr")?;
        }
        let (free_bytes, total_bytes) = call.memory_info()?;
        free.write(free_bytes as usize);
        total.write(total_bytes as usize);
        Ok(())
    })
}
