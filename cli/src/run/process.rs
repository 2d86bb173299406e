//! Standing in for a child process: it gets our signals, and we end as it did.

use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitCode, ExitStatus};
use std::time::{Duration, Instant};
use std::{fmt, io};

use aclsim_protocol::text::Printable;
use anyhow::Result;
use libc::c_int;

use super::signals::HeldSignals;
use super::stragglers;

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
    let (child, mut was_signalled) = (start(command, &signals)?, false);
    loop {
        if let Some(ending) = ending_of(child) {
            if !was_signalled || ending.is_success() {
                stragglers::wait(&signals);
            }
            return Ok((child, ending));
        }
        let signal = signals.next(Duration::from_secs(3600));
        was_signalled |= signal.is_some();
        if let Some(signal) = signal.filter(|signal| !is_from_keyboard(signal)) {
            // SAFETY: `kill` takes no pointers, and the id is the child's until it is waited for.
            unsafe { libc::kill(child.cast_signed(), signal.si_signo) };
        }
    }
}

fn start(command: &mut Command, signals: &HeldSignals) -> Result<u32, CannotStart> {
    stragglers::adopt();
    signals.spawn(command).map_err(|cause| CannotStart { program: command.get_program().display().to_string(), cause })
}

fn ending_of(child: u32) -> Option<Ending> {
    let mut ending = None;
    stragglers::reap(|id, status| ending = ending.or((id == child).then(|| ExitStatus::from_raw(status).into())));
    ending
}

/// The terminal sends these to the whole process group, so the child has them already.
fn is_from_keyboard(signal: &libc::siginfo_t) -> bool {
    signal.si_code == libc::SI_KERNEL && [libc::SIGINT, libc::SIGQUIT].contains(&signal.si_signo)
}

/// Runs the command in a process group of its own, which is killed after `limit` or when we are told to stop.
pub fn run_detached(command: &mut Command, limit: Duration) -> Result<(u32, Ending)> {
    let signals = HeldSignals::hold();
    let child = start(command.process_group(0), &signals)?;
    let deadline = Instant::now() + limit;
    let ending = loop {
        if let Some(ending) = ending_of(child) {
            return Ok((child, ending));
        }
        let Some(left) = deadline.checked_duration_since(Instant::now()) else { break Ending::TimedOut };
        if let Some(signal) = signals.next(left) {
            break Ending::Interrupted(signal.si_signo);
        }
    };
    // SAFETY: neither is given a pointer, and the group is the child's until it is waited for.
    unsafe {
        libc::killpg(child.cast_signed(), libc::SIGKILL);
        libc::waitpid(child.cast_signed(), std::ptr::null_mut(), 0);
    }
    Ok((child, ending))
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
        write!(out, "cannot start {}: {}", Printable(&self.program), self.cause)
    }
}

impl std::error::Error for CannotStart {}
