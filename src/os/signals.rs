//! Keeping out of the program's signals.

use std::mem::MaybeUninit;

const FAULTS: [i32; 4] = [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE];

/// A thread started inside `spawn` inherits the mask, and so leaves asynchronous signals to the program's threads.
pub(super) fn with_signals_blocked<T>(spawn: impl FnOnce() -> T) -> T {
    let (mut blocked, mut before) = (MaybeUninit::uninit(), MaybeUninit::uninit());
    // SAFETY: sigfillset initialises `blocked` before it is read, and pthread_sigmask initialises `before`.
    unsafe {
        libc::sigfillset(blocked.as_mut_ptr());
        for fault in FAULTS {
            libc::sigdelset(blocked.as_mut_ptr(), fault);
        }
        libc::pthread_sigmask(libc::SIG_BLOCK, blocked.as_ptr(), before.as_mut_ptr());
    }
    let result = spawn();
    // SAFETY: `before` was initialised above.
    unsafe { libc::pthread_sigmask(libc::SIG_SETMASK, before.as_ptr(), std::ptr::null_mut()) };
    result
}

/// Whether there is a handler for a signal that a timer or another process may send to a process that sleeps.
///
/// SIGINT does not count: every Python process handles it, and it comes from a user who has given up.
pub fn handles_outside_signals() -> bool {
    use libc::{SIGABRT, SIGINT, SIGPIPE, SIGPROF, SIGSYS, SIGTRAP, SIGVTALRM, SIGXCPU, SIGXFSZ};
    const OF_ITS_OWN_DOING: [i32; 8] = [SIGABRT, SIGPIPE, SIGPROF, SIGSYS, SIGTRAP, SIGVTALRM, SIGXCPU, SIGXFSZ];
    let is_from_outside =
        |signal: &i32| *signal != SIGINT && !FAULTS.contains(signal) && !OF_ITS_OWN_DOING.contains(signal);
    (1..=libc::SIGRTMAX()).filter(is_from_outside).any(|signal| {
        // SAFETY: zeros are a valid `sigaction`, and with a null new action the call only fills it in.
        let action = unsafe {
            let mut action: libc::sigaction = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut action);
            action
        };
        ![libc::SIG_DFL, libc::SIG_IGN].contains(&action.sa_sigaction)
    })
}
