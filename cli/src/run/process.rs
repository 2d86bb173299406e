//! Standing in for a child process: it gets our signals, and we end as it did.

use std::mem::MaybeUninit;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitCode, ExitStatus};
use std::time::{Duration, Instant};
use std::{fmt, io, ptr};

use anyhow::Result;
use libc::{c_int, sigset_t};

const FORWARDED: [c_int; 7] =
    [libc::SIGHUP, libc::SIGINT, libc::SIGQUIT, libc::SIGTERM, libc::SIGUSR1, libc::SIGUSR2, libc::SIGALRM];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Exited(u8),
    Killed(c_int),
    /// We killed it when its time was up.
    TimedOut,
    /// We killed it because this signal asked us to stop.
    Interrupted(c_int),
}

/// The program could not be started at all.
#[derive(Debug)]
pub struct CannotStart {
    program: String,
    cause: io::Error,
}

/// Runs the command in the foreground, and returns its process id and how it ended.
pub fn run_attached(command: &mut Command) -> Result<(u32, Ending)> {
    let signals = HeldSignals::hold();
    let mut child = signals.spawn(command)?;
    loop {
        if let Some(status) = child.try_wait()? {
            return Ok((child.id(), status.into()));
        }
        if let Some(signal) = signals.next(Duration::from_secs(3600)).filter(|signal| !is_from_keyboard(signal)) {
            // SAFETY: `kill` takes no pointers, and the id is the child's until it is waited for.
            unsafe { libc::kill(child.id() as libc::pid_t, signal.si_signo) };
        }
    }
}

/// The terminal sends these to the whole process group, so the child has them already.
fn is_from_keyboard(signal: &libc::siginfo_t) -> bool {
    signal.si_code == libc::SI_KERNEL && [libc::SIGINT, libc::SIGQUIT].contains(&signal.si_signo)
}

/// Runs the command in a process group of its own, which is killed after `limit` or when we are told to stop.
pub fn run_detached(command: &mut Command, limit: Duration) -> Result<(u32, Ending)> {
    let signals = HeldSignals::hold();
    let mut child = signals.spawn(command.process_group(0))?;
    let deadline = Instant::now() + limit;
    let ending = loop {
        if let Some(status) = child.try_wait()? {
            return Ok((child.id(), status.into()));
        }
        let Some(left) = deadline.checked_duration_since(Instant::now()) else { break Ending::TimedOut };
        if let Some(signal) = signals.next(left) {
            break Ending::Interrupted(signal.si_signo);
        }
    };
    // SAFETY: `killpg` takes no pointers, and the group is the child's until it is waited for.
    unsafe { libc::killpg(child.id() as libc::pid_t, libc::SIGKILL) };
    child.wait()?;
    Ok((child.id(), ending))
}

/// Signals wait to be fetched while this lives. No handler is installed, so what `nohup` ignores stays ignored.
struct HeldSignals {
    held: sigset_t,
    mask_before: sigset_t,
}

impl HeldSignals {
    fn hold() -> HeldSignals {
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

    fn spawn(&self, command: &mut Command) -> Result<std::process::Child, CannotStart> {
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
        command.spawn().map_err(|cause| CannotStart { program: command.get_program().display().to_string(), cause })
    }

    /// The next signal meant for the child, or `None` when it is time to look at the child or the clock again.
    fn next(&self, limit: Duration) -> Option<libc::siginfo_t> {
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

impl Ending {
    pub fn is_success(self) -> bool {
        self == Ending::Exited(0)
    }

    /// Ends this process the same way: by the same signal, or with the returned status.
    pub fn pass_on(self) -> ExitCode {
        let signal = match self {
            Ending::Exited(status) => return ExitCode::from(status),
            Ending::TimedOut => return ExitCode::FAILURE,
            Ending::Killed(signal) | Ending::Interrupted(signal) => signal,
        };
        // SAFETY: none of these calls takes a pointer. A core file of ours would replace the program's, so none is made.
        unsafe {
            libc::prctl(libc::PR_SET_DUMPABLE, 0);
            libc::signal(signal, libc::SIG_DFL);
            libc::raise(signal);
        }
        // The first process of a container survives its own signals.
        ExitCode::from(128 + signal as u8)
    }
}

impl From<ExitStatus> for Ending {
    fn from(status: ExitStatus) -> Ending {
        status.signal().map_or(Ending::Exited(status.code().unwrap_or(1) as u8), Ending::Killed)
    }
}

impl fmt::Display for Ending {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Ending::Exited(status) => write!(out, "exited with status {status}"),
            Ending::Killed(signal) | Ending::Interrupted(signal) => {
                write!(out, "was killed by {}", ExitStatus::from_raw(signal).to_string().replace("signal:", "signal"))
            }
            Ending::TimedOut => write!(out, "did not end"),
        }
    }
}

impl CannotStart {
    /// As a shell has it.
    pub fn exit_status(&self) -> u8 {
        if self.cause.kind() == io::ErrorKind::NotFound { 127 } else { 126 }
    }
}

impl fmt::Display for CannotStart {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "cannot start {}: {}", self.program, self.cause)
    }
}

impl std::error::Error for CannotStart {}
