//! The one simulator of the process: its start, and the settings that each `aclInit` renews.

use std::collections::BTreeSet;
use std::ffi::CString;
use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};

use once_cell::sync::OnceCell;

use super::faults::Faults;
use super::machine::machine;
use super::{Call, crash, cxx, exit, symbols};
use crate::base::status::{ACL_ERROR_INVALID_PARAM, ACL_ERROR_RT_FEATURE_NOT_SUPPORT};
use crate::base::{Error, Result, Soc, lock};
use crate::runtime::{Config, Runtime};
use crate::sanitizer::{Host, Reporter, Sanitizer};
use aclsim_protocol::settings::{BadSetting, Settings};

/// Never dropped, since destructors of the program may call in at any point of its exit.
static SIMULATOR: OnceCell<Simulator> = OnceCell::new();
static IS_FORKED: AtomicBool = AtomicBool::new(false);

pub struct Simulator {
    pub runtime: Runtime,
    pub reporter: Arc<Mutex<Reporter>>,
    pub is_tracing: bool,
    /// Set once there is a bad setting or a fault, so that other runs pay for neither.
    pub(super) needs_attention: AtomicBool,
    pub(super) faults: Mutex<Faults>,
    pub(super) options: Mutex<Options>,
}

#[derive(Default)]
pub(super) struct Options {
    unwritable_files: Vec<BadSetting>,
    bad_variables: Vec<BadSetting>,
    /// What the program chose through the library's own API, which outranks the environment.
    pub soc: Option<Soc>,
    pub device_memory: Option<u64>,
    /// The strings that the program has been given pointers to.
    pub lent_strings: BTreeSet<CString>,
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
}
