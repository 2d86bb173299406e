//! Start and end.

use std::ffi::{OsStr, c_char};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use serde_json::Value;

use crate::base::status::*;
use crate::base::{Error, Result};
use crate::boundary::{self, Out, Text, c_types::*, last_error};
use aclsim_protocol::input;
use aclsim_protocol::text::excerpt;

const LARGEST_CONFIG_MEBIBYTES: u64 = 10;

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
        let default_device = option(&config, "/defaultDevice/default_device", i32::MAX, ACL_ERROR_FAILURE)?;
        let is_process_wide = option(&config, "/err_msg_mode", 1, ACL_ERROR_INVALID_PARAM)? == Some(1);
        call.init(text, default_device)?;
        last_error::share_between_threads(is_process_wide);
        Ok(())
    })
}

fn read_config(path: &Path) -> Result<(Vec<u8>, Value)> {
    let refuse = |status, why: &dyn std::fmt::Display| {
        let allowed = format!("a readable JSON file in UTF-8 of at most {LARGEST_CONFIG_MEBIBYTES} MiB");
        Error::new(status, format!("configPath is {}; it must be {allowed}: {why}", excerpt(path)))
    };
    let read = if path == "" { Ok(Vec::new()) } else { input::read(path, LARGEST_CONFIG_MEBIBYTES) };
    let text = read.map_err(|error| match error.kind() {
        std::io::ErrorKind::FileTooLarge => refuse(ACL_ERROR_PARSE_FILE, &error),
        _ => refuse(ACL_ERROR_INVALID_FILE, &error),
    })?;
    // The options that apply are ASCII, and the paths in the others may be in any encoding.
    let config = match String::from_utf8_lossy(&text).trim_start_matches('\u{feff}') {
        "" => Value::Null,
        json => serde_json::from_str(json).map_err(|error| refuse(ACL_ERROR_PARSE_FILE, &error))?,
    };
    Ok((text, config))
}

/// The vendor's options are numbers written as strings.
fn option(config: &Value, pointer: &str, most: i32, status: Status) -> Result<Option<i32>> {
    let parse = |value: &Value| {
        let is_allowed = |number: &i32| (0..=most).contains(number) && value.as_str() == Some(&number.to_string());
        value.as_str().and_then(|text| text.parse().ok()).filter(is_allowed).ok_or_else(|| {
            let allowed = format!("a string with a number from 0 to {most}");
            let value = value.as_str().map_or_else(|| format!("the value {}", excerpt(value.to_string())), excerpt);
            Error::new(status, format!("{pointer} in configPath is {value}; it must be {allowed}"))
        })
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
        let out = out.check_optional(call)?;
        let left = call.finalize_reference();
        // The card writes the count on failure too, and a loop may be waiting for 0.
        out.write(*left.as_ref().unwrap_or(&0));
        left.map(drop)
    })
}
