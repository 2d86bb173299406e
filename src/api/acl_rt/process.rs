//! Start, end, version and error reporting.

use std::ffi::{OsStr, c_char};
use std::io::Read;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use serde_json::Value;
use strum::VariantArray;

use crate::base::status::*;
use crate::base::{Error, Result};
use crate::boundary::{self, Out, Text, c_types::*, last_error};

pub const ACL_MAJOR_VERSION: i32 = 1;
pub const ACL_MINOR_VERSION: i32 = 17;
pub const ACL_PATCH_VERSION: i32 = 0;

const LARGEST_CONFIG: u64 = 10 << 20;

#[repr(C)]
#[derive(Clone, Copy, VariantArray)]
pub enum LastErrLevel {
    ACL_RT_THREAD_LEVEL = 0,
}
c_enum!(aclrtLastErrLevel, LastErrLevel);

/// Reads the `ACLSIM_*` variables and, unless the path is null or empty, a JSON file, of which `defaultDevice` and
/// `err_msg_mode` apply. A second call gives `ACL_ERROR_REPEAT_INITIALIZE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclInit(configPath: *const c_char) -> aclError {
    // SAFETY: by the C contract it is null or a string.
    let path = unsafe { Text::new("configPath", configPath) };
    boundary::call("aclInit", |call| {
        call.check_first_init()?;
        call.reload_environment()?;
        let path = if path.is_null() { c"" } else { path.read(call)? };
        let (text, config) = read_config(Path::new(OsStr::from_bytes(path.to_bytes())))?;
        let default_device = option(&config, "/defaultDevice/default_device", i32::MAX)?;
        let is_process_wide = option(&config, "/err_msg_mode", 1)? == Some(1);
        call.init(text, default_device)?;
        last_error::share_between_threads(is_process_wide);
        Ok(())
    })
}

fn read_config(path: &Path) -> Result<(Vec<u8>, Value)> {
    let mut text = Vec::new();
    let refuse = |status, why: &dyn std::fmt::Display| {
        Error::new(status, format!("configPath is {path:?}; it must be a readable JSON file of at most 10 MiB: {why}"))
    };
    if !path.as_os_str().is_empty() {
        let read = std::fs::File::open(path).and_then(|file| file.take(LARGEST_CONFIG + 1).read_to_end(&mut text));
        if read.map_err(|error| refuse(ACL_ERROR_INVALID_FILE, &error))? as u64 > LARGEST_CONFIG {
            return Err(refuse(ACL_ERROR_PARSE_FILE, &"it is larger"));
        }
    }
    let config = match text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&text) {
        [] => Value::Null,
        json => serde_json::from_slice(json).map_err(|error| refuse(ACL_ERROR_PARSE_FILE, &error))?,
    };
    Ok((text, config))
}

/// The vendor's options are numbers written as strings.
fn option(config: &Value, pointer: &str, most: i32) -> Result<Option<i32>> {
    let parse = |value: &Value| {
        value.as_str().and_then(|text| text.parse().ok()).filter(|number| (0..=most).contains(number)).ok_or_else(
            || {
                let message =
                    format!("{pointer} in configPath is {value}; it must be a string with a number from 0 to {most}");
                Error::new(ACL_ERROR_INVALID_PARAM, message)
            },
        )
    };
    config.pointer(pointer).map(parse).transpose()
}

/// Waits for all work and reclaims the streams, events and device memory that are left. It resets no device.
#[unsafe(no_mangle)]
pub extern "C" fn aclFinalize() -> aclError {
    boundary::call("aclFinalize", |call| call.finalize())
}

/// Undoes one `aclInit`, and finalises at the last. `refCount` may be null.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclFinalizeReference(refCount: *mut u64) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("refCount", refCount) };
    boundary::call("aclFinalizeReference", |call| {
        let slot = (!out.is_null()).then(|| out.check(call)).transpose()?;
        let left = call.finalize_reference()?;
        slot.into_iter().for_each(|slot| slot.write(left));
        Ok(())
    })
}

/// The version of the interface, not of a CANN release.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtGetVersion(
    majorVersion: *mut i32,
    minorVersion: *mut i32,
    patchVersion: *mut i32,
) -> aclError {
    // SAFETY: by the C contract each is null or writable.
    let (major, minor, patch) = unsafe {
        (
            Out::new("majorVersion", majorVersion),
            Out::new("minorVersion", minorVersion),
            Out::new("patchVersion", patchVersion),
        )
    };
    boundary::call("aclrtGetVersion", |call| {
        let (major, minor, patch) = (major.check(call)?, minor.check(call)?, patch.check(call)?);
        major.write(ACL_MAJOR_VERSION);
        minor.write(ACL_MINOR_VERSION);
        patch.write(ACL_PATCH_VERSION);
        Ok(())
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
    boundary::call(function, |_| {
        Err(Error::new(ACL_ERROR_INVALID_PARAM, format!("level is {}; it must be ACL_RT_THREAD_LEVEL", level.code())))
    })
}
