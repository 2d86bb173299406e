//! The end of the process: leaks and the final report.

use super::simulator::{PATIENCE, SIMULATOR, Simulator};
use super::{fork, startup};
use crate::base::try_lock_within;
use crate::kernels::pool::dismiss_idle_helpers;
use crate::os::tsan;
use crate::sanitizer::print;
use aclsim_protocol::settings::FAULT;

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
    if SIMULATOR.get().is_none() && startup::owes_files() {
        startup::simulator();
    }
    let simulator = Simulator::running()?;
    // What a forked child has of its parent's device is not its own to release.
    if !fork::has_parents_device()
        && let Some(mut session) = simulator.runtime.lock_within(PATIENCE)
    {
        session.conclude_wanted_tasks();
        session.leave_communicators();
        session.dismiss_idle_workers();
        session.report_leaks_at_exit();
    }
    try_lock_within(&simulator.reporter, PATIENCE)?.finish();
    for (function, nth, seen) in try_lock_within(&simulator.faults, PATIENCE)?.missed() {
        print(&format_args!("aclsim: call {nth} of {function} was to fail ({FAULT}), but it had {seen}"));
    }
    Some(())
}
