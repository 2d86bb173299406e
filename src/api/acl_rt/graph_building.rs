//! Models that are put together from bound streams, with their switches and labels.

use std::ffi::c_void;

use strum::VariantArray;

use super::graph::named_stream;
use super::{address, as_invalid_parameter, must_be_zero};
use crate::base::Error;
use crate::base::status::*;
use crate::boundary::{self, In, Out, c_types::*};
use crate::runtime::{Comparison, MOST_LABELS, Timeout};

pub const ACL_MODEL_STREAM_FLAG_HEAD: u32 = 0x00000000;
pub const ACL_MODEL_STREAM_FLAG_DEFAULT: u32 = 0x7FFFFFFF;

#[repr(C)]
#[derive(Clone, Copy, VariantArray)]
pub enum Condition {
    ACL_RT_EQUAL = 0,
    ACL_RT_NOT_EQUAL = 1,
    ACL_RT_GREATER = 2,
    ACL_RT_GREATER_OR_EQUAL = 3,
    ACL_RT_LESS = 4,
    ACL_RT_LESS_OR_EQUAL = 5,
}
c_enum!(aclrtCondition, Condition);

#[repr(C)]
#[derive(Clone, Copy, VariantArray)]
pub enum CompareDataType {
    ACL_RT_SWITCH_INT32 = 0,
    ACL_RT_SWITCH_INT64 = 1,
}
c_enum!(aclrtCompareDataType, CompareDataType);

/// `flag` must be 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclmdlRIBuildBegin(modelRI: *mut aclmdlRI, flag: u32) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("modelRI", modelRI) };
    boundary::produce("aclmdlRIBuildBegin", out, |call| {
        must_be_zero("flag", flag.into()).map_err(as_invalid_parameter)?;
        call.begin_build().map(from_handle)
    })
}

