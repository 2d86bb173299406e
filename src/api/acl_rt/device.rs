//! Devices and peer access.

use strum::VariantArray;

use super::must_be_zero;
use crate::base::Error;
use crate::base::status::*;
use crate::boundary::{self, Layer, Out, c_types::*};
use crate::runtime::Timeout;

#[repr(C)]
#[derive(Clone, Copy, VariantArray)]
pub enum RunMode {
    ACL_DEVICE = 0,
    ACL_HOST = 1,
}
c_enum!(aclrtRunMode, RunMode);

/// Adds a reference to the device's default context, which all threads share, and makes it this thread's current one.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtSetDevice(deviceId: i32) -> aclError {
    boundary::call("aclrtSetDevice", |call| call.set_device(deviceId))
}

/// Drops one reference. The last waits for queued work and destroys the default context with all that is in it.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtResetDevice(deviceId: i32) -> aclError {
    boundary::call("aclrtResetDevice", |call| call.reset_device(deviceId, false))
}

/// Drops all references at once.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtResetDeviceForce(deviceId: i32) -> aclError {
    boundary::call("aclrtResetDeviceForce", |call| call.reset_device(deviceId, true))
}

/// The device of this thread's current context.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtGetDevice(deviceId: *mut i32) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("deviceId", deviceId) };
    boundary::produce("aclrtGetDevice", out, |call| Ok(call.current_device().map_err(Error::without_finding)? as i32))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtGetDeviceCount(count: *mut u32) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("count", count) };
    Layer::Host.produce("aclrtGetDeviceCount", out, |call| Ok(call.device_count()? as u32))
}

/// Always `ACL_HOST`: the simulated machine is a host with cards.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtGetRunMode(runMode: *mut aclrtRunMode) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("runMode", runMode) };
    Layer::Host.produce("aclrtGetRunMode", out, |_| Ok(RunMode::ACL_HOST.into()))
}

/// Waits for every stream of the current context, and returns the first fault among them.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtSynchronizeDevice() -> aclError {
    boundary::call("aclrtSynchronizeDevice", |call| call.synchronize_device(Timeout::NONE))
}

/// `timeout` is in milliseconds; -1 means no limit.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtSynchronizeDeviceWithTimeout(timeout: i32) -> aclError {
    boundary::call("aclrtSynchronizeDeviceWithTimeout", |call| {
        call.synchronize_device(Timeout::from_milliseconds(timeout, ACL_ERROR_RT_PARAM_INVALID)?)
    })
}

/// Any two different simulated devices can reach each other.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtDeviceCanAccessPeer(
    canAccessPeer: *mut i32,
    deviceId: i32,
    peerDeviceId: i32,
) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("canAccessPeer", canAccessPeer) }.inner();
    boundary::call("aclrtDeviceCanAccessPeer", |call| {
        if deviceId == peerDeviceId {
            let message = format!("deviceId and peerDeviceId are both {deviceId}; they must differ");
            return Err(Error::new(ACL_ERROR_INVALID_PARAM, message));
        }
        let (peer, device) = (call.device_id("peerDeviceId", peerDeviceId)?, call.device_id("deviceId", deviceId)?);
        let out = out.check(call)?;
        call.note_use_of_peers();
        out.write((device != peer).into());
        Ok(())
    })
}

/// Lets the current device use the peer's memory. `flags` must be 0.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtDeviceEnablePeerAccess(peerDeviceId: i32, flags: u32) -> aclError {
    boundary::call("aclrtDeviceEnablePeerAccess", |call| {
        must_be_zero("flags", flags.into()).map_err(|error| error.with_status(ACL_ERROR_FEATURE_UNSUPPORTED))?;
        call.set_peer_access(peerDeviceId, true)
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn aclrtDeviceDisablePeerAccess(peerDeviceId: i32) -> aclError {
    boundary::call("aclrtDeviceDisablePeerAccess", |call| {
        call.set_peer_access(peerDeviceId, false).or_else(|error| call.excuse_release(0, error))
    })
}

/// 1 if the device has enabled access to the peer, else 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtDevicePeerAccessStatus(deviceId: i32, peerDeviceId: i32, status: *mut i32) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("status", status) };
    boundary::produce("aclrtDevicePeerAccessStatus", out, |call| {
        let (device, peer) = (call.device_id("deviceId", deviceId)?, call.device_id("peerDeviceId", peerDeviceId)?);
        Ok((device != peer && call.has_access(device, peer)).into())
    })
}
