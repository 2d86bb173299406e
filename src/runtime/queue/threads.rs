//! What the operating system knows about this process's threads.

use std::fs;

/// Starts the name of every thread that the library makes.
pub(super) const NAME_PREFIX: &str = "aclsim-";

/// Each sleeping thread of the program, with how often it has gone to sleep.
pub(super) type Snapshot = Vec<(i32, u64)>;

/// `None` if any thread could still act by itself.
///
/// Those that cannot are the `stalled` ones, the library's own if they are idle, and those in a wait on a lock, a
/// condition or a join that has no time limit, which only another thread could end.
pub(super) fn snapshot_if_all_asleep(stalled: &[i32], ours_are_idle: bool) -> Option<Snapshot> {
    let mut snapshot = Snapshot::new();
    for entry in fs::read_dir("/proc/self/task").ok()? {
        let entry = entry.ok()?;
        let thread: i32 = entry.file_name().to_str()?.parse().ok()?;
        if stalled.contains(&thread) {
            continue;
        }
        let read =
            |file| fs::read(entry.path().join(file)).ok().map(|text| String::from_utf8_lossy(&text).into_owned());
        let status = read("status")?;
        let field = |name| status.lines().find_map(|line| line.strip_prefix(name)).map(str::trim);
        if field("State:")?.starts_with('Z') || (ours_are_idle && field("Name:")?.starts_with(NAME_PREFIX)) {
            continue;
        }
        if !is_untimed_futex_wait(&read("syscall")?) {
            return None;
        }
        snapshot.push((thread, field("voluntary_ctxt_switches:")?.parse().ok()?));
    }
    Some(snapshot)
}

/// `syscall` is the call's number followed by its arguments, of which a futex's fourth is its time limit.
fn is_untimed_futex_wait(syscall: &str) -> bool {
    let mut words = syscall.split_whitespace();
    words.next().and_then(|number| number.parse().ok()) == Some(libc::SYS_futex) && words.nth(3) == Some("0x0")
}