/// From now on the persistent stream's tasks are the model's. Only a head stream starts without being activated.
#[unsafe(no_mangle)]
pub extern "C" fn aclmdlRIBindStream(modelRI: aclmdlRI, stream: aclrtStream, flag: u32) -> aclError {
    boundary::call("aclmdlRIBindStream", |call| {
        if ![ACL_MODEL_STREAM_FLAG_HEAD, ACL_MODEL_STREAM_FLAG_DEFAULT].contains(&flag) {
            let message =
                format!("flag is {flag:#x}; it must be ACL_MODEL_STREAM_FLAG_HEAD or ACL_MODEL_STREAM_FLAG_DEFAULT");
            return Err(Error::new(ACL_ERROR_RT_PARAM_INVALID, message));
        }
        call.bind_stream(modelRI.addr(), stream.addr(), flag == ACL_MODEL_STREAM_FLAG_HEAD)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn aclmdlRIUnbindStream(modelRI: aclmdlRI, stream: aclrtStream) -> aclError {
    boundary::call("aclmdlRIUnbindStream", |call| {
        call.unbind_stream(modelRI.addr(), stream.addr()).or_else(|error| call.excuse_release(modelRI.addr(), error))
    })
}

/// A replay is over when the stream gets here.
#[unsafe(no_mangle)]
pub extern "C" fn aclmdlRIEndTask(modelRI: aclmdlRI, stream: aclrtStream) -> aclError {
    boundary::call("aclmdlRIEndTask", |call| call.add_end(modelRI.addr(), stream.addr()))
}

/// `reserve` must be null.
#[unsafe(no_mangle)]
pub extern "C" fn aclmdlRIBuildEnd(modelRI: aclmdlRI, reserve: *mut c_void) -> aclError {
    boundary::call("aclmdlRIBuildEnd", |call| {
        must_be_zero("reserve", reserve.addr() as u64).and_then(|()| call.end_build(modelRI.addr()))
    })
}

/// Replays a built model and waits for it. `timeout` is in milliseconds; -1 means no limit.
#[unsafe(no_mangle)]
pub extern "C" fn aclmdlRIExecute(modelRI: aclmdlRI, timeout: i32) -> aclError {
    boundary::call("aclmdlRIExecute", |call| {
        call.replay_and_wait(modelRI.addr(), Timeout::from_milliseconds(timeout, ACL_ERROR_RT_PARAM_INVALID)?)
    })
}

/// When a replay gets here, `activeStream` starts beside `stream`.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtActiveStream(activeStream: aclrtStream, stream: aclrtStream) -> aclError {
    boundary::call("aclrtActiveStream", |call| {
        call.add_activation(named_stream("activeStream", activeStream)?, named_stream("stream", stream)?)
    })
}

/// If the two numbers in device memory compare so, `trueStream` takes over from `stream`. `falseStream` must be null.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtSwitchStream(
    leftValue: *mut c_void,
    cond: aclrtCondition,
    rightValue: *mut c_void,
    dataType: aclrtCompareDataType,
    trueStream: aclrtStream,
    falseStream: aclrtStream,
    stream: aclrtStream,
) -> aclError {
    use Condition::*;
    boundary::call("aclrtSwitchStream", |call| {
        let (left, right) = (address("leftValue", leftValue)?, address("rightValue", rightValue)?);
        let (target, stream) = (named_stream("trueStream", trueStream)?, named_stream("stream", stream)?);
        must_be_zero("falseStream", falseStream.addr() as u64)?;
        let comparison = Comparison(match cond.require("cond", ACL_ERROR_RT_PARAM_INVALID)? {
            ACL_RT_EQUAL => [false, true, false],
            ACL_RT_NOT_EQUAL => [true, false, true],
            ACL_RT_GREATER => [false, false, true],
            ACL_RT_GREATER_OR_EQUAL => [false, true, true],
            ACL_RT_LESS => [true, false, false],
            ACL_RT_LESS_OR_EQUAL => [true, true, false],
        });
        let width = match dataType.require("dataType", ACL_ERROR_RT_PARAM_INVALID)? {
            CompareDataType::ACL_RT_SWITCH_INT32 => 4,
            CompareDataType::ACL_RT_SWITCH_INT64 => 8,
        };
        call.add_hand_over((left, comparison, right), width, target, stream)
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtCreateLabel(label: *mut aclrtLabel) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("label", label) };
    boundary::produce("aclrtCreateLabel", out, |call| call.create_label().map(from_handle))
}

/// Puts the label behind the tasks that the bound stream has now.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtSetLabel(label: aclrtLabel, stream: aclrtStream) -> aclError {
    boundary::call("aclrtSetLabel", |call| call.set_label(label.addr(), named_stream("stream", stream)?))
}

#[unsafe(no_mangle)]
pub extern "C" fn aclrtDestroyLabel(label: aclrtLabel) -> aclError {
    boundary::call("aclrtDestroyLabel", |call| call.destroy_label(label.addr()))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtCreateLabelList(
    labels: *mut aclrtLabel,
    num: usize,
    labelList: *mut aclrtLabelList,
) -> aclError {
    // SAFETY: by the C contract the first is null or has `num` handles, and the second is null or writable.
    let (labels, out) = unsafe { (In::new("labels", labels.cast::<usize>()), Out::new("labelList", labelList)) };
    boundary::produce("aclrtCreateLabelList", out, |call| {
        if !(1..=MOST_LABELS).contains(&num) {
            let message = format!("num is {num}; it must be from 1 to {MOST_LABELS}");
            return Err(Error::new(ACL_ERROR_RT_PARAM_INVALID, message));
        }
        let labels = labels.read(call, num as u64)?;
        call.create_label_list(&labels).map(from_handle)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn aclrtDestroyLabelList(labelList: aclrtLabelList) -> aclError {
    boundary::call("aclrtDestroyLabelList", |call| call.destroy_label_list(labelList.addr()))
}

/// A replay goes on at the label whose index is in the 4 bytes of device memory at `ptr`, or at the last.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtSwitchLabelByIndex(
    ptr: *mut c_void,
    maxValue: u32,
    labelList: aclrtLabelList,
    stream: aclrtStream,
) -> aclError {
    boundary::call("aclrtSwitchLabelByIndex", |call| {
        call.add_jump(address("ptr", ptr)?, maxValue, labelList.addr(), named_stream("stream", stream)?)
    })
}
