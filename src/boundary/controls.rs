//! What a program reads and changes through `aclsim/aclsim.h`.

use std::ffi::{CStr, CString, c_char};
use std::sync::MutexGuard;
use std::sync::atomic::Ordering::Relaxed;

use super::Call;
use crate::base::{Soc, lock};
use crate::sanitizer::Reporter;
use aclsim_protocol::fault::Fault;

impl Call {
    pub fn choose_soc(&mut self, soc: Soc) {
        lock(&self.simulator.options).soc = Some(soc);
        self.config.soc = soc;
    }

    pub fn choose_device_memory(&mut self, bytes: Option<u64>) {
        lock(&self.simulator.options).device_memory = bytes;
        self.config.device_memory = bytes;
    }

    pub fn inject(&self, faults: Vec<Fault>) {
        self.simulator.needs_attention.store(true, Relaxed);
        self.simulator.faults().add(faults);
    }

    pub fn clear_faults(&self) {
        self.simulator.faults().clear();
    }

    pub fn reporter(&self) -> MutexGuard<'static, Reporter> {
        lock(&self.simulator.reporter)
    }

    /// A C string that stays valid until the findings are cleared.
    pub fn lend(&self, text: &str) -> *const c_char {
        let text = CString::new(text.replace('\0', " ")).unwrap_or_default();
        let strings = &mut lock(&self.simulator.options).lent_strings;
        strings.insert(text.clone());
        strings.get(&text).map_or(std::ptr::null(), |kept| CStr::as_ptr(kept))
    }

    pub fn clear_findings(&self) {
        self.reporter().clear();
        lock(&self.simulator.options).lent_strings.clear();
    }
}
