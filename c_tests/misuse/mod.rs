//! Every misuse is reported with its line, and no correct program is.

mod cases;
mod hostile;
mod indexed;
mod inputs;
mod processes;
mod random;
mod ranks;
mod reports;
mod stacks;
mod thread_sanitizer;
mod timeline;

use std::path::Path;
use std::sync::Mutex;
use std::{env, fs, thread};

use crate::support;

/// The numbers of the lines of a file of the repository that hold `text`.
fn lines_with(source: &str, text: &str) -> Vec<u32> {
    let source = fs::read_to_string(support::root().join(source)).unwrap();
    source.lines().zip(1..).filter(|(line, _)| line.contains(text)).map(|(_, number)| number).collect()
}

fn read_json(path: &Path) -> serde_json::Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

/// A number from the environment, with which a suite is made longer on demand.
fn setting(name: &str, default: u64) -> u64 {
    env::var(name).map_or(default, |text| text.parse().unwrap_or_else(|_| panic!("{name} is {text:?}, not a number")))
}

/// Checks every item, a few at a time, and then fails with all the complaints.
fn check_all<T: Send>(items: impl Iterator<Item = T> + Send, check: impl Fn(T) -> Result<(), String> + Sync) {
    let (items, complaints) = (Mutex::new(items), Mutex::new(Vec::new()));
    let next = || items.lock().unwrap().next();
    thread::scope(|scope| {
        for _ in 0..2 * thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| {
                while let Some(item) = next() {
                    let complaint = check(item).err();
                    complaints.lock().unwrap().extend(complaint);
                }
            });
        }
    });
    let complaints = complaints.into_inner().unwrap();
    assert!(complaints.is_empty(), "{} failed:\n\n{}", complaints.len(), complaints.join("\n\n"));
}
