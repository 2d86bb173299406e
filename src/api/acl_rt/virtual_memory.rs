//! Virtual memory: address ranges, physical memory, and mapping one into the other.

use std::ffi::c_void;
use std::ops::Range;

use strum::VariantArray;

use super::memory::check_giant_pages;
use super::{MemAttr, address, as_invalid_parameter, must_be_zero};
use crate::base::status::*;
use crate::base::{Error, Result};
use crate::boundary::{self, Call, In, Out, c_types::*};
use crate::runtime::{GIANT_PAGE, GRANULARITY};

/// The addresses that a program may ask for.
const CHOOSABLE: Range<usize> = 16 << 40..24 << 40;

#[repr(C)]
#[derive(Clone, Copy, VariantArray)]
pub enum MemLocationType {
    ACL_MEM_LOCATION_TYPE_HOST = 0,
    ACL_MEM_LOCATION_TYPE_DEVICE = 1,
    ACL_MEM_LOCATION_TYPE_UNREGISTERED = 2,
    ACL_MEM_LOCATION_TYPE_MANAGED = 3,
    ACL_MEM_LOCATION_TYPE_HOST_NUMA = 4,
}
c_enum!(aclrtMemLocationType, MemLocationType);

#[repr(C)]
#[derive(Clone, Copy, VariantArray)]
pub enum MemAllocationType {
    ACL_MEM_ALLOCATION_TYPE_PINNED = 0,
}
c_enum!(aclrtMemAllocationType, MemAllocationType);

#[repr(C)]
#[derive(Clone, Copy, VariantArray)]
pub enum MemHandleType {
    ACL_MEM_HANDLE_TYPE_NONE = 0,
}
c_enum!(aclrtMemHandleType, MemHandleType);

#[repr(C)]
#[derive(Clone, Copy, VariantArray)]
pub enum MemGranularityOptions {
    ACL_RT_MEM_ALLOC_GRANULARITY_MINIMUM = 0,
    ACL_RT_MEM_ALLOC_GRANULARITY_RECOMMENDED = 1,
    ACL_RT_MEM_ALLOC_GRANULARITY_UNDEF = 0xFFFF,
}
c_enum!(aclrtMemGranularityOptions, MemGranularityOptions);

#[repr(C)]
#[derive(Clone, Copy)]
pub struct aclrtMemLocation {
    pub id: u32,
    pub r#type: aclrtMemLocationType,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct aclrtPhysicalMemProp {
    pub handleType: aclrtMemHandleType,
    pub allocationType: aclrtMemAllocationType,
    pub memAttr: aclrtMemAttr,
    pub location: aclrtMemLocation,
    pub reserve: u64,
}

/// The device that the properties ask for, and the size of its pages.
fn device_of(
    call: &Call,
    aclrtPhysicalMemProp { memAttr, location, reserve, .. }: aclrtPhysicalMemProp,
) -> Result<(usize, usize)> {
    use {MemAttr::*, MemLocationType::*};
    let attribute = memAttr.require("prop->memAttr", ACL_ERROR_INVALID_PARAM)?;
    let refuse_location = |status| {
        let code = location.r#type.code();
        Err(Error::new(status, format!("prop->location.type is {code}; it must be ACL_MEM_LOCATION_TYPE_DEVICE")))
    };
    match (location.r#type.known(), attribute) {
        (
            Some(ACL_MEM_LOCATION_TYPE_DEVICE),
            ACL_DDR_MEM
            | ACL_HBM_MEM
            | ACL_DDR_MEM_HUGE
            | ACL_DDR_MEM_NORMAL
            | ACL_DDR_MEM_P2P_HUGE
            | ACL_DDR_MEM_P2P_NORMAL,
        ) => {
            let message =
                format!("prop->memAttr is {}; it must name a page size, and not of DDR memory", memAttr.code());
            Err(Error::new(ACL_ERROR_INVALID_PARAM, message))
        }
        (Some(ACL_MEM_LOCATION_TYPE_DEVICE), _) => {
            let device = call.device_id("prop->location.id", location.id.cast_signed())?;
            attribute.is_giant().then(|| check_giant_pages(call, "prop->memAttr")).transpose()?;
            must_be_zero("prop->reserve", reserve).map_err(as_invalid_parameter)?;
            Ok((device, if attribute.is_giant() { GIANT_PAGE } else { GRANULARITY }))
        }
        (Some(ACL_MEM_LOCATION_TYPE_HOST | ACL_MEM_LOCATION_TYPE_HOST_NUMA), _) => {
            refuse_location(ACL_ERROR_RT_FEATURE_NOT_SUPPORT)
        }
        _ => refuse_location(ACL_ERROR_INVALID_PARAM),
    }
}

