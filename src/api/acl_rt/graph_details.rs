//! What a program can note on a graph, and ask about it.

use std::ffi::{OsStr, c_char, c_void};
use std::io::Write;
use std::os::unix::ffi::OsStrExt;

use super::callback::{aclrtCallback, bind};
use crate::base::Error;
use crate::base::status::*;
use crate::boundary::{self, Out, Text, c_types::*};

pub const ACL_MDLRI_DEBUG_JSON_PRINT_SUMMARY: u32 = 0x00;
pub const ACL_MDLRI_DEBUG_JSON_PRINT_VERBOSE: u32 = 0x01;

/// Graphs are numbered from 0 as they are made.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclmdlRIGetId(modelRI: aclmdlRI, modelRIId: *mut u32) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("modelRIId", modelRIId) };
    boundary::produce("aclmdlRIGetId", out, |call| call.graph_id(modelRI.addr()))
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclmdlRISetName(modelRI: aclmdlRI, name: *const c_char) -> aclError {
    // SAFETY: by the C contract it is null or a string.
    let name = unsafe { Text::new("name", name) };
    boundary::call("aclmdlRISetName", |call| {
        let name = name.read(call)?;
        call.name_graph(modelRI.addr(), name)
    })
}

/// It is empty until one is set.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclmdlRIGetName(modelRI: aclmdlRI, maxLen: u32, name: *mut c_char) -> aclError {
    // SAFETY: by the C contract it is null or has `maxLen` writable bytes.
    let out = unsafe { Out::new("name", name.cast::<u8>()) };
    boundary::call("aclmdlRIGetName", |call| {
        let name = call.graph_name(modelRI.addr())?.into_bytes_with_nul();
        if name.len() > maxLen as usize {
            let status = if maxLen == 0 { ACL_ERROR_RT_PARAM_INVALID } else { ACL_ERROR_RT_INTERNAL_ERROR };
            return Err(Error::new(status, format!("maxLen is {maxLen}; the name needs {} bytes", name.len())));
        }
        out.write_all(call, name.len(), |_| Ok(name))
    })
}

/// `aclmdlRIDestroy` calls the function.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclmdlRIDestroyRegisterCallback(
    modelRI: aclmdlRI,
    func: aclrtCallback,
    userData: *mut c_void,
) -> aclError {
    // SAFETY: by the C contract the function takes `userData`, on any thread.
    let function = unsafe { bind(func, userData) };
    boundary::call("aclmdlRIDestroyRegisterCallback", |call| {
        call.set_on_destruction(modelRI.addr(), func.map_or(0, |func| func as usize), Some(function?))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn aclmdlRIDestroyUnregisterCallback(modelRI: aclmdlRI, func: aclrtCallback) -> aclError {
    boundary::call("aclmdlRIDestroyUnregisterCallback", |call| {
        call.set_on_destruction(modelRI.addr(), func.map_or(0, |func| func as usize), None)
    })
}

/// Lists the graph's tasks on standard error, where the card writes them to its log.
#[unsafe(no_mangle)]
pub extern "C" fn aclmdlRIDebugPrint(modelRI: aclmdlRI) -> aclError {
    boundary::call("aclmdlRIDebugPrint", |call| {
        call.check_has_capture()?;
        let tasks = call.outline_graph(modelRI.addr(), true)?;
        let mut text = format!("aclsim: graph {}:\n", call.graph_id(modelRI.addr())?);
        text.extend(tasks.iter().map(|task| format!("    {} {}\n", task["name"], task["args"])));
        std::io::stderr()
            .write_all(text.as_bytes())
            .map_err(|error| Error::new(ACL_ERROR_RT_FILE_WRITE, format!("standard error cannot be written: {error}")))
    })
}

/// Writes the graph's tasks in the JSON trace format; with `ACL_MDLRI_DEBUG_JSON_PRINT_VERBOSE`, their addresses too.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclmdlRIDebugJsonPrint(modelRI: aclmdlRI, path: *const c_char, flags: u32) -> aclError {
    // SAFETY: by the C contract it is null or a string.
    let path = unsafe { Text::new("path", path) };
    boundary::call("aclmdlRIDebugJsonPrint", |call| {
        let path = OsStr::from_bytes(path.read(call)?.to_bytes());
        call.check_has_capture()?;
        let tasks = call.outline_graph(modelRI.addr(), flags & ACL_MDLRI_DEBUG_JSON_PRINT_VERBOSE != 0)?;
        std::fs::write(path, format!("{:#}\n", serde_json::Value::from(tasks))).map_err(|error| {
            Error::new(ACL_ERROR_RT_PARAM_INVALID, format!("path is {path:?}; it must be a writable file: {error}"))
        })
    })
}
