//! The one simulator of the process, and the environment that configures it.

use std::collections::BTreeSet;
use std::ffi::{CStr, CString, c_char};
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use once_cell::sync::OnceCell;

use super::faults::Faults;
use super::{Call, crash, cxx, exit, symbols};
use crate::base::status::{ACL_ERROR_INVALID_PARAM, ACL_ERROR_RT_FEATURE_NOT_SUPPORT};
use crate::base::{Error, Result, Soc, Tuning};
use crate::protocol::fault::Fault;
use crate::protocol::settings::{BadSetting, Settings};
use crate::runtime::{Config, Runtime};
use crate::sanitizer::{self, Host, Reporter, Sanitizer};

const VISIBLE_DEVICES: &str = "ASCEND_RT_VISIBLE_DEVICES";

/// Never dropped, since destructors of the program may call in at any point of its exit.
static SIMULATOR: OnceCell<Simulator> = OnceCell::new();
static IS_FORKED: AtomicBool = AtomicBool::new(false);

pub struct Simulator {
    pub runtime: Runtime,
    pub reporter: Arc<Mutex<Reporter>>,
    pub is_tracing: bool,
    /// Set once there is a bad setting or a fault, so that other runs pay for neither.
    needs_attention: AtomicBool,
    pub(super) faults: Mutex<Faults>,
    options: Mutex<Options>,
}

#[derive(Default)]
struct Options {
    unwritable_files: Vec<BadSetting>,
    bad_variables: Vec<BadSetting>,
    /// What the program chose through the library's own API, which outranks the environment.
    soc: Option<Soc>,
    device_memory: Option<u64>,
    /// The strings that the program has been given pointers to.
    lent_strings: BTreeSet<CString>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Simulator {
    pub fn get() -> Result<&'static Simulator> {
        if IS_FORKED.load(Relaxed) {
            let message =
                "this process was forked from one that had used the device; only the parent may go on using it";
            return Err(Error::new(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, message));
        }
        Ok(SIMULATOR.get_or_init(Simulator::start))
    }

    /// `None` before the first call, and in a forked child, whose copy of the state is not its own.
    pub fn running() -> Option<&'static Simulator> {
        SIMULATOR.get().filter(|_| !IS_FORKED.load(Relaxed))
    }

    fn start() -> Simulator {
        extern "C" fn mark_forked() {
            IS_FORKED.store(true, Relaxed);
        }
        // SAFETY: the handler only stores to an atomic, and the library is never unloaded.
        unsafe { libc::pthread_atfork(None, None, Some(mark_forked)) };
        cxx::find_demangler();

        let (settings, bad_variables) = Settings::read(|name| std::env::var_os(name));
        let (reporter, unwritable_files) =
            Reporter::new(&settings, Host { describe: symbols::describe, blame: symbols::blame, stop: exit::stop });
        crash::install_handlers(settings.report.is_some() || settings.junit.is_some() || settings.trace.is_some());
        let reporter = Arc::new(Mutex::new(reporter));
        let sanitizer = Box::new(Sanitizer::new(reporter.clone(), settings.checks));
        let mut faults = Faults::default();
        faults.add(settings.faults.iter().cloned());
        let problems = || bad_variables.iter().chain(&unwritable_files);
        // A program may ignore statuses, and then this is all that its user sees.
        problems().for_each(|problem| drop(writeln!(std::io::stderr(), "aclsim: {problem}")));
        Simulator {
            runtime: Runtime::new(machine(&settings), sanitizer),
            reporter,
            is_tracing: settings.trace.is_some(),
            needs_attention: AtomicBool::new(problems().next().is_some() || !settings.faults.is_empty()),
            faults: Mutex::new(faults),
            options: Mutex::new(Options { unwritable_files, bad_variables, ..Options::default() }),
        }
    }

    pub(super) fn needs_attention(&self) -> bool {
        self.needs_attention.load(Relaxed)
    }

    pub(super) fn faults(&self) -> MutexGuard<'_, Faults> {
        lock(&self.faults)
    }

    pub(super) fn check_settings(&self) -> Result<()> {
        let options = lock(&self.options);
        let problem = options.bad_variables.first().or(options.unwritable_files.first());
        problem.map_or(Ok(()), |problem| Err(Error::new(ACL_ERROR_INVALID_PARAM, problem.to_string())))
    }
}

fn machine(settings: &Settings) -> Config {
    let cores = || std::thread::available_parallelism().map_or(1, usize::from);
    let visible = std::env::var_os(VISIBLE_DEVICES).map(|list| list.to_string_lossy().into_owned());
    Config {
        soc: settings.soc,
        tuning: Tuning { threads: settings.threads.unwrap_or_else(cores), isa: settings.isa },
        devices: visible.map_or(Ok(settings.devices), |list| count_visible(&list, settings.devices)),
        device_memory: settings.device_memory,
        checks: settings.checks,
        timed: settings.trace.is_some(),
    }
}

/// Like the vendor, stops at the first entry that is no device. The devices are alike, so only their number matters.
fn count_visible(list: &str, installed: usize) -> Result<usize, String> {
    let device = |entry: &str| entry.parse().ok().filter(|&id| id < installed && !entry.starts_with('+'));
    let ids: Vec<usize> = list.split(',').map_while(device).collect();
    if ids.is_empty() || !ids.is_sorted_by(|a, b| a < b) {
        let last = installed - 1;
        return Err(format!("{VISIBLE_DEVICES} is {list:?}; it must list devices from 0 to {last} in rising order"));
    }
    Ok(ids.len())
}

impl Call {
    /// For `aclInit`: a process can change its simulated machine between one finalisation and the next start.
    pub fn reload_environment(&mut self) -> Result<()> {
        let simulator = self.simulator;
        let (settings, bad_variables) = Settings::read(|name| std::env::var_os(name));
        let mut options = lock(&simulator.options);
        simulator.needs_attention.fetch_or(!bad_variables.is_empty(), Relaxed);
        options.bad_variables = bad_variables;
        let Config { soc, tuning, devices, device_memory, .. } = machine(&settings);
        if !self.has_contexts() {
            self.config.devices = devices;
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
        sanitizer::lock(&self.simulator.reporter)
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

#[cfg(test)]
mod tests {
    use super::count_visible;

    #[test]
    fn visible_devices_follow_the_vendors_rules() {
        for (list, count) in [("1", 1), ("0,2,3", 3), ("1,x,2", 1), ("0,4,2", 1), ("2,", 1)] {
            assert_eq!(count_visible(list, 4), Ok(count), "{list}");
        }
        for list in ["", "4", "x", "2,1", "1,1", "-1"] {
            assert!(count_visible(list, 4).is_err(), "{list}");
        }
    }
}
