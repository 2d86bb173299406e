//! Conditional tasks of a captured graph.

use strum::VariantArray;

use super::graph::{capture_mode, capture_stream, named_stream};
use super::{as_invalid_parameter, must_be_zero};
use crate::base::Error;
use crate::base::status::*;
use crate::boundary::{self, Out, c_types::*};
use crate::runtime::ConditionKind;

#[repr(C)]
#[derive(Clone, Copy, VariantArray)]
pub enum CondHandleFlag {
    ACL_MODEL_RI_COND_HANDLE_ASSIGN_DEFAULT = 1,
}
c_enum!(aclmdlRICondHandleFlag, CondHandleFlag);

#[repr(C)]
#[derive(Clone, Copy, VariantArray)]
pub enum CondTaskType {
    ACL_MODEL_RI_COND_TYPE_IF = 0,
    ACL_MODEL_RI_COND_TYPE_WHILE = 1,
    ACL_MODEL_RI_COND_TYPE_SWITCH = 2,
}
c_enum!(aclmdlRICondTaskType, CondTaskType);

#[repr(C)]
pub struct aclmdlRICondTaskParams {
    pub handle: aclmdlRICondHandle,
    pub r#type: aclmdlRICondTaskType,
    /// The number of branches: 1 or 2 for an if, 1 for a while, and any for a switch.
    pub size: u32,
    /// Where the branches are written.
    pub modelRIArray: *mut aclmdlRI,
}

/// With `ACL_MODEL_RI_COND_HANDLE_ASSIGN_DEFAULT` each replay first sets the condition; with 0 it keeps its value.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclmdlRICondHandleCreate(
    modelRI: aclmdlRI,
    defaultLaunchValue: u32,
    flag: aclmdlRICondHandleFlag,
    handle: *mut aclmdlRICondHandle,
) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("handle", handle) };
    boundary::produce("aclmdlRICondHandleCreate", out, |call| {
        if flag.code() != 0 && flag.known().is_none() {
            return Err(Error::new(ACL_ERROR_RT_PARAM_INVALID, format!("flag is {}; it must be 0 or 1", flag.code())));
        }
        call.create_condition(modelRI.addr(), flag.known().map(|_| defaultLaunchValue)).map(from_handle)
    })
}

/// The condition's 8 bytes of device memory, which go with the graph.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclmdlRICondHandleGetCondPtr(handle: aclmdlRICondHandle, ptr: *mut *mut u64) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("ptr", ptr) };
    boundary::produce("aclmdlRICondHandleGetCondPtr", out, |call| {
        call.condition_address(handle.addr()).map(std::ptr::with_exposed_provenance_mut)
    })
}

/// Each branch must be captured with `aclmdlRICaptureToModelRIBegin` before the stream's own capture ends.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclmdlRIAddCondTask(
    params: aclmdlRICondTaskParams,
    stream: aclrtStream,
    flags: u32,
) -> aclError {
    // SAFETY: by the C contract it is null or has room for `size` handles.
    let out = unsafe { Out::new("params.modelRIArray", params.modelRIArray) }.inner();
    boundary::call("aclmdlRIAddCondTask", |call| {
        let stream = named_stream("stream", stream)?;
        let kind = match params.r#type.require("params.type", ACL_ERROR_RT_PARAM_INVALID)? {
            CondTaskType::ACL_MODEL_RI_COND_TYPE_IF => ConditionKind::If,
            CondTaskType::ACL_MODEL_RI_COND_TYPE_WHILE => ConditionKind::While,
            CondTaskType::ACL_MODEL_RI_COND_TYPE_SWITCH => ConditionKind::Switch,
        };
        must_be_zero("flags", flags.into()).map_err(as_invalid_parameter)?;
        kind.check_size(params.size)?;
        out.write_all(call, params.size as usize, |call| {
            let branches = call.add_conditional(params.handle.addr(), kind, params.size, stream)?;
            Ok(branches.into_iter().map(from_handle).collect())
        })
    })
}

/// Captures into a branch that `aclmdlRIAddCondTask` gave.
#[unsafe(no_mangle)]
pub extern "C" fn aclmdlRICaptureToModelRIBegin(
    stream: aclrtStream,
    modelRI: aclmdlRI,
    mode: aclmdlRICaptureMode,
) -> aclError {
    boundary::call("aclmdlRICaptureToModelRIBegin", |call| {
        let stream = capture_stream(call, stream)?;
        call.begin_capture(stream, capture_mode(mode)?, Some(modelRI.addr()))
    })
}
