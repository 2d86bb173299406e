//! The card's own tasks for reductions, random numbers and the overflow status.

use std::ffi::c_void;

use strum::VariantArray;

use super::{address, as_invalid_parameter, must_be_zero, only_on};
use crate::base::DataType::*;
use crate::base::status::*;
use crate::base::{A2, Error, Result};
use crate::boundary::{self, In, c_types::*};
use crate::runtime::{Distribution, Draw, Parameter, Reduction};

#[repr(C)]
#[derive(Clone, Copy, VariantArray)]
pub enum ReduceKind {
    ACL_RT_MEMCPY_SDMA_AUTOMATIC_SUM = 10,
    ACL_RT_MEMCPY_SDMA_AUTOMATIC_MAX = 11,
    ACL_RT_MEMCPY_SDMA_AUTOMATIC_MIN = 12,
    ACL_RT_MEMCPY_SDMA_AUTOMATIC_EQUAL = 13,
}
c_enum!(aclrtReduceKind, ReduceKind);

#[repr(C)]
#[derive(Clone, Copy, VariantArray)]
pub enum RandomNumFuncType {
    ACL_RT_RANDOM_NUM_FUNC_TYPE_DROPOUT_BITMASK = 0,
    ACL_RT_RANDOM_NUM_FUNC_TYPE_UNIFORM_DIS = 1,
    ACL_RT_RANDOM_NUM_FUNC_TYPE_NORMAL_DIS = 2,
    ACL_RT_RANDOM_NUM_FUNC_TYPE_TRUNCATED_NORMAL_DIS = 3,
}
c_enum!(aclrtRandomNumFuncType, RandomNumFuncType);

