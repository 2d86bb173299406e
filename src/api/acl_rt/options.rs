//! Options of the process, a device, a context and a stream.

use std::time::Duration;

use strum::VariantArray;

use crate::base::status::*;
use crate::base::{Error, Result};
use crate::boundary::{self, Layer, Out, c_types::*};

#[repr(C)]
#[derive(Clone, Copy, PartialEq, VariantArray)]
pub enum FloatOverflowMode {
    ACL_RT_OVERFLOW_MODE_SATURATION = 0,
    ACL_RT_OVERFLOW_MODE_INFNAN = 1,
    ACL_RT_OVERFLOW_MODE_UNDEF = 2,
}
c_enum!(aclrtFloatOverflowMode, FloatOverflowMode);

#[repr(C)]
#[derive(Clone, Copy, PartialEq, VariantArray)]
pub enum SysParamOpt {
    ACL_OPT_DETERMINISTIC = 0,
    ACL_OPT_ENABLE_DEBUG_KERNEL = 1,
    ACL_OPT_STRONG_CONSISTENCY = 2,
    ACL_OPT_ENABLE_KERNEL_EARLY_START = 3,
}
c_enum!(aclSysParamOpt, SysParamOpt);

const LONGEST_LIMIT_IN_MILLISECONDS: u32 = 1_000_000;

/// Chooses what the streams that the current device gets from now on do with a result that is not finite.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtSetDeviceSatMode(mode: aclrtFloatOverflowMode) -> aclError {
    boundary::call("aclrtSetDeviceSatMode", |call| match mode.known() {
        Some(FloatOverflowMode::ACL_RT_OVERFLOW_MODE_SATURATION) => call.set_saturation(true),
        Some(FloatOverflowMode::ACL_RT_OVERFLOW_MODE_INFNAN) => call.set_saturation(false),
        _ => Err(Error::new(ACL_ERROR_RT_PARAM_INVALID, format!("mode is {}; it must be 0 or 1", mode.code()))),
    })
}

/// The mode that was last chosen, on any device.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtGetDeviceSatMode(mode: *mut aclrtFloatOverflowMode) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("mode", mode) };
    Layer::Host.produce("aclrtGetDeviceSatMode", out, |call| Ok(aclrtFloatOverflowMode((!call.saturates()).into())))
}

fn check_value(option: SysParamOpt, value: i64) -> Result<()> {
    let most = if option == SysParamOpt::ACL_OPT_DETERMINISTIC { 3 } else { 1 };
    if (0..=most).contains(&value) {
        return Ok(());
    }
    Err(Error::new(ACL_ERROR_RT_PARAM_INVALID, format!("value is {value}; for this opt it must be from 0 to {most}")))
}

fn context_option(opt: aclSysParamOpt) -> Result<SysParamOpt> {
    let known = opt.known().filter(|&known| known != SysParamOpt::ACL_OPT_ENABLE_KERNEL_EARLY_START);
    known.ok_or_else(|| Error::new(ACL_ERROR_INVALID_PARAM, format!("opt is {}; it must be from 0 to 2", opt.code())))
}

/// Stores an option of the process. Results are always deterministic here.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtSetSysParamOpt(opt: aclSysParamOpt, value: i64) -> aclError {
    Layer::Host.call("aclrtSetSysParamOpt", |call| {
        check_value(opt.require("opt", ACL_ERROR_INVALID_PARAM)?, value)?;
        call.options.system.insert(opt.code(), value);
        Ok(())
    })
}

/// An option that was never set is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtGetSysParamOpt(opt: aclSysParamOpt, value: *mut i64) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("value", value) };
    Layer::Host.produce("aclrtGetSysParamOpt", out, |call| {
        opt.require("opt", ACL_ERROR_INVALID_PARAM)?;
        Ok(call.options.system.get(&opt.code()).copied().unwrap_or(0))
    })
}

/// Stores an option of the current context.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtCtxSetSysParamOpt(opt: aclSysParamOpt, value: i64) -> aclError {
    boundary::call("aclrtCtxSetSysParamOpt", |call| {
        check_value(context_option(opt)?, value)?;
        call.context_options()?.insert(opt.code(), value);
        Ok(())
    })
}

/// An option that was never set gives `ACL_ERROR_RT_SYSPARAMOPT_NOT_SET`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtCtxGetSysParamOpt(opt: aclSysParamOpt, value: *mut i64) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("value", value) };
    boundary::produce("aclrtCtxGetSysParamOpt", out, |call| {
        context_option(opt)?;
        call.context_options()?.get(&opt.code()).copied().ok_or_else(|| {
            let message = format!("opt is {}; it must have been set with aclrtCtxSetSysParamOpt", opt.code());
            Error::new(ACL_ERROR_RT_SYSPARAMOPT_NOT_SET, message)
        })
    })
}

/// Stores the longest time for an operator, in seconds.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtSetOpExecuteTimeOut(timeout: u32) -> aclError {
    boundary::call("aclrtSetOpExecuteTimeOut", |call| {
        call.options.execution_limit = Some(Duration::from_secs(timeout.into()));
        Ok(())
    })
}

/// The same in milliseconds, up to 1,000 seconds.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtSetOpExecuteTimeOutWithMs(timeout: u32) -> aclError {
    boundary::call("aclrtSetOpExecuteTimeOutWithMs", |call| {
        call.options.execution_limit = Some(Duration::from_millis(timeout.min(LONGEST_LIMIT_IN_MILLISECONDS).into()));
        Ok(())
    })
}

/// The same in microseconds. A card rounds it to its timer's steps; here it is taken as it is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtSetOpExecuteTimeOutV2(timeout: u64, actualTimeout: *mut u64) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("actualTimeout", actualTimeout) };
    boundary::produce("aclrtSetOpExecuteTimeOutV2", out, |call| {
        call.current_context()?;
        call.options.execution_limit = Some(Duration::from_micros(timeout));
        Ok(timeout)
    })
}

/// The stored time in milliseconds, rounded up; `UINT32_MAX` if there is none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtGetOpExecuteTimeout(timeoutMs: *mut u32) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("timeoutMs", timeoutMs) };
    boundary::produce("aclrtGetOpExecuteTimeout", out, |call| {
        let milliseconds = call.options.execution_limit.map(|limit| limit.as_micros().div_ceil(1000));
        Ok(milliseconds.and_then(|it| it.try_into().ok()).unwrap_or(u32::MAX))
    })
}

/// Stores the longest time for a stream's wait for an event, in seconds.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtSetOpWaitTimeout(timeout: u32) -> aclError {
    boundary::call("aclrtSetOpWaitTimeout", |call| {
        call.options.event_wait_limit = Some(Duration::from_secs(timeout.into()));
        Ok(())
    })
}

/// Sets whether the stream notes overflows, which `aclrtGetOverflowStatus` reads.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtSetStreamOverflowSwitch(stream: aclrtStream, flag: u32) -> aclError {
    boundary::call("aclrtSetStreamOverflowSwitch", |call| match flag {
        0 | 1 => call.set_overflow_detection(stream.addr(), flag == 1),
        _ => Err(Error::new(ACL_ERROR_INVALID_PARAM, format!("flag is {flag}; it must be 0 or 1"))),
    })
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtGetStreamOverflowSwitch(stream: aclrtStream, flag: *mut u32) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("flag", flag) };
    boundary::produce("aclrtGetStreamOverflowSwitch", out, |call| call.detects_overflow(stream.addr()).map(u32::from))
}
