//! `acl/acl_base_rt.h`: element types, half-precision numbers, data buffers and the SoC's name.

use std::ffi::{c_char, c_void};
use std::ptr::{null, null_mut, with_exposed_provenance_mut};

use half::f16;

use crate::boundary::{self, c_types::*};

const HALF_SIGN: u16 = 0x8000;
const HALF_EXPONENT: u16 = 0x7C00;

/// The name of the simulated SoC, such as "Ascend910B1", or null if `ACLSIM_SOC` is unknown.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtGetSocName() -> *const c_char {
    boundary::create("aclrtGetSocName", |call| Ok(call.soc().name.as_ptr())).unwrap_or(null())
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
    let buffer = boundary::create("aclCreateDataBuffer", |call| {
        let site = call.site;
        call.descriptors.data_buffers.insert((data.expose_provenance(), size), site)
    });
    buffer.map_or(null_mut(), from_handle)
}

#[unsafe(no_mangle)]
pub extern "C" fn aclDestroyDataBuffer(dataBuffer: *const aclDataBuffer) -> aclError {
    boundary::call("aclDestroyDataBuffer", |call| {
        let site = call.site;
        call.descriptors.data_buffers.remove("dataBuffer", dataBuffer.addr(), site).map(drop)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn aclUpdateDataBuffer(dataBuffer: *mut aclDataBuffer, data: *mut c_void, size: usize) -> aclError {
    boundary::call("aclUpdateDataBuffer", |call| {
        *call.descriptors.data_buffers.get_mut("dataBuffer", dataBuffer.addr())? = (data.expose_provenance(), size);
        Ok(())
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn aclGetDataBufferAddr(dataBuffer: *const aclDataBuffer) -> *mut c_void {
    with_exposed_provenance_mut(data_buffer("aclGetDataBufferAddr", dataBuffer).0)
}

#[unsafe(no_mangle)]
pub extern "C" fn aclGetDataBufferSizeV2(dataBuffer: *const aclDataBuffer) -> usize {
    data_buffer("aclGetDataBufferSizeV2", dataBuffer).1
}

/// A null buffer reads as an empty one.
#[inline(always)]
fn data_buffer(function: &'static str, buffer: *const aclDataBuffer) -> (usize, usize) {
    let contents = boundary::create(function, |call| match buffer.addr() {
        0 => Ok((0, 0)),
        handle => call.descriptors.data_buffers.get("dataBuffer", handle).copied(),
    });
    contents.unwrap_or_default()
}
