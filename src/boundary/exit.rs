//! The end of the process: leaks, the final report, and stopping at an error.

use std::io::Write;
use std::time::Duration;

use super::simulator::Simulator;
use crate::base::try_lock_within;
use crate::kernels::pool::dismiss_idle_helpers;
use crate::os::tsan;
use aclsim_protocol::settings::{FAULT, JUNIT, REPORT, TRACE};

/// `exit` may be called from a signal handler that interrupted the holder of a lock.
pub(super) const PATIENCE: Duration = Duration::from_secs(1);

/// Unlike `atexit`, this runs after the program's global destructors, which may still release things.
#[used]
#[unsafe(link_section = ".fini_array")]
static AT_EXIT: extern "C" fn() = at_exit;

extern "C" fn at_exit() {
    let _hidden = tsan::hide();
    let _ = std::panic::catch_unwind(finish);
    let _ = std::panic::catch_unwind(dismiss_idle_helpers);
}

fn finish() -> Option<()> {
    // A program that made no call still owes the files that were asked for.
    let wants_files = [REPORT, JUNIT, TRACE].iter().any(|name| std::env::var_os(name).is_some());
    let simulator = if wants_files { Simulator::get().ok()? } else { Simulator::running()? };
    if let Some(mut session) = simulator.runtime.lock_within(PATIENCE) {
        session.conclude_wanted_tasks();
        session.dismiss_idle_workers();
        session.report_leaks_at_exit();
    }
    try_lock_within(&simulator.reporter, PATIENCE)?.finish();
    for (function, nth, seen) in try_lock_within(&simulator.faults, PATIENCE)?.missed() {
        let _ =
            writeln!(std::io::stderr(), "aclsim: call {nth} of {function} was to fail ({FAULT}), but it had {seen}");
    }
    Some(())
}

/// Aborts, so that a debugger or a core file shows the offending call.
pub(super) fn stop() -> ! {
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
