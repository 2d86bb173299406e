//! What a device has and can do. The answers are the chip's, and change nothing in the simulation.

use std::ffi::c_char;

use strum::VariantArray;

use super::as_invalid_parameter;
use crate::base::status::*;
use crate::base::{Error, Result, Soc};
use crate::boundary::{self, Call, Out, Text, c_types::*};

pub const ACL_DEV_FEATURE_NOT_SUPPORT: i32 = 0;
pub const ACL_DEV_FEATURE_SUPPORT: i32 = 1;

/// The attributes that the simulator has an answer for.
#[repr(C)]
#[derive(Clone, Copy, VariantArray)]
pub enum DevAttr {
    ACL_DEV_ATTR_AICPU_CORE_NUM = 1,
    ACL_DEV_ATTR_AICORE_CORE_NUM = 101,
    ACL_DEV_ATTR_CUBE_CORE_NUM = 102,
    ACL_DEV_ATTR_VECTOR_CORE_NUM = 201,
    ACL_DEV_ATTR_TOTAL_GLOBAL_MEM_SIZE = 301,
    ACL_DEV_ATTR_L2_CACHE_SIZE = 302,
    ACL_DEV_ATTR_IS_VIRTUAL = 501,
    ACL_DEV_ATTR_NPU_ARCH = 601,
}
c_enum!(aclrtDevAttr, DevAttr);

#[repr(C)]
#[derive(Clone, Copy, VariantArray)]
pub enum DevFeatureType {
    ACL_FEATURE_TSCPU_TASK_UPDATE_SUPPORT_AIC_AIV = 1,
    ACL_FEATURE_SYSTEM_MEMQ_EVENT_CROSS_DEV = 21,
}
c_enum!(aclrtDevFeatureType, DevFeatureType);

#[repr(C)]
#[derive(Clone, Copy, VariantArray)]
pub enum DevResLimitType {
    ACL_RT_DEV_RES_CUBE_CORE = 0,
    ACL_RT_DEV_RES_VECTOR_CORE = 1,
}
c_enum!(aclrtDevResLimitType, DevResLimitType);

#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtGetDeviceInfo(deviceId: u32, attr: aclrtDevAttr, value: *mut i64) -> aclError {
    use DevAttr::*;
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("value", value) };
    boundary::produce("aclrtGetDeviceInfo", out, |call| {
        let device = call.device_id("deviceId", deviceId.cast_signed());
        device.map_err(as_invalid_parameter)?;
        let chip = call.soc();
        Ok(match attr.require("attr", ACL_ERROR_RT_PARAM_INVALID)? {
            ACL_DEV_ATTR_AICPU_CORE_NUM => chip.cpu_cores.into(),
            ACL_DEV_ATTR_AICORE_CORE_NUM | ACL_DEV_ATTR_CUBE_CORE_NUM => chip.cube_cores.into(),
            ACL_DEV_ATTR_VECTOR_CORE_NUM => chip.vector_cores.into(),
            ACL_DEV_ATTR_TOTAL_GLOBAL_MEM_SIZE => call.capacity().try_into().unwrap_or(i64::MAX),
            ACL_DEV_ATTR_L2_CACHE_SIZE => chip.cache_bytes.cast_signed(),
            // A simulated device is a whole chip, not a share of one.
            ACL_DEV_ATTR_IS_VIRTUAL => 0,
            ACL_DEV_ATTR_NPU_ARCH => call.soc().family().architecture.into(),
        })
    })
}

/// Gives `ACL_DEV_FEATURE_SUPPORT` or `ACL_DEV_FEATURE_NOT_SUPPORT`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtGetDeviceCapability(
    deviceId: i32,
    devFeatureType: aclrtDevFeatureType,
    value: *mut i32,
) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("value", value) };
    boundary::produce("aclrtGetDeviceCapability", out, |call| {
        let feature = devFeatureType.require("devFeatureType", ACL_ERROR_RT_PARAM_INVALID)?;
        call.device_id("deviceId", deviceId)?;
        let is_supported = match feature {
            DevFeatureType::ACL_FEATURE_TSCPU_TASK_UPDATE_SUPPORT_AIC_AIV => {
                call.current_context()?;
                call.soc().family().has_task_updates
            }
            // That is up to the driver, and there is none.
            DevFeatureType::ACL_FEATURE_SYSTEM_MEMQ_EVENT_CROSS_DEV => false,
        };
        Ok(if is_supported { ACL_DEV_FEATURE_SUPPORT } else { ACL_DEV_FEATURE_NOT_SUPPORT })
    })
}

/// 1 if kernels built for the named SoC run on this one, else 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtCheckArchCompatibility(socVersion: *const c_char, canCompatible: *mut i32) -> aclError {
    // SAFETY: by the C contract one is null or a string, and the other null or writable.
    let (name, out) = unsafe { (Text::new("socVersion", socVersion), Out::new("canCompatible", canCompatible)) };
    boundary::produce("aclrtCheckArchCompatibility", out.inner(), |call| {
        let name = name.read(call).map_err(as_invalid_parameter)?;
        // Unlike ACLSIM_SOC, this takes only a SoC's exact name.
        let soc = Soc::named(&name.to_string_lossy()).ok().filter(|soc| soc.name == name).ok_or_else(|| {
            let message =
                format!("socVersion is {name:?}; it must be the name of a SoC, such as {:?}", call.soc().name);
            Error::new(ACL_ERROR_RT_PARAM_INVALID, message)
        })?;
        Ok((soc.generation() == call.soc().generation()).into())
    })
}

/// No limit can be set, so a program may use all the cores.
fn cores(call: &Call, kind: aclrtDevResLimitType) -> Result<u32> {
    let chip = call.soc();
    Ok(match kind.require("type", ACL_ERROR_RT_PARAM_INVALID)? {
        DevResLimitType::ACL_RT_DEV_RES_CUBE_CORE => chip.cube_cores,
        DevResLimitType::ACL_RT_DEV_RES_VECTOR_CORE => chip.vector_cores,
    })
}

/// The cores that this thread's operators may use.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtGetResInCurrentThread(r#type: aclrtDevResLimitType, value: *mut u32) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("value", value) };
    boundary::produce("aclrtGetResInCurrentThread", out, |call| {
        let cores = cores(call, r#type)?;
        call.current_context().map(|_| cores)
    })
}
