//! What a program reads and changes through `aclsim/aclsim.h`, and the settings that each `aclInit` renews.

use std::ffi::{CStr, CString, c_char};
use std::sync::MutexGuard;
use std::sync::atomic::Ordering::Relaxed;

use super::call::Call;
use super::machine::machine;
use crate::base::{Result, Soc, lock};
use crate::runtime::Config;
use crate::sanitizer::Reporter;
use aclsim_protocol::fault::Fault;
use aclsim_protocol::settings::{SUPPRESSIONS, Settings};

impl Call {
    /// For `aclInit`: a process can change its simulated machine between one finalisation and the next start.
    pub fn reload_environment(&mut self) -> Result<()> {
        let simulator = self.simulator;
        if simulator.is_in_first_call() {
            return simulator.check_settings();
        }
        // The suppressions are read once, and a problem with them lasts as long as they are asked for.
        let variable = |name: &str| simulator.environment.variable(name);
        let (settings, bad_variables) = Settings::read(|name| variable(name).filter(|_| name != SUPPRESSIONS));
        let mut options = lock(&simulator.options);
        simulator.needs_attention.fetch_or(!bad_variables.is_empty(), Relaxed);
        options.bad_variables.retain(|bad| bad.variable == SUPPRESSIONS && variable(SUPPRESSIONS).is_some());
        options.bad_variables.extend(bad_variables);
        let Config { soc, tuning, devices, cards, device_memory, .. } = machine(&settings);
        if !self.has_contexts() {
            self.config.devices = devices;
            self.config.cards = cards;
        }
        self.config.soc = options.soc.unwrap_or(soc);
        self.config.device_memory = options.device_memory.or(device_memory);
        self.config.tuning = tuning;
        drop(options);
        simulator.check_settings()
    }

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
