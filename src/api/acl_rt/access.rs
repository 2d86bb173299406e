//! Access to mapped memory. The runtime hands a location to the driver as it is, so its id is that of a card.

use std::ffi::c_void;

use strum::VariantArray;

use super::{MemLocationType, aclrtMemLocation, address, as_invalid_parameter, positive};
use crate::base::status::*;
use crate::base::{Error, Result};
use crate::boundary::{self, In, Out, c_types::*};
use crate::runtime::Grantee;

const MOST_CARDS: u32 = 64;

#[repr(C)]
#[derive(Clone, Copy, PartialEq, VariantArray)]
pub enum MemAccessFlags {
    ACL_RT_MEM_ACCESS_FLAGS_NONE = 0x0,
    ACL_RT_MEM_ACCESS_FLAGS_READ = 0x1,
    ACL_RT_MEM_ACCESS_FLAGS_READWRITE = 0x3,
}
c_enum!(aclrtMemAccessFlags, MemAccessFlags);

#[repr(C)]
#[derive(Clone, Copy)]
pub struct aclrtMemAccessDesc {
    pub flags: aclrtMemAccessFlags,
    pub location: aclrtMemLocation,
    pub rsv: [u8; 12],
}

fn grantee(aclrtMemLocation { id, r#type }: aclrtMemLocation) -> Result<Grantee> {
    match (r#type.known(), id) {
        (Some(MemLocationType::ACL_MEM_LOCATION_TYPE_HOST), 0) => Ok(Grantee::Host),
        (Some(MemLocationType::ACL_MEM_LOCATION_TYPE_DEVICE), ..MOST_CARDS) => Ok(Grantee::Card(id as usize)),
        _ => {
            let allowed = format!("the host with id 0, or a device with an id below {MOST_CARDS}");
            let message = format!("location has type {} and id {id}; it must be {allowed}", r#type.code());
            Err(Error::new(ACL_ERROR_RT_PARAM_INVALID, message))
        }
    }
}

fn check_description(aclrtMemAccessDesc { flags, location, .. }: aclrtMemAccessDesc) -> Result<Grantee> {
    if flags.require("desc->flags", ACL_ERROR_RT_PARAM_INVALID)? != MemAccessFlags::ACL_RT_MEM_ACCESS_FLAGS_READWRITE {
        let message = format!("desc->flags is {}; the driver has only ACL_RT_MEM_ACCESS_FLAGS_READWRITE", flags.code());
        return Err(Error::new(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, message));
    }
    grantee(location)
}

/// Lets other devices, or the host, use one whole mapping. Its own device always may.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtMemSetAccess(
    virPtr: *mut c_void,
    size: usize,
    desc: *mut aclrtMemAccessDesc,
    count: usize,
) -> aclError {
    // SAFETY: by the C contract it is null or has `count` descriptions, which are plain numbers.
    let descriptions = unsafe { In::new("desc", desc) }.inner();
    boundary::call("aclrtMemSetAccess", |call| {
        let address = address("virPtr", virPtr).map_err(as_invalid_parameter)?;
        let descriptions = descriptions.read(call, positive("count", count, ACL_ERROR_RT_PARAM_INVALID)? as u64)?;
        let grantees: Result<Vec<_>> = descriptions.into_iter().map(check_description).collect();
        call.grant_access(address, size, &grantees?)
    })
}

/// Gives `ACL_RT_MEM_ACCESS_FLAGS_READWRITE` or `ACL_RT_MEM_ACCESS_FLAGS_NONE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtMemGetAccess(
    virPtr: *mut c_void,
    location: *mut aclrtMemLocation,
    flag: *mut u64,
) -> aclError {
    use MemAccessFlags::*;
    // SAFETY: by the C contract each is null or valid, and a location is plain numbers.
    let (location, out) = unsafe { (In::new("location", location), Out::new("flag", flag)) };
    boundary::produce("aclrtMemGetAccess", out, |call| {
        let is_granted = call.has_been_granted(address("virPtr", virPtr)?, grantee(location.read_one(call)?)?)?;
        Ok(if is_granted { ACL_RT_MEM_ACCESS_FLAGS_READWRITE } else { ACL_RT_MEM_ACCESS_FLAGS_NONE } as u64)
    })
}
