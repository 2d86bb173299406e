//! The signals that are meant for the program.

use std::mem::MaybeUninit;
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Duration;
use std::{io, ptr};

use libc::{c_int, sigset_t};

const FORWARDED: [c_int; 7] =
    [libc::SIGHUP, libc::SIGINT, libc::SIGQUIT, libc::SIGTERM, libc::SIGUSR1, libc::SIGUSR2, libc::SIGALRM];

/// Signals wait to be fetched while this lives. No handler is installed, so what `nohup` ignores stays ignored.
pub struct HeldSignals {
    held: sigset_t,
    mask_before: sigset_t,
}

impl HeldSignals {
    pub fn hold() -> HeldSignals {
        let held = signal_set(FORWARDED.into_iter().chain([libc::SIGCHLD]));
        let mut mask_before = signal_set([]);
        // SAFETY: both sets are initialised. The default action for SIGCHLD undoes an inherited "ignore", under which
        // the child's status would be thrown away.
        unsafe {
            libc::signal(libc::SIGCHLD, libc::SIG_DFL);
            libc::sigprocmask(libc::SIG_BLOCK, &held, &mut mask_before);
        }
        HeldSignals { held, mask_before }
    }

    /// Returns the child's process id.
    pub fn spawn(&self, command: &mut Command) -> io::Result<u32> {
        let mask = self.mask_before;
        // SAFETY: the closure makes two system calls and allocates nothing, as code between fork and exec must.
        unsafe {
            command.pre_exec(move || {
                libc::sigprocmask(libc::SIG_SETMASK, &mask, ptr::null_mut());
                // SIGKILL cannot be passed on by hand.
                libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
                Ok(())
            })
        };
        command.spawn().map(|child| child.id())
    }

    /// The next signal meant for the child, or `None` when it is time to look at the child or the clock again.
    pub fn next(&self, limit: Duration) -> Option<libc::siginfo_t> {
        let limit = libc::timespec { tv_sec: limit.as_secs() as _, tv_nsec: limit.subsec_nanos().into() };
        let mut signal = MaybeUninit::uninit();
        // SAFETY: the pointers are valid, and `signal` is filled in whenever a signal number is returned.
        let signal =
            unsafe { (libc::sigtimedwait(&self.held, signal.as_mut_ptr(), &limit) > 0).then(|| signal.assume_init())? };
        (signal.si_signo != libc::SIGCHLD).then_some(signal)
    }
}

impl Drop for HeldSignals {
    fn drop(&mut self) {
        // `timeout` signals us and then our group, and the second must not end us before the results are written.
        FORWARDED.iter().for_each(|_| _ = self.next(Duration::ZERO));
        // SAFETY: the set is initialised.
        unsafe { libc::sigprocmask(libc::SIG_SETMASK, &self.mask_before, ptr::null_mut()) };
    }
}

fn signal_set(signals: impl IntoIterator<Item = c_int>) -> sigset_t {
    let mut set = MaybeUninit::uninit();
    // SAFETY: `sigemptyset` initialises the set.
    unsafe {
        libc::sigemptyset(set.as_mut_ptr());
        for signal in signals {
            libc::sigaddset(set.as_mut_ptr(), signal);
        }
        set.assume_init()
    }
}
