//! `acl/acl_base_rt.h`: element types, half-precision numbers, data buffers and what the SoC is.

use std::ffi::{c_char, c_void};
use std::ptr::{null, null_mut, with_exposed_provenance_mut};

use half::f16;
use strum::VariantArray;

use crate::base::status::ACL_ERROR_INVALID_PARAM;
use crate::base::{Error, Soc};
use crate::boundary::{Layer, Out, c_types::*};

#[repr(C)]
#[derive(Clone, Copy, VariantArray)]
pub enum CannAttr {
    ACL_CANN_ATTR_UNDEFINED = -1,
    ACL_CANN_ATTR_INF_NAN = 0,
    ACL_CANN_ATTR_BF16 = 1,
    ACL_CANN_ATTR_JIT_COMPILE = 2,
}
c_enum!(aclCannAttr, CannAttr);

#[repr(C)]
#[derive(Clone, Copy, VariantArray)]
pub enum DeviceInfo {
    ACL_DEVICE_INFO_UNDEFINED = -1,
    ACL_DEVICE_INFO_AI_CORE_NUM = 0,
    ACL_DEVICE_INFO_VECTOR_CORE_NUM = 1,
    ACL_DEVICE_INFO_L2_SIZE = 2,
}
c_enum!(aclDeviceInfo, DeviceInfo);

static ATTRIBUTES: [aclCannAttr; 3] = [
    aclCannAttr(CannAttr::ACL_CANN_ATTR_INF_NAN as i32),
    aclCannAttr(CannAttr::ACL_CANN_ATTR_BF16 as i32),
    aclCannAttr(CannAttr::ACL_CANN_ATTR_JIT_COMPILE as i32),
];

const HALF_SIGN: u16 = 0x8000;
const HALF_EXPONENT: u16 = 0x7C00;

/// The name of the simulated SoC, such as "Ascend910B1", or null if `ACLSIM_SOC` is unknown.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtGetSocName() -> *const c_char {
    Layer::Host.create("aclrtGetSocName", |call| Ok(call.soc().name.as_ptr())).unwrap_or(null())
}

fn attributes_of(soc: Soc) -> &'static [aclCannAttr] {
    if soc.family().has_full_floats { &ATTRIBUTES } else { &ATTRIBUTES[2..] }
}

/// The attributes that the SoC has. The list is the library's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclGetCannAttributeList(cannAttrList: *mut *const aclCannAttr, num: *mut usize) -> aclError {
    // SAFETY: by the C contract each is null or writable.
    let (list, count) = unsafe { (Out::new("cannAttrList", cannAttrList), Out::new("num", num)) };
    Layer::Host.call("aclGetCannAttributeList", |call| {
        let (list, count, attributes) = (list.check(call)?, count.check(call)?, attributes_of(call.soc()));
        list.write(attributes.as_ptr());
        count.write(attributes.len());
        Ok(())
    })
}

/// 1 if the SoC has the attribute, else 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclGetCannAttribute(cannAttr: aclCannAttr, value: *mut i32) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("value", value) };
    Layer::Host.produce("aclGetCannAttribute", out, |call| match ATTRIBUTES.contains(&cannAttr) {
        true => Ok(attributes_of(call.soc()).contains(&cannAttr).into()),
        false => Err(not_from_0_to_2("cannAttr", cannAttr.code())),
    })
}

/// The chip's cores, or its L2 cache in bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclGetDeviceCapability(deviceId: u32, deviceInfo: aclDeviceInfo, value: *mut i64) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("value", value) };
    Layer::Host.produce("aclGetDeviceCapability", out, |call| {
        call.device_count()?;
        call.device_id("deviceId", deviceId.cast_signed())
            .map_err(|error| error.with_status(ACL_ERROR_INVALID_PARAM))?;
        let chip = call.soc();
        match deviceInfo.known() {
            Some(DeviceInfo::ACL_DEVICE_INFO_AI_CORE_NUM) => Ok(chip.cube_cores.into()),
            Some(DeviceInfo::ACL_DEVICE_INFO_VECTOR_CORE_NUM) => Ok(chip.vector_cores.into()),
            Some(DeviceInfo::ACL_DEVICE_INFO_L2_SIZE) => Ok(chip.cache_bytes.cast_signed()),
            _ => Err(not_from_0_to_2("deviceInfo", deviceInfo.code())),
        }
    })
}

