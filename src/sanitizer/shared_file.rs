//! A report or JUnit file, to which other processes of the same run may be writing too.
//!
//! No descriptor stays open, since the program may close it or reuse its number.

use std::collections::{BTreeSet, HashMap};
use std::fs::File;
use std::io;
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use xxhash_rust::xxh3::xxh3_64;

use crate::base::lock;
use crate::os::{check_file_size, with_spare_descriptors};
use aclsim_protocol::document::Document;
use aclsim_protocol::input;
use aclsim_protocol::output::{is_stream, write_whole};
use aclsim_protocol::process::{Head, Process};
use aclsim_protocol::report::{self, Finding, Report};
use aclsim_protocol::run::RunFolder;

/// Opens the file with the lock that all its writers take.
pub(super) fn open_locked(path: &Path) -> io::Result<File> {
    let mut attempts = 0..100;
    loop {
        let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        // Some file systems have no locks. Where the lock was held, its holder may have replaced the file.
        if file.lock().is_err() || file.metadata()?.ino() == path.metadata()?.ino() || attempts.next().is_none() {
            return Ok(file);
        }
    }
}

pub(super) fn replace(path: &Path, contents: &str) -> io::Result<()> {
    check_file_size(contents.len() as u64)?;
    write_whole(path, contents)
}

/// Replaces what an earlier run has left by `empty`, and leaves what this run has written.
pub(super) fn join_run(path: &Path, empty: impl Fn(Process) -> String + Sync) -> io::Result<()> {
    // A forked child inherits this, and so belongs to its parent's run even when that has ended.
    static JOINED: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    let is_of_this_run = lock(&JOINED).contains(path) || RunFolder::holding(path).is_some();
    with_spare_descriptors(|| {
        let file = open_locked(path)?;
        let is_kept = is_of_this_run && file.metadata()?.len() > 0 || Head::read(&file)?.running().is_some();
        if is_kept { Ok(()) } else { replace(path, &empty(Process::current())) }
    })?;
    lock(&JOINED).insert(path.to_owned());
    Ok(())
}

pub(super) struct SharedFile {
    pub path: PathBuf,
    document: Document,
    suite_name: String,
    is_stream: bool,
    /// The hashes of this process's entries, as they stand in the file.
    own: Vec<u64>,
    /// How many entries of other processes it had at the last look.
    foreign: usize,
}

impl SharedFile {
    pub fn open(path: PathBuf, document: Document) -> io::Result<SharedFile> {
        let program = std::env::current_exe().unwrap_or_default();
        let suite_name = program.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let is_stream = is_stream(&path);
        if !is_stream {
            join_run(&path, |running| document.assemble(&[], &suite_name, Some(running)))?;
        }
        Ok(SharedFile { path, document, suite_name, is_stream, own: Vec::new(), foreign: 0 })
    }

    /// In proportion to what a rewrite costs.
    pub fn entry_count(&self) -> usize {
        self.own.len() + self.foreign
    }

    /// Writes one more finding over the tail. `false` if the file has to be rewritten instead.
    pub fn append(&mut self, finding: &Finding) -> io::Result<bool> {
        if self.is_stream {
            return Ok(true);
        }
        let (separator, tail) = self.document.separator_and_tail();
        let entry = self.document.entry(finding, &self.suite_name);
        let text = format!("{separator}{entry}{tail}");
        let is_appended = with_spare_descriptors(|| {
            let file = open_locked(&self.path)?;
            let (length, mut found) = (file.metadata()?.len(), vec![0; tail.len()]);
            let end = length.saturating_sub(tail.len() as u64);
            if file.read_exact_at(&mut found, end).is_err() || found != tail.as_bytes() {
                return Ok(false);
            }
            check_file_size(end + text.len() as u64)?;
            let undo = |_: &_| drop(file.write_all_at(tail.as_bytes(), end).and_then(|()| file.set_len(length)));
            file.write_all_at(text.as_bytes(), end).inspect_err(undo).map(|()| true)
        })?;
        self.own.extend(is_appended.then(|| xxh3_64(entry.as_bytes())));
        Ok(is_appended)
    }

    /// Puts `report` in the place of what this process has written so far.
    pub fn rewrite(&mut self, report: &Report, is_last: bool) -> io::Result<()> {
        let entries = self.document.entries(report, &self.suite_name);
        let own = || entries.iter().map(String::as_str);
        if self.is_stream {
            let text = || self.document.assemble(&own().collect::<Vec<_>>(), &self.suite_name, None);
            return if is_last { std::fs::write(&self.path, text()) } else { Ok(()) };
        }
        self.foreign = with_spare_descriptors(|| {
            let file = open_locked(&self.path)?;
            let (running, this) = (Head::read(&file)?.running(), Process::current());
            // Another process's mark stays, and our own goes when we do.
            let running = running.filter(|&process| process != this || !is_last);
            if entries.is_empty() && self.own.is_empty() && running.is_some() {
                return Ok(self.foreign);
            }
            let running = running.or((!is_last).then_some(this));
            let old = input::read(&self.path, report::LARGEST)?;
            let old = String::from_utf8_lossy(&old);
            let mut all = self.without_own(self.document.split(&old));
            let foreign = all.len();
            all.extend(own());
            replace(&self.path, &self.document.assemble(&all, &self.suite_name, running)).map(|()| foreign)
        })?;
        self.own = own().map(|entry| xxh3_64(entry.as_bytes())).collect();
        Ok(())
    }

    /// Two processes may have written the same entry, and then one stays.
    fn without_own<'a>(&self, mut entries: Vec<&'a str>) -> Vec<&'a str> {
        let mut left = HashMap::<u64, isize>::new();
        self.own.iter().for_each(|&hash| *left.entry(hash).or_default() += 1);
        entries
            .retain(|entry| *left.entry(xxh3_64(entry.as_bytes())).and_modify(|count| *count -= 1).or_insert(-1) < 0);
        entries
    }
}
