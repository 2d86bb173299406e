//! The one simulator of the process.

use std::collections::BTreeSet;
use std::ffi::CString;
use std::sync::atomic::{AtomicBool, AtomicU8, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use once_cell::sync::OnceCell;

use super::environment::Environment;
use super::faults::Faults;
use super::machine::machine;
use super::symbols;
use crate::base::status::ACL_ERROR_INVALID_PARAM;
use crate::base::{Error, Result, Soc, lock};
use crate::runtime::Runtime;
use crate::sanitizer::{Host, Reporter, Sanitizer, print};
use aclsim_protocol::settings::{BadSetting, Settings};

/// How long to wait for a lock at exit, a crash or a fork: a signal handler may have interrupted its holder.
pub(super) const PATIENCE: Duration = Duration::from_secs(1);

pub(super) const HOST: Host = Host { describe: symbols::describe, trace_back: symbols::trace_back, stop };

/// Never dropped, since destructors of the program may call in at any point of its exit.
pub(super) static SIMULATOR: OnceCell<Simulator> = OnceCell::new();

/// What a forked child has to know about its copy of the simulator; 0 in any other process.
pub(super) static INHERITANCE: AtomicU8 = AtomicU8::new(0);
pub(super) const PARENTS_FINDINGS: u8 = 1;
pub(super) const PARENTS_DEVICE: u8 = 2;
/// A thread that is gone may hold any of the locks.
pub(super) const HELD_LOCKS: u8 = 4;

pub struct Simulator {
    pub runtime: Runtime,
    pub reporter: Arc<Mutex<Reporter>>,
    pub is_tracing: bool,
    pub keeps_stacks: bool,
    pub has_files: bool,
    calls: AtomicU64,
    pub(super) environment: Environment,
    /// Set once there is a bad setting or a fault, so that other runs pay for neither.
    pub(super) needs_attention: AtomicBool,
    pub(super) faults: Mutex<Faults>,
    pub(super) options: Mutex<Options>,
}

#[derive(Default)]
pub(super) struct Options {
    unwritable_files: Vec<BadSetting>,
    pub bad_variables: Vec<BadSetting>,
    /// What the program chose through the library's own API, which outranks the environment.
    pub soc: Option<Soc>,
    pub device_memory: Option<u64>,
    /// The strings that the program has been given pointers to.
    pub lent_strings: BTreeSet<CString>,
}

impl Simulator {
    /// `None` before the first call, and before a forked child's first.
    pub fn running() -> Option<&'static Simulator> {
        SIMULATOR.get().filter(|_| INHERITANCE.load(Relaxed) & (PARENTS_FINDINGS | HELD_LOCKS) == 0)
    }

    pub(super) fn new() -> Simulator {
        let environment = Environment::find();
        let (settings, bad_variables) = Settings::read(|name| environment.variable(name));
        let destinations = environment.destinations(&settings);
        let has_files = !destinations.is_empty();
        let (reporter, unwritable_files) = Reporter::new(&settings, destinations, HOST);
        let reporter = Arc::new(Mutex::new(reporter));
        let sanitizer = Box::new(Sanitizer::new(reporter.clone(), settings.checks));
        let mut faults = Faults::default();
        faults.add(settings.faults.iter().cloned());
        let problems = || bad_variables.iter().chain(&unwritable_files);
        // A program may ignore statuses, and then this is all that its user sees.
        problems().for_each(|problem| print(&format_args!("aclsim: {problem}")));
        Simulator {
            runtime: Runtime::new(machine(&settings), sanitizer),
            reporter,
            is_tracing: settings.trace.is_some(),
            keeps_stacks: settings.stacks,
            has_files,
            calls: AtomicU64::new(0),
            environment,
            needs_attention: AtomicBool::new(problems().next().is_some() || !settings.faults.is_empty()),
            faults: Mutex::new(faults),
            options: Mutex::new(Options { unwritable_files, bad_variables, ..Options::default() }),
        }
    }

    /// Returns the call's serial number. The runtime's lock must be held.
    pub(super) fn count_call(&self) -> u32 {
        let calls = self.calls.load(Relaxed) + 1;
        self.calls.store(calls, Relaxed);
        (calls as u32).max(1)
    }

    pub(super) fn is_in_first_call(&self) -> bool {
        self.calls.load(Relaxed) == 1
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

/// Aborts, so that a debugger or a core file shows the offending call.
fn stop() -> ! {
    unsafe extern "C" {
        static stdout: *mut libc::FILE;
    }
    // SAFETY: `stdout` is the C library's stream, and restoring a signal's default action is always allowed.
    unsafe {
        libc::fflush(stdout);
        libc::signal(libc::SIGABRT, libc::SIG_DFL);
    }
    std::process::abort()
}