/// `size` bytes of a value, or with `isAddr` of its device address.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct aclrtRandomParaInfo {
    pub isAddr: u8,
    pub valueOrAddr: [u8; 8],
    pub size: u8,
    pub rsv: [u8; 6],
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct aclrtDropoutBitmaskInfo {
    pub dropoutRation: aclrtRandomParaInfo,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct aclrtUniformDisInfo {
    pub min: aclrtRandomParaInfo,
    pub max: aclrtRandomParaInfo,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct aclrtNormalDisInfo {
    pub mean: aclrtRandomParaInfo,
    pub stddev: aclrtRandomParaInfo,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub union aclrtRandomDisInfo {
    pub dropoutBitmaskInfo: aclrtDropoutBitmaskInfo,
    pub uniformDisInfo: aclrtUniformDisInfo,
    pub normalDisInfo: aclrtNormalDisInfo,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct aclrtRandomNumFuncParaInfo {
    pub funcType: aclrtRandomNumFuncType,
    pub paramInfo: aclrtRandomDisInfo,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct aclrtRandomNumTaskInfo {
    pub dataType: aclDataType,
    pub randomNumFuncParaInfo: aclrtRandomNumFuncParaInfo,
    pub randomParaAddr: *mut c_void,
    pub randomResultAddr: *mut c_void,
    pub randomCounterAddr: *mut c_void,
    pub randomSeed: aclrtRandomParaInfo,
    pub randomNum: aclrtRandomParaInfo,
    pub rsv: [u8; 8],
}

/// Queues `dst = dst + src`, or their maximum or minimum, for `count` bytes of device memory. `reserve` must be null.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtReduceAsync(
    dst: *mut c_void,
    src: *const c_void,
    count: u64,
    kind: aclrtReduceKind,
    r#type: aclDataType,
    stream: aclrtStream,
    reserve: *mut c_void,
) -> aclError {
    use ReduceKind::*;
    boundary::call("aclrtReduceAsync", |call| {
        let ends = [address("dst", dst)?, address("src", src)?];
        must_be_zero("reserve", reserve.addr() as u64)?;
        let dtype = r#type.require("type", ACL_ERROR_INVALID_PARAM)?;
        let reduction = match kind.require("kind", ACL_ERROR_RT_PARAM_INVALID)? {
            ACL_RT_MEMCPY_SDMA_AUTOMATIC_SUM => Reduction::Sum,
            ACL_RT_MEMCPY_SDMA_AUTOMATIC_MAX => Reduction::Max,
            ACL_RT_MEMCPY_SDMA_AUTOMATIC_MIN => Reduction::Min,
            ACL_RT_MEMCPY_SDMA_AUTOMATIC_EQUAL => {
                let message = "kind is 13, whose result the vendor does not describe; it must be from 10 to 12";
                return Err(Error::new(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, message));
            }
        };
        call.reduce(ends, count as usize, reduction, dtype, stream.addr())
    })
}

/// Queues a write of 64 bytes, of which the first is 1 if a saturated result of an operator has been noted on the
/// device since the last reset. That needs the overflow switch of the operator's stream.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtGetOverflowStatus(outputAddr: *mut c_void, outputSize: usize, stream: aclrtStream) -> aclError {
    boundary::call("aclrtGetOverflowStatus", |call| {
        call.read_overflow(address("outputAddr", outputAddr)?, outputSize, stream.addr())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn aclrtResetOverflowStatus(stream: aclrtStream) -> aclError {
    boundary::call("aclrtResetOverflowStatus", |call| call.reset_overflow(stream.addr()))
}

fn parameter(name: &'static str, info: aclrtRandomParaInfo, value_bytes: usize) -> Result<Parameter> {
    let aclrtRandomParaInfo { isAddr, valueOrAddr, size, .. } = info;
    let most = if isAddr == 1 { valueOrAddr.len() } else { value_bytes };
    if isAddr > 1 || !(1..=most).contains(&size.into()) {
        let message = format!("{name} has isAddr {isAddr} and size {size}; they must be 0 or 1, and from 1 to {most}");
        return Err(Error::new(ACL_ERROR_RT_PARAM_INVALID, message));
    }
    let bits = valueOrAddr[..size.into()].iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte));
    Ok(if isAddr == 1 { Parameter::At(name, bits as usize) } else { Parameter::Bits(bits) })
}

fn draw_of(info: aclrtRandomNumTaskInfo) -> Result<Draw> {
    use RandomNumFuncType::*;
    let aclrtRandomNumFuncParaInfo { funcType, paramInfo } = info.randomNumFuncParaInfo;
    let dtype = info.dataType.require("dataType", ACL_ERROR_INVALID_PARAM)?;
    let (distribution, names) = match funcType.require("funcType", ACL_ERROR_RT_PARAM_INVALID)? {
        ACL_RT_RANDOM_NUM_FUNC_TYPE_DROPOUT_BITMASK => (Distribution::Dropout, ["dropoutRation", ""]),
        ACL_RT_RANDOM_NUM_FUNC_TYPE_UNIFORM_DIS => (Distribution::Uniform, ["min", "max"]),
        ACL_RT_RANDOM_NUM_FUNC_TYPE_NORMAL_DIS => (Distribution::Normal, ["mean", "stddev"]),
        ACL_RT_RANDOM_NUM_FUNC_TYPE_TRUNCATED_NORMAL_DIS => (Distribution::TruncatedNormal, ["mean", "stddev"]),
    };
    let all = [ACL_FLOAT, ACL_FLOAT16, ACL_BF16, ACL_INT32, ACL_INT64, ACL_UINT32, ACL_UINT64];
    let types = if distribution == Distribution::Uniform { &all } else { &all[..3] };
    if !types.contains(&dtype) {
        let message = format!("dataType is {dtype:?}; for this funcType it must be one of {types:?}");
        return Err(Error::new(ACL_ERROR_RT_PARAM_INVALID, message));
    }
    // SAFETY: the members are plain bytes, and each starts as this one does.
    let aclrtUniformDisInfo { min: first, max: second } = unsafe { paramInfo.uniformDisInfo };
    let parameters = [
        parameter("randomSeed", info.randomSeed, size_of::<u64>())?,
        parameter("randomNum", info.randomNum, size_of::<u64>())?,
        parameter(names[0], first, dtype.size())?,
        match distribution {
            Distribution::Dropout => Parameter::Bits(0),
            _ => parameter(names[1], second, dtype.size())?,
        },
    ];
    Ok(Draw {
        distribution,
        dtype,
        parameters,
        counter: info.randomCounterAddr.addr(),
        result: info.randomResultAddr.addr(),
    })
}

/// Queues numbers that follow from the seed and the counter of 16 bytes. They are not the card's. `reserve` must be
/// null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtRandomNumAsync(
    taskInfo: *const aclrtRandomNumTaskInfo,
    stream: aclrtStream,
    reserve: *mut c_void,
) -> aclError {
    // SAFETY: by the C contract it is null or valid, and its members are plain numbers.
    let info = unsafe { In::new("taskInfo", taskInfo) };
    boundary::call("aclrtRandomNumAsync", |call| {
        let info = info.read_one(call)?;
        only_on(call, A2)?;
        must_be_zero("reserve", reserve.addr() as u64).map_err(as_invalid_parameter)?;
        call.draw_random(draw_of(info)?, stream.addr())
    })
}
