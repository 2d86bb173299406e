//! Processes as `/proc` shows them, and how a file names the one that is writing it.

use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::str::FromStr;

/// The key under which an output file names the process whose run it belongs to. While that one lives, other
/// processes add to the file; afterwards the next one starts it afresh.
pub const RUNNING: &str = "running";
const HEAD_BYTES: u64 = 256;

/// The start time tells apart processes that had the same id. Both stay the same across `exec`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Process {
    pub id: u32,
    started: u64,
}

pub struct Status {
    pub name: String,
    pub parent: u32,
    has_ended: bool,
    started: u64,
}

impl Status {
    pub fn of(id: u32) -> Option<Status> {
        let bytes = std::fs::read(format!("/proc/{id}/stat")).ok()?;
        let text = String::from_utf8_lossy(&bytes);
        let (name, rest) = text.split_once('(')?.1.rsplit_once(')')?;
        let fields: Vec<&str> = rest.split_whitespace().collect();
        let (parent, started) = (fields.get(1)?.parse().ok()?, fields.get(19)?.parse().ok()?);
        Some(Status { name: name.to_owned(), parent, has_ended: fields[0] == "Z", started })
    }
}

/// The parent of the process, its parent and so on.
pub fn ancestors(id: u32) -> impl Iterator<Item = (u32, Status)> {
    let parent = |status: &Status| Some((status.parent, Status::of(status.parent)?));
    std::iter::successors(Status::of(id).as_ref().and_then(parent), move |(_, status)| parent(status))
}

impl Process {
    pub fn current() -> Process {
        let id = std::process::id();
        Process { id, started: Status::of(id).map_or(0, |status| status.started) }
    }

    pub fn is_alive(self) -> bool {
        Status::of(self.id).is_some_and(|status| status.started == self.started && !status.has_ended)
    }
}

impl fmt::Display for Process {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}/{}", self.id, self.started)
    }
}

impl FromStr for Process {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Process, Self::Err> {
        let (id, started) = text.split_once('/').unwrap_or_default();
        Ok(Process { id: id.parse()?, started: started.parse()? })
    }
}

/// The first bytes of an output file, which hold its marks.
pub struct Head(String);

impl Head {
    pub fn read(file: &File) -> io::Result<Head> {
        let mut bytes = Vec::new();
        file.take(HEAD_BYTES).read_to_end(&mut bytes)?;
        Ok(Head(String::from_utf8_lossy(&bytes).into_owned()))
    }

    pub fn get<T: FromStr>(&self, key: &str) -> Option<T> {
        self.0.split_once(&format!("\"{key}\": \""))?.1.split_once('"')?.0.parse().ok()
    }

    /// The process of [`RUNNING`], if it still is.
    pub fn running(&self) -> Option<Process> {
        self.get(RUNNING).filter(|process: &Process| process.is_alive())
    }
}

/// A member of a JSON object that [`Head::get`] finds again.
pub fn mark(key: &str, value: impl fmt::Display) -> String {
    format!("\"{key}\": \"{value}\"")
}
