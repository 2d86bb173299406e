//! What the operating system knows about this process's threads.

use std::fs;

use crate::os::{handles_outside_signals, is_own_thread};

/// The threads of the program, all in waits that have no time limit.
#[derive(Default, PartialEq)]
pub(super) struct Sleepers {
    /// Each with how often it has gone to sleep.
    threads: Vec<(i32, u64)>,
    /// Whether another process or a signal handler could wake one of them.
    pub may_be_woken: bool,
}

/// A wait on a lock, a condition, a semaphore or a join, without a time limit.
struct Sleep {
    address: u64,
    operation: i32,
    value: u32,
}

impl Sleep {
    /// The file has the number of the call and then its arguments, of which a futex's fourth is its time limit.
    fn of(thread: i32) -> Option<Sleep> {
        let text = read(&format!("task/{thread}/syscall"))?;
        let mut words = text.split_whitespace();
        words.next()?.parse().ok().filter(|&number: &libc::c_long| number == libc::SYS_futex)?;
        let mut argument = || u64::from_str_radix(words.next()?.strip_prefix("0x")?, 16).ok();
        let sleep = Sleep { address: argument()?, operation: argument()? as i32, value: argument()? as u32 };
        (argument()? == 0).then_some(sleep)
    }

    fn is_private(&self) -> bool {
        self.operation & libc::FUTEX_PRIVATE_FLAG != 0
    }

    /// A handler can post a semaphore or interrupt the wait for one, but neither unlock a mutex nor end a thread.
    fn is_deaf_to_signals(&self) -> bool {
        const CONTENDED_MUTEX: u32 = 2;
        let is_lock = self.operation == libc::FUTEX_WAIT | libc::FUTEX_PRIVATE_FLAG && self.value == CONTENDED_MUTEX;
        let is_join = !self.is_private() && fs::exists(format!("/proc/self/task/{}", self.value)).is_ok_and(|it| it);
        is_lock || is_join
    }

    fn is_in_shared_memory(&self) -> Option<bool> {
        let holds_it = |line: &str| {
            let (start, rest) = line.split_once('-')?;
            let (end, permissions) = rest.split_once(' ')?;
            let range = u64::from_str_radix(start, 16).ok()?..u64::from_str_radix(end, 16).ok()?;
            range.contains(&self.address).then(|| permissions.as_bytes().get(3) == Some(&b's'))
        };
        if self.is_private() { Some(false) } else { read("maps")?.lines().find_map(holds_it) }
    }
}

fn read(file: &str) -> Option<String> {
    fs::read(format!("/proc/self/{file}")).ok().map(|text| String::from_utf8_lossy(&text).into_owned())
}

pub(super) fn is_asleep(thread: i32) -> bool {
    Sleep::of(thread).is_some()
}

/// `None` if any thread could still act by itself.
///
/// The `stalled` ones cannot, nor the library's own, unless they are `in_callbacks`.
pub(super) fn sleepers(stalled: &[i32], in_callbacks: &[i32]) -> Option<Sleepers> {
    let (mut sleepers, mut listens) = (Sleepers::default(), false);
    for entry in fs::read_dir("/proc/self/task").ok()? {
        let thread: i32 = entry.ok()?.file_name().to_str()?.parse().ok()?;
        if stalled.contains(&thread) || (is_own_thread(thread) && !in_callbacks.contains(&thread)) {
            continue;
        }
        let status = read(&format!("task/{thread}/status"))?;
        let field = |name| status.lines().find_map(|line| line.strip_prefix(name)).map(str::trim);
        if field("State:")?.starts_with('Z') {
            continue;
        }
        let sleep = Sleep::of(thread)?;
        sleepers.may_be_woken |= sleep.is_in_shared_memory()?;
        listens |= !sleep.is_deaf_to_signals();
        sleepers.threads.push((thread, field("voluntary_ctxt_switches:")?.parse().ok()?));
    }
    sleepers.may_be_woken |= listens && handles_outside_signals();
    Some(sleepers)
}
