//! The options of an allocation.

use strum::VariantArray;

use crate::base::status::ACL_ERROR_RT_PARAM_INVALID;
use crate::base::{Error, Result};
use crate::boundary::{Call, In, c_types::*};

#[repr(C)]
#[derive(Clone, Copy, PartialEq, VariantArray)]
pub enum MallocAttrType {
    ACL_RT_MEM_ATTR_RSV = 0,
    ACL_RT_MEM_ATTR_MODULE_ID = 1,
    ACL_RT_MEM_ATTR_DEVICE_ID = 2,
    ACL_RT_MEM_ATTR_VA_FLAG = 3,
}
c_enum!(aclrtMallocAttrType, MallocAttrType);

#[repr(C)]
#[derive(Clone, Copy)]
pub union aclrtMallocAttrValue {
    pub moduleId: u16,
    pub deviceId: u32,
    pub vaFlag: u32,
    pub rsv: [u8; 8],
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct aclrtMallocAttribute {
    pub attr: aclrtMallocAttrType,
    pub value: aclrtMallocAttrValue,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct aclrtMallocConfig {
    pub attrs: *mut aclrtMallocAttribute,
    pub numAttrs: usize,
}

/// For device memory.
pub(super) fn check_config(call: &mut Call, attributes: In<aclrtMallocAttribute>, count: usize) -> Result<()> {
    let refuse = |message: String| Err(Error::new(ACL_ERROR_RT_PARAM_INVALID, message));
    if attributes.is_null() && count == 0 {
        return refuse("cfg->attrs is null; it must be an array, or cfg itself null".to_owned());
    }
    let (attributes, current) = (attributes.read(call, count as u64)?, call.current_device()?);
    let mut device = current;
    for aclrtMallocAttribute { attr, value } in attributes {
        match attr.known() {
            // The module only names the memory's owner in the vendor's statistics.
            Some(MallocAttrType::ACL_RT_MEM_ATTR_RSV | MallocAttrType::ACL_RT_MEM_ATTR_MODULE_ID) => {}
            // SAFETY: the attribute says which member is set, and any bits are a number.
            Some(MallocAttrType::ACL_RT_MEM_ATTR_DEVICE_ID) => device = unsafe { value.deviceId } as usize,
            _ => return refuse(format!("cfg has the attribute {}; each must be from 0 to 2", attr.code())),
        }
    }
    if device != current {
        return refuse(format!("cfg names device {device}; it must be the current one, {current}"));
    }
    Ok(())
}

/// For pinned memory.
pub(super) fn asks_for_one_address(
    call: &Call,
    aclrtMallocConfig { attrs, numAttrs }: aclrtMallocConfig,
) -> Result<bool> {
    let refuse = |message: String| Err(Error::new(ACL_ERROR_RT_PARAM_INVALID, message));
    if attrs.is_null() {
        return refuse("cfg->attrs is null; it must be an array, or cfg itself null".to_owned());
    }
    // SAFETY: by the C contract it has that many attributes.
    let attributes = unsafe { In::new("cfg->attrs", attrs) }.read(call, numAttrs as u64)?;
    attributes.into_iter().try_fold(false, |is_asked, aclrtMallocAttribute { attr, value }| match attr.known() {
        Some(MallocAttrType::ACL_RT_MEM_ATTR_MODULE_ID) => Ok(is_asked),
        // SAFETY: the attribute says which member is set, and any bits are a number.
        Some(MallocAttrType::ACL_RT_MEM_ATTR_VA_FLAG) => Ok(unsafe { value.vaFlag } != 0),
        _ => refuse(format!("cfg has the attribute {}; each must be 1 or 3", attr.code())),
    })
}
