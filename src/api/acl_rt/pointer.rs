//! What an address is.

use std::ffi::c_void;

use super::{MemLocationType, aclrtMemLocation, address};
use crate::base::Error;
use crate::base::status::*;
use crate::boundary::{self, Out, c_types::*};
use crate::runtime::GRANULARITY;

const SMALL_PAGE: u32 = 4 << 10;

#[repr(C)]
pub struct aclrtPtrAttributes {
    pub location: aclrtMemLocation,
    pub pageSize: u32,
    pub rsv: [u32; 4],
}

/// Tells device memory, with its device, from pinned (`_HOST`) and from pageable (`_UNREGISTERED`) memory.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtPointerGetAttributes(
    ptr: *const c_void,
    attributes: *mut aclrtPtrAttributes,
) -> aclError {
    use MemLocationType::*;
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("attributes", attributes) };
    boundary::produce("aclrtPointerGetAttributes", out, |call| {
        let (kind, id, pageSize) = match call.allocation_at("ptr", address("ptr", ptr)?)? {
            // The card gives huge pages to allocations above half of one.
            Some((addresses, Some(device))) if addresses.len() > GRANULARITY / 2 => {
                (ACL_MEM_LOCATION_TYPE_DEVICE, device, GRANULARITY as u32)
            }
            Some((_, Some(device))) => (ACL_MEM_LOCATION_TYPE_DEVICE, device, SMALL_PAGE),
            Some((_, None)) => (ACL_MEM_LOCATION_TYPE_HOST, 0, SMALL_PAGE),
            None => (ACL_MEM_LOCATION_TYPE_UNREGISTERED, 0, SMALL_PAGE),
        };
        let location = aclrtMemLocation { id: id as u32, r#type: kind.into() };
        Ok(aclrtPtrAttributes { location, pageSize, rsv: [0; 4] })
    })
}

/// The start and the size of the allocation or mapping that `ptr` is in. One of the two results may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtMemGetAddressRange(
    ptr: *mut c_void,
    pbase: *mut *mut c_void,
    psize: *mut usize,
) -> aclError {
    // SAFETY: by the C contract each is null or writable.
    let (base, size) = unsafe { (Out::new("pbase", pbase).inner(), Out::new("psize", psize).inner()) };
    boundary::call("aclrtMemGetAddressRange", |call| {
        let address = address("ptr", ptr)?;
        let size = if base.is_null() { size.check(call)? } else { size.check_optional(call)? };
        let base = base.check_optional(call)?;
        let (addresses, _) = call.allocation_at("ptr", address)?.ok_or_else(|| {
            let message = format!("ptr is {address:#x}, in pageable host memory; it must be device or pinned memory");
            Error::new(ACL_ERROR_RT_PARAM_INVALID, message)
        })?;
        base.write(std::ptr::with_exposed_provenance_mut(addresses.start));
        size.write(addresses.len());
        Ok(())
    })
}
