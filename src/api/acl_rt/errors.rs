//! What went wrong.

use std::ffi::{c_char, c_void};

use strum::VariantArray;

use crate::base::Error;
use crate::base::status::*;
use crate::boundary::{self, Out, c_types::*, last_error};

pub const ACL_RT_MEM_UCE_INFO_MAX_NUM: usize = 20;

#[repr(C)]
#[derive(Clone, Copy, VariantArray)]
pub enum LastErrLevel {
    ACL_RT_THREAD_LEVEL = 0,
}
c_enum!(aclrtLastErrLevel, LastErrLevel);

#[repr(C)]
#[derive(Clone, Copy, VariantArray)]
pub enum ErrorType {
    ACL_RT_NO_ERROR = 0,
    ACL_RT_ERROR_MEMORY = 1,
    ACL_RT_ERROR_L2 = 2,
    ACL_RT_ERROR_AICORE = 3,
    ACL_RT_ERROR_LINK = 4,
    ACL_RT_ERROR_L3_PORT = 5,
    ACL_RT_ERROR_OTHERS = 0xFFFF,
}
c_enum!(aclrtErrorType, ErrorType);

#[repr(C)]
#[derive(Clone, Copy, VariantArray)]
pub enum AicoreErrorType {
    ACL_RT_AICORE_ERROR_UNKNOWN = 0,
    ACL_RT_AICORE_ERROR_SW = 1,
    ACL_RT_AICORE_ERROR_HW_LOCAL = 2,
}
c_enum!(aclrtAicoreErrorType, AicoreErrorType);

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct aclrtMemUceInfo {
    pub addr: *mut c_void,
    pub len: usize,
    pub reserved: [usize; 14],
}

#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct aclrtMemUceInfoArray {
    pub arraySize: usize,
    pub memUceInfoArray: [aclrtMemUceInfo; ACL_RT_MEM_UCE_INFO_MAX_NUM],
}

#[repr(C)]
pub union aclrtErrorInfoDetail {
    pub uceInfo: aclrtMemUceInfoArray,
    pub aicoreErrType: aclrtAicoreErrorType,
}

#[repr(C)]
pub struct aclrtErrorInfo {
    pub tryRepair: u8,
    pub hasDetail: u8,
    pub reserved: [u8; 2],
    pub errorType: aclrtErrorType,
    pub detail: aclrtErrorInfoDetail,
}

/// Reports broken memory and links, not the faults of tasks. A simulated device has `ACL_RT_NO_ERROR`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtGetErrorVerbose(deviceId: i32, errorInfo: *mut aclrtErrorInfo) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("errorInfo", errorInfo) };
    boundary::produce("aclrtGetErrorVerbose", out, |call| {
        if !call.soc().family().has_error_details {
            let message =
                format!("the product is {}; only Atlas A2, A3 and Ascend950 give details", call.soc().product.name);
            return Err(Error::new(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, message));
        }
        call.device_id("deviceId", deviceId)?;
        let (errorType, detail) =
            (ErrorType::ACL_RT_NO_ERROR.into(), aclrtErrorInfoDetail { uceInfo: Default::default() });
        Ok(aclrtErrorInfo { tryRepair: 0, hasDetail: 0, reserved: [0; 2], errorType, detail })
    })
}

/// The messages of this thread's failed calls since it last asked, or null if there are none.
#[unsafe(no_mangle)]
pub extern "C" fn aclGetRecentErrMsg() -> *const c_char {
    last_error::take_text()
}

/// Returns and clears this thread's last `ACL_ERROR_RT_` status.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtGetLastError(level: aclrtLastErrLevel) -> aclError {
    read_last_status("aclrtGetLastError", level, last_error::take_status)
}

/// Returns this thread's last `ACL_ERROR_RT_` status and keeps it.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtPeekAtLastError(level: aclrtLastErrLevel) -> aclError {
    read_last_status("aclrtPeekAtLastError", level, last_error::peek_status)
}

#[inline(always)]
fn read_last_status(function: &'static str, level: aclrtLastErrLevel, read: fn() -> Status) -> aclError {
    if level.known().is_some() {
        return read();
    }
    boundary::call(function, |_| level.require("level", ACL_ERROR_INVALID_PARAM).map(drop))
}