fn check_expected(call: &Call, address: usize, size: usize) -> Result<usize> {
    let alignment = size.clamp(GRANULARITY, GIANT_PAGE).next_power_of_two();
    let rule = if call.soc().has_register_cores() {
        "null on Ascend950".to_owned()
    } else if !CHOOSABLE.contains(&address) || size > CHOOSABLE.end - address || !address.is_multiple_of(alignment) {
        format!("null, or a multiple of {alignment} with all {size} bytes in {CHOOSABLE:#x?}")
    } else {
        return Ok(address);
    };
    Err(Error::new(ACL_ERROR_RT_PARAM_INVALID, format!("expectPtr is {address:#x}; it must be {rule}")))
}

/// Physical memory comes, and is mapped, in multiples of this.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtMemGetAllocationGranularity(
    prop: *mut aclrtPhysicalMemProp,
    option: aclrtMemGranularityOptions,
    granularity: *mut usize,
) -> aclError {
    // SAFETY: by the C contract each is null or valid, and the properties are plain numbers.
    let (prop, out) = unsafe { (In::new("prop", prop), Out::new("granularity", granularity)) };
    boundary::produce("aclrtMemGetAllocationGranularity", out, |call| {
        let (_, page) = device_of(call, prop.read_one(call)?)?;
        match option.known() {
            None | Some(MemGranularityOptions::ACL_RT_MEM_ALLOC_GRANULARITY_UNDEF) => {
                let message = format!("option is {}; it must be the minimum (0) or the recommended (1)", option.code());
                Err(Error::new(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, message))
            }
            Some(_) => Ok(page),
        }
    })
}

/// Reserves device addresses with no memory behind them. `alignment` must be 0 and `flags` 0 or 1. `expectPtr` is null,
/// or the address to reserve, from 16 to 24 TiB.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtReserveMemAddress(
    virPtr: *mut *mut c_void,
    size: usize,
    alignment: usize,
    expectPtr: *mut c_void,
    flags: u64,
) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("virPtr", virPtr) };
    boundary::produce("aclrtReserveMemAddress", out, |call| {
        if flags > 1 {
            return Err(Error::new(ACL_ERROR_INVALID_PARAM, format!("flags is {flags}; it must be 0 or 1")));
        }
        must_be_zero("alignment", alignment as u64).map_err(as_invalid_parameter)?;
        let wanted = (!expectPtr.is_null()).then(|| check_expected(call, expectPtr.addr(), size)).transpose()?;
        call.reserve_addresses(size, wanted).map(std::ptr::with_exposed_provenance_mut)
    })
}

/// Everything in the range must be unmapped first.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtReleaseMemAddress(virPtr: *mut c_void) -> aclError {
    boundary::call("aclrtReleaseMemAddress", |call| call.release_addresses(address("virPtr", virPtr)?))
}

/// Device memory without an address. `flags` must be 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtMallocPhysical(
    handle: *mut aclrtDrvMemHandle,
    size: usize,
    prop: *const aclrtPhysicalMemProp,
    flags: u64,
) -> aclError {
    // SAFETY: by the C contract each is null or valid, and the properties are plain numbers.
    let (out, prop) = unsafe { (Out::new("handle", handle), In::new("prop", prop)) };
    boundary::produce("aclrtMallocPhysical", out, |call| {
        must_be_zero("flags", flags)?;
        let prop = prop.read_one(call)?;
        prop.handleType.require("prop->handleType", ACL_ERROR_INVALID_PARAM)?;
        prop.allocationType.require("prop->allocationType", ACL_ERROR_INVALID_PARAM)?;
        let (device, page) = device_of(call, prop)?;
        call.allocate_physical(size, page, device).map(from_handle)
    })
}

/// The memory goes once it is also unmapped everywhere.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtFreePhysical(handle: aclrtDrvMemHandle) -> aclError {
    boundary::call("aclrtFreePhysical", |call| call.free_physical(handle.addr()))
}

/// Maps all of the physical memory at reserved addresses. `offset` and `flags` must be 0.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtMapMem(
    virPtr: *mut c_void,
    size: usize,
    offset: usize,
    handle: aclrtDrvMemHandle,
    flags: u64,
) -> aclError {
    boundary::call("aclrtMapMem", |call| {
        let address = address("virPtr", virPtr)?;
        must_be_zero("flags", flags)?;
        must_be_zero("offset", offset as u64).map_err(as_invalid_parameter)?;
        call.map_memory(address, size, handle.addr())
    })
}

/// Unmaps at once, without waiting for queued work.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtUnmapMem(virPtr: *mut c_void) -> aclError {
    boundary::call("aclrtUnmapMem", |call| call.unmap_memory(address("virPtr", virPtr)?))
}
