//! Other processes of this machine, and its clock.

use std::fs;
use std::io::ErrorKind;
use std::sync::LazyLock;
use std::time::{Duration, Instant};

/// One that has ended counts as dead although its parent has not collected it. Where `/proc` cannot tell, it lives.
pub fn is_alive(process: u32) -> bool {
    match fs::read(format!("/proc/{process}/status")) {
        Ok(status) => {
            let status = String::from_utf8_lossy(&status);
            !(status.contains("\nState:\tZ") && status.contains("\nThreads:\t1\n"))
        }
        Err(error) => error.kind() != ErrorKind::NotFound,
    }
}

/// How long the machine had been running at that moment.
pub fn uptime_at(moment: Instant) -> Duration {
    // One reading serves all calls, so that a moment always gives the same answer.
    static READING: LazyLock<(Instant, Duration)> = LazyLock::new(|| {
        let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
        // SAFETY: `time` is writable.
        unsafe { libc::clock_gettime(libc::CLOCK_MONOTONIC, &mut time) };
        (Instant::now(), Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
    });
    let (read_at, uptime) = *READING;
    (uptime + moment.duration_since(read_at)).saturating_sub(read_at.duration_since(moment))
}
