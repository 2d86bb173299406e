//! The frame of a trace file, which is whole after every event.

use std::fs::File;
use std::io;
use std::os::unix::fs::FileExt;

use super::process::{Process, RUNNING, mark};

/// The key of the process whose events these are. A trace without it has none yet.
pub const OWNER: &str = "process";
pub const SEPARATOR: &str = ",\n";
/// Each write puts new events in its place, and ends with it again.
pub const TAIL: &str = "\n]}\n";
/// No event is longer.
const SEARCHED_BYTES: u64 = 1 << 20;

/// All that comes before the first event.
pub fn head(marks: &[String]) -> String {
    format!("{{\"displayTimeUnit\":\"ns\",\"otherData\":{{{}}},\"traceEvents\":[", marks.join(","))
}

/// A trace that waits for the first process of a run to make a call.
pub fn unclaimed(running: Process) -> String {
    head(&[mark(RUNNING, running)]) + TAIL
}

/// Drops what a write that was cut short has left, and returns where the tail starts.
pub fn mend(file: &File) -> io::Result<u64> {
    let length = file.metadata()?.len();
    let start = length.saturating_sub(SEARCHED_BYTES);
    let mut end = vec![0; (length - start) as usize];
    file.read_exact_at(&mut end, start)?;
    if end.ends_with(TAIL.as_bytes()) {
        return Ok(length - TAIL.len() as u64);
    }
    let last = end.windows(SEPARATOR.len()).rposition(|bytes| bytes == SEPARATOR.as_bytes());
    let tail = start + last.ok_or_else(|| io::Error::other("it is no longer a trace"))? as u64;
    file.write_all_at(TAIL.as_bytes(), tail)?;
    file.set_len(tail + TAIL.len() as u64).map(|()| tail)
}
