//! A stream's settings, by number.

use strum::VariantArray;

use super::stream::{ACL_STOP_ON_FAILURE, clamp_priority};
use crate::base::Error;
use crate::base::status::*;
use crate::boundary::{self, In, Out, c_types::*};

#[repr(C)]
#[derive(Clone, Copy, PartialEq, VariantArray)]
pub enum StreamAttr {
    ACL_STREAM_ATTR_FAILURE_MODE = 1,
    ACL_STREAM_ATTR_FLOAT_OVERFLOW_CHECK = 2,
    ACL_STREAM_ATTR_USER_CUSTOM_TAG = 3,
    ACL_STREAM_ATTR_CACHE_OP_INFO = 4,
    ACL_STREAM_ATTR_PRIORITY = 5,
}
c_enum!(aclrtStreamAttr, StreamAttr);

#[repr(C)]
pub union aclrtStreamAttrValue {
    pub failureMode: u64,
    pub overflowSwitch: u32,
    pub userCustomTag: u32,
    pub cacheOpInfoSwitch: u32,
    pub streamPriority: u32,
    pub reserve: [u32; 4],
}

/// Only the failure mode and the overflow check change what happens here; the others are stored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtSetStreamAttribute(
    stream: aclrtStream,
    stmAttrType: aclrtStreamAttr,
    value: *mut aclrtStreamAttrValue,
) -> aclError {
    use StreamAttr::*;
    // SAFETY: by the C contract it is null, or has the member that is named. Each starts with its low 4 bytes.
    let value = unsafe { In::new("value", value.cast::<u32>()) };
    boundary::call("aclrtSetStreamAttribute", |call| {
        let (value, stream) = (value.read_one(call)?, stream.addr());
        match stmAttrType.require("stmAttrType", ACL_ERROR_RT_PARAM_INVALID)? {
            ACL_STREAM_ATTR_FAILURE_MODE => call.set_failure_mode(stream, value & ACL_STOP_ON_FAILURE != 0),
            ACL_STREAM_ATTR_FLOAT_OVERFLOW_CHECK | ACL_STREAM_ATTR_CACHE_OP_INFO if value > 1 => {
                Err(Error::new(ACL_ERROR_RT_PARAM_INVALID, format!("value holds {value}; a switch must be 0 or 1")))
            }
            ACL_STREAM_ATTR_FLOAT_OVERFLOW_CHECK => call.set_overflow_detection(stream, value == 1),
            ACL_STREAM_ATTR_USER_CUSTOM_TAG => call.set_stream_tag(stream, value),
            ACL_STREAM_ATTR_CACHE_OP_INFO => call.stream_notes(stream).map(|notes| notes.caches_op_info = value == 1),
            ACL_STREAM_ATTR_PRIORITY => call.set_stream_priority(stream, clamp_priority(value)),
        }
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtGetStreamAttribute(
    stream: aclrtStream,
    stmAttrType: aclrtStreamAttr,
    value: *mut aclrtStreamAttrValue,
) -> aclError {
    use StreamAttr::*;
    // SAFETY: by the C contract it is null or writable. Its first member covers each of the others that has a name.
    let out = unsafe { Out::new("value", value.cast::<u64>()) };
    boundary::produce("aclrtGetStreamAttribute", out, |call| {
        let stream = stream.addr();
        Ok(match stmAttrType.require("stmAttrType", ACL_ERROR_RT_PARAM_INVALID)? {
            ACL_STREAM_ATTR_FAILURE_MODE => call.stops_on_failure(stream)?.into(),
            ACL_STREAM_ATTR_FLOAT_OVERFLOW_CHECK => call.detects_overflow(stream)?.into(),
            ACL_STREAM_ATTR_USER_CUSTOM_TAG => call.stream_notes(stream)?.tag.into(),
            ACL_STREAM_ATTR_CACHE_OP_INFO => call.stream_notes(stream)?.caches_op_info.into(),
            ACL_STREAM_ATTR_PRIORITY => call.stream_config(stream)?.0.into(),
        })
    })
}
