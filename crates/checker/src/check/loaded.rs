//! The library under test, loaded into this process.

use std::error::Error;
use std::ffi::{CStr, c_char, c_void};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use libloading::os::unix::{Library, RTLD_GLOBAL, RTLD_LAZY};

use super::foreign::{self, Word};

pub struct Loaded {
    /// Never unloaded: a library may have threads of its own.
    libraries: &'static [Library],
}

pub fn address<T>(pointer: *const T) -> usize {
    pointer.expose_provenance()
}

pub fn place<T>(value: &mut T) -> usize {
    std::ptr::from_mut(value).expose_provenance()
}

/// # Safety
/// `address` must be null or that of a string.
unsafe fn text_at(address: usize) -> Option<String> {
    let text: *const c_char = std::ptr::with_exposed_provenance(address);
    // SAFETY: by this function's contract.
    (address != 0).then(|| unsafe { CStr::from_ptr(text) }.to_string_lossy().trim().to_owned())
}

impl Loaded {
    pub fn open(files: &[PathBuf]) -> Result<Loaded> {
        let load = |file: &PathBuf| {
            // SAFETY: the user asked for this library's code to run, and this process is there to take the risk.
            let library = unsafe { Library::open(Some(file), RTLD_LAZY | RTLD_GLOBAL) };
            library.map_err(|error| anyhow!("{}", error.source().unwrap_or(&error)))
        };
        Ok(Loaded { libraries: files.iter().map(load).collect::<Result<Vec<_>>>()?.leak() })
    }

    fn function(&self, name: &str) -> Option<*const c_void> {
        // SAFETY: a symbol's address is all that is read.
        let find = |library: &Library| unsafe { library.get::<*const c_void>(name.as_bytes()) }.ok();
        self.libraries.iter().find_map(find).map(|found| *found)
    }

    pub fn has(&self, name: &str) -> bool {
        self.function(name).is_some()
    }

    pub fn call_with(&self, name: &str, arguments: &[Word]) -> Result<usize> {
        let function = self.function(name).with_context(|| format!("the library has no {name}"))?;
        // SAFETY: the worker passes what the vendor's prototype or the operator's signature declares, and pointers
        // that outlive the call.
        unsafe { foreign::call(function, arguments) }
    }

    pub fn call(&self, name: &str, arguments: &[usize]) -> Result<usize> {
        self.call_with(name, &arguments.iter().copied().map(Word::Integer).collect::<Vec<_>>())
    }

    pub fn succeed(&self, name: &str, arguments: &[usize]) -> Result<()> {
        let status = self.call(name, arguments)? as i32;
        ensure!(status == 0, "{name} returned {status}{}", self.message());
        Ok(())
    }

    pub fn create(&self, name: &str, arguments: &[usize]) -> Result<usize> {
        let handle = self.call(name, arguments)?;
        ensure!(handle != 0, "{name} returned null{}", self.message());
        Ok(handle)
    }

    pub fn soc(&self) -> Option<String> {
        // SAFETY: the function returns null or a string.
        unsafe { text_at(self.call("aclrtGetSocName", &[]).ok()?) }
    }

    /// The last error's, in brackets after a space.
    pub fn message(&self) -> String {
        // SAFETY: the function returns null or a string.
        let message = self.call("aclGetRecentErrMsg", &[]).ok().and_then(|text| unsafe { text_at(text) });
        message.filter(|message| !message.is_empty()).map_or_else(String::new, |message| {
            // The call site that aclsim adds is in the checker, which tells the user nothing.
            let words: Vec<&str> = message.split(" (called at ").take(1).flat_map(str::split_whitespace).collect();
            format!(" ({})", words.join(" "))
        })
    }

    pub fn view_shape(&self, tensor: usize) -> Result<Vec<i64>> {
        let (mut dims, mut rank) = (std::ptr::null::<i64>(), 0_usize);
        self.succeed("aclGetViewShape", &[tensor, place(&mut dims), place(&mut rank)])?;
        // SAFETY: the array has `rank` items. It is leaked, since only the library's own C++ could delete it.
        Ok((0..rank).map(|axis| unsafe { dims.add(axis).read() }).collect())
    }

    /// The kind and the message of each finding of aclsim.
    pub fn findings(&self) -> Result<Vec<(String, String)>> {
        let finding = |number| {
            // Room for an `aclsimFinding`, which starts with its kind, its severity and its message.
            let mut fields = [0_usize; 32];
            self.succeed("aclsimGetFinding", &[number, place(&mut fields)])?;
            // SAFETY: both are strings until the findings are cleared.
            let [kind, message] = [fields[0], fields[2]].map(|text| unsafe { text_at(text) }.unwrap_or_default());
            Ok((kind, message))
        };
        (0..self.call("aclsimGetFindingCount", &[])?).map(finding).collect()
    }
}
