//! The functions that the adapter is linked against and aclsim lacks.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::ptr::null_mut;

use crate::simulator::{ACL_ERROR_API_NOT_SUPPORT, refuse};

macro_rules! absent_functions {
    ($($name:ident)*) => {
        $(absent!(stringify!($name));)*
    };
}

absent_functions! {
    aclmdlInitDump aclmdlSetDump aclmdlFinalizeDump
    MsprofGetHashId MsprofRegisterCallback MsprofReportAdditionalInfo MsprofReportApi MsprofReportCompactInfo
    MsprofSysCycleTime
    rtDevBinaryRegister rtFunctionRegister rtGetC2cCtrlAddr rtKernelLaunch
    aclrtBinaryGetFunction aclrtBinaryLoadFromData aclrtGetFunctionAddr
}

/// # Safety
/// `operator` is null or a C string.
#[unsafe(no_mangle)]
unsafe extern "C" fn aclopCompileAndExecute(operator: *const c_char) -> c_int {
    // SAFETY: the caller's promise, and what is passed on is a C string.
    unsafe {
        let name = if operator.is_null() { c"(null)" } else { CStr::from_ptr(operator) };
        let what = CString::new([name.to_bytes(), b" (aclopCompileAndExecute)"].concat()).unwrap_or_default();
        refuse(what.as_ptr())
    }
}

/// The calls that only prepare or clean up after that one. They fail without a message of their own, which would hide the
/// operator's name, or be left over for the next exception.
macro_rules! silent {
    ($($result:ty = $value:expr => $($name:ident)*;)*) => {$($(
        #[unsafe(no_mangle)]
        extern "C" fn $name() -> $result {
            $value
        }
    )*)*};
}

const UNDEFINED: c_int = -1;

silent! {
    *mut c_void = null_mut() => aclCreateTensorDesc aclopCreateAttr;
    () = () => aclDestroyTensorDesc aclopDestroyAttr aclSetTensorDescName;
    usize = 0 => aclGetTensorDescNumDims;
    c_int = UNDEFINED => aclGetTensorDescType aclGetTensorDescFormat;
    c_int = ACL_ERROR_API_NOT_SUPPORT => aclGetTensorDescDimV2 aclSetTensorFormat aclSetTensorShape aclSetTensorPlaceMent
        aclopSetAttrBool aclopSetAttrDataType aclopSetAttrFloat aclopSetAttrInt aclopSetAttrString aclopSetAttrListBool
        aclopSetAttrListFloat aclopSetAttrListInt aclopSetAttrListListInt;
}

/// aclsim keeps no log files, so the line is dropped.
#[unsafe(no_mangle)]
extern "C" fn aclAppLog() {}
