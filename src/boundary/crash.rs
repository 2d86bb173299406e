//! Signals that end the process: explaining a touch of device memory, and saving the files first.
//!
//! This does more than a signal handler safely may. It does so only when the process is about to die, and with a
//! time limit.

use std::ffi::{c_int, c_void};
use std::time::Duration;

use once_cell::sync::OnceCell;

use super::simulator::{PATIENCE, Simulator};
use super::symbols;
use crate::base::{Site, try_lock_within};

const FATAL_SIGNALS: [c_int; 5] = [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE, libc::SIGABRT];
/// The code of a fault on memory that is mapped but protected.
const SEGV_ACCERR: c_int = 2;
const LAST_WORDS_SECONDS: u32 = 10;

static PREVIOUS: [OnceCell<libc::sigaction>; FATAL_SIGNALS.len()] = [const { OnceCell::new() }; FATAL_SIGNALS.len()];

/// Signals other than SIGSEGV matter only if there are files to save.
pub(super) fn install_handlers(has_files: bool) {
    for (&signal, previous) in FATAL_SIGNALS.iter().zip(&PREVIOUS).take(if has_files { usize::MAX } else { 1 }) {
        // SAFETY: all zeros are a valid `sigaction`, and `on_signal` has the signature that SA_SIGINFO calls for.
        unsafe {
            let (mut ours, mut theirs): (libc::sigaction, libc::sigaction) = std::mem::zeroed();
            libc::sigaction(signal, std::ptr::null(), &mut theirs);
            previous.get_or_init(|| theirs);
            ours.sa_sigaction = on_signal as *const () as usize;
            ours.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK | theirs.sa_flags & libc::SA_NODEFER;
            ours.sa_mask = theirs.sa_mask;
            libc::sigaction(signal, &ours, std::ptr::null_mut());
        }
    }
}

extern "C" fn on_signal(signal: c_int, info: *mut libc::siginfo_t, context: *mut c_void) {
    // SAFETY: the kernel passes a valid record and context to a handler installed with SA_SIGINFO.
    let (code, address, context_ref) = unsafe { ((*info).si_code, (*info).si_addr().addr(), &*context.cast()) };
    if signal == libc::SIGSEGV && code == SEGV_ACCERR {
        let _ = std::panic::catch_unwind(|| explain_fault(address, program_counter(context_ref)));
    }
    let previous =
        FATAL_SIGNALS.iter().position(|&fatal| fatal == signal).and_then(|position| PREVIOUS[position].get());
    let Some(previous) = previous else {
        return;
    };
    if previous.sa_sigaction == libc::SIG_DFL {
        let _ = std::panic::catch_unwind(save_files);
    }
    // SAFETY: the previous handler is called with the signature that its own flags declare. Where there is none, its
    // action is restored, and a fault then recurs on return while a signal that was sent has to be sent again.
    unsafe {
        let has_handler = ![libc::SIG_DFL, libc::SIG_IGN].contains(&previous.sa_sigaction);
        if !has_handler {
            libc::sigaction(signal, previous, std::ptr::null_mut());
            if code <= 0 {
                libc::raise(signal);
            }
            return;
        }
        if previous.sa_flags & libc::SA_RESETHAND != 0 {
            libc::signal(signal, libc::SIG_DFL);
        }
        if previous.sa_flags & libc::SA_SIGINFO != 0 {
            type Handler = extern "C" fn(c_int, *mut libc::siginfo_t, *mut c_void);
            std::mem::transmute::<usize, Handler>(previous.sa_sigaction)(signal, info, context);
        } else {
            std::mem::transmute::<usize, extern "C" fn(c_int)>(previous.sa_sigaction)(signal);
        }
    }
}

fn program_counter(context: &libc::ucontext_t) -> usize {
    #[cfg(target_arch = "x86_64")]
    return context.uc_mcontext.gregs[libc::REG_RIP as usize] as usize;
    #[cfg(target_arch = "aarch64")]
    return context.uc_mcontext.pc as usize;
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    return 0;
}

fn explain_fault(address: usize, instruction: usize) -> Option<()> {
    let runtime = &Simulator::running()?.runtime;
    let finding = runtime.lock_within(PATIENCE)?.host_access_mistake("the address accessed", address)?;
    let callers = symbols::callers(instruction);
    // Reading debug information needs more stack than a signal handler may have.
    let report = move || {
        // A fault inside `memcpy` or `std::copy` belongs to the line that called it.
        let site = symbols::first_in_program(Site::new(instruction, "host access"), &callers);
        runtime.lock_within(PATIENCE).map(|mut session| session.report(site, &finding))
    };
    std::thread::Builder::new().spawn(report).ok()?.join().ok()?
}

fn save_files() -> Option<()> {
    let simulator = Simulator::running()?;
    // SAFETY: neither call takes a pointer. If the crash left the allocator locked, the alarm ends the wait for it.
    unsafe {
        libc::signal(libc::SIGALRM, libc::SIG_DFL);
        libc::alarm(LAST_WORDS_SECONDS);
    }
    try_lock_within(&simulator.reporter, Duration::from_millis(200)).map(|mut reporter| reporter.save())
}
