//! Processes that outlive the program. They become our children, and their findings count too.

use std::fs;
use std::time::{Duration, Instant};

use aclsim_protocol::process::ancestors;
use aclsim_protocol::run::LAUNCHER_NAME;

use super::signals::HeldSignals;
use crate::toolkit::LIBRARY_NAME;

/// Time for one that has only just been started to load the library.
const GRACE: Duration = Duration::from_millis(200);
/// One that has the library may be a server that never ends.
const PATIENCE: Duration = Duration::from_secs(10);

/// Keeps the program's processes among our descendants, and lets them recognise us.
pub fn adopt() {
    // SAFETY: the first takes a number and the second a C string.
    unsafe {
        libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1);
        libc::prctl(libc::PR_SET_NAME, LAUNCHER_NAME.as_ptr());
    }
}

/// Collects the children that have ended, passing each with its status, and says whether any is left.
pub fn reap(mut ended: impl FnMut(u32, i32)) -> bool {
    loop {
        let mut status = 0;
        // SAFETY: `status` is writable.
        match unsafe { libc::waitpid(-1, &mut status, libc::WNOHANG) } {
            ..0 => return false,
            0 => return true,
            id => ended(id.unsigned_abs(), status),
        }
    }
}

pub fn wait(signals: &HeldSignals) {
    let mut last_seen @ start = Instant::now();
    while reap(|_, _| {}) && last_seen.elapsed() < GRACE && signals.next(GRACE / 4).is_none() {
        let Some(id) = descendant_with_library() else { continue };
        last_seen = Instant::now();
        if start.elapsed() > PATIENCE {
            eprintln!("aclsim: note: process {id} is still running; what it does from now on is not checked");
            return;
        }
    }
}

fn descendant_with_library() -> Option<u32> {
    let processes = fs::read_dir("/proc").ok()?.flatten().filter_map(|entry| entry.file_name().to_str()?.parse().ok());
    let mut descendants = processes.filter(|&id| ancestors(id).any(|(ancestor, _)| ancestor == std::process::id()));
    descendants.find(|id| {
        fs::read(format!("/proc/{id}/maps")).is_ok_and(|maps| String::from_utf8_lossy(&maps).contains(LIBRARY_NAME))
    })
}
