//! Device and pinned memory.

use std::ffi::c_void;
use std::ptr::with_exposed_provenance_mut;

use strum::VariantArray;

use crate::base::status::ACL_ERROR_RT_INVALID_MEMORY_TYPE;
use crate::base::{Error, Generation};
use crate::boundary::{self, Call, Out, c_types::*};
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

/// Whether the card adds 32 bytes to the allocation.
fn is_padded(call: &Call, policy: aclrtMemMallocPolicy) -> bool {
    use MemMallocPolicy::*;
    let is_gigabyte_pages = matches!(policy.known(), Some(ACL_MEM_MALLOC_HUGE1G_ONLY | ACL_MEM_MALLOC_HUGE1G_ONLY_P2P));
    !is_gigabyte_pages && call.soc().generation() != Generation::RegisterBased
}

/// Device memory, which the host cannot dereference. Like the card, it accepts any policy.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtMalloc(devPtr: *mut *mut c_void, size: usize, policy: aclrtMemMallocPolicy) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    allocate("aclrtMalloc", unsafe { Out::new("devPtr", devPtr) }, size, Some(policy))
}

/// The same as `aclrtMalloc`: the simulated memory is coherent.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtMallocCached(
    devPtr: *mut *mut c_void,
    size: usize,
    policy: aclrtMemMallocPolicy,
) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    allocate("aclrtMallocCached", unsafe { Out::new("devPtr", devPtr) }, size, Some(policy))
}

/// `aclrtMalloc` without the 32 bytes of padding that count against the capacity.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtMallocAlign32(
    devPtr: *mut *mut c_void,
    size: usize,
    policy: aclrtMemMallocPolicy,
) -> aclError {
    let _ = policy;
    // SAFETY: by the C contract it is null or writable.
    allocate("aclrtMallocAlign32", unsafe { Out::new("devPtr", devPtr) }, size, None)
}

/// Without a policy there is no padding.
#[inline(always)]
fn allocate(
    function: &'static str,
    out: Out<*mut c_void>,
    size: usize,
    policy: Option<aclrtMemMallocPolicy>,
) -> aclError {
    boundary::produce(function, out, |call| {
        let is_padded = policy.is_some_and(|policy| is_padded(call, policy));
        call.allocate_device(size, is_padded).map(with_exposed_provenance_mut)
    })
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
        (!devPtr.is_null()).then(|| call.synchronize_device(Timeout::NONE)).transpose()?;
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
        (!hostPtr.is_null()).then(|| call.synchronize_device(Timeout::NONE)).transpose()?;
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
        if attr.known().is_none() {
            let message =
                format!("attr is {}; it must be from ACL_DDR_MEM (0) to ACL_MEM_P2P_HUGE1G (17)", attr.code());
            return Err(Error::new(ACL_ERROR_RT_INVALID_MEMORY_TYPE, message));
        }
        let (free_bytes, total_bytes) = call.memory_info()?;
        free.write(free_bytes as usize);
        total.write(total_bytes as usize);
        Ok(())
    })
}