fn not_from_0_to_2(name: &str, code: i32) -> Error {
    Error::new(ACL_ERROR_INVALID_PARAM, format!("{name} is {code}; it must be from 0 to 2"))
}

/// Bytes per element. As on the card, the 4-bit and 6-bit floats and unknown values give 8.
#[unsafe(no_mangle)]
pub extern "C" fn aclDataTypeSize(dataType: aclDataType) -> usize {
    use crate::base::DataType::*;
    match dataType.known() {
        None | Some(ACL_FLOAT6_E3M2 | ACL_FLOAT6_E2M3 | ACL_FLOAT4_E2M1 | ACL_FLOAT4_E1M2) => 8,
        Some(dtype) => dtype.size(),
    }
}

/// Rounds to nearest even. Overflow, infinity and NaN give the largest finite value of their sign.
#[unsafe(no_mangle)]
pub extern "C" fn aclFloatToFloat16(value: f32) -> aclFloat16 {
    let half = f16::from_f32(value);
    if half.is_finite() { half.to_bits() } else { half.to_bits() & HALF_SIGN | f16::MAX.to_bits() }
}

/// The highest exponent is an ordinary one, so 0x7C00 is 65536 and not infinity.
#[unsafe(no_mangle)]
pub extern "C" fn aclFloat16ToFloat(value: aclFloat16) -> f32 {
    const EXPONENT_STEP: u16 = 0x0400;
    match value & HALF_EXPONENT {
        HALF_EXPONENT => f16::from_bits(value - EXPONENT_STEP).to_f32() * 2.0,
        _ => f16::from_bits(value).to_f32(),
    }
}

/// Pairs an address with a size. The memory stays the caller's.
#[unsafe(no_mangle)]
pub extern "C" fn aclCreateDataBuffer(data: *mut c_void, size: usize) -> *mut aclDataBuffer {
    let buffer = Layer::Host.create("aclCreateDataBuffer", |call| {
        let site = call.site;
        call.descriptors.data_buffers.insert((data.expose_provenance(), size), site)
    });
    buffer.map_or(null_mut(), from_handle)
}

#[unsafe(no_mangle)]
pub extern "C" fn aclDestroyDataBuffer(dataBuffer: *const aclDataBuffer) -> aclError {
    Layer::Host.call("aclDestroyDataBuffer", |call| {
        let site = call.site;
        call.descriptors.data_buffers.remove("dataBuffer", dataBuffer.addr(), site).map(drop)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn aclUpdateDataBuffer(dataBuffer: *mut aclDataBuffer, data: *mut c_void, size: usize) -> aclError {
    Layer::Host.call("aclUpdateDataBuffer", |call| {
        *call.descriptors.data_buffers.get_mut("dataBuffer", dataBuffer.addr())? = (data.expose_provenance(), size);
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn aclGetDataBufferAddr(dataBuffer: *const aclDataBuffer) -> *mut c_void {
    with_exposed_provenance_mut(data_buffer("aclGetDataBufferAddr", dataBuffer).0)
}

/// The low 32 bits of the size.
#[unsafe(no_mangle)]
pub extern "C" fn aclGetDataBufferSize(dataBuffer: *const aclDataBuffer) -> u32 {
    data_buffer("aclGetDataBufferSize", dataBuffer).1 as u32
}

#[unsafe(no_mangle)]
pub extern "C" fn aclGetDataBufferSizeV2(dataBuffer: *const aclDataBuffer) -> usize {
    data_buffer("aclGetDataBufferSizeV2", dataBuffer).1
}

/// A null buffer reads as an empty one.
#[inline(always)]
fn data_buffer(function: &'static str, buffer: *const aclDataBuffer) -> (usize, usize) {
    let contents = Layer::Host.create(function, |call| match buffer.addr() {
        0 => Ok((0, 0)),
        handle => call.descriptors.data_buffers.get("dataBuffer", handle).copied(),
    });
    contents.unwrap_or_default()
}
