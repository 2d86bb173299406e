//! The timeline, in the JSON trace format that Perfetto opens.
//!
//! Each event goes straight to the file, since a process that is killed gets no chance to write what it has held back.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io;
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, UNIX_EPOCH};

use serde_json::{Value, json};

use super::shared_file::{join_run, open_locked, replace};
use crate::base::{Record, Role, Site, TaskId};
use crate::os::{check_file_size, with_spare_descriptors};
use aclsim_protocol::output::numbered;
use aclsim_protocol::process::{Head, Process, RUNNING, mark};
use aclsim_protocol::report;
use aclsim_protocol::timeline::{self, OWNER, SEPARATOR, TAIL};

/// The key of the time from which events are counted, in microseconds since 1970.
const ORIGIN: &str = "origin";

/// A row of the timeline: a process and a thread, in the format's terms. Perfetto puts the number after the name.
type Track = (u32, u64);
/// Only process 0 can have a thread 0, and streams are numbered from 0.
const STREAMS: u32 = 0;
const HOST: u32 = 1;
const FINDINGS: Track = (2, 1);

pub(super) struct Trace {
    pub path: PathBuf,
    /// Where the tail starts; `None` until the first event, at which the process takes a file.
    end: Option<u64>,
    pending: String,
    start: Instant,
    describe: fn(Site, Role) -> report::Site,
    locations: BTreeMap<Site, String>,
    tracks: BTreeSet<Track>,
    arrows: u64,
}

impl Trace {
    pub fn open(path: PathBuf, describe: fn(Site, Role) -> report::Site) -> io::Result<Trace> {
        if path.metadata().is_ok_and(|metadata| !metadata.is_file()) {
            return Err(io::Error::other("a trace needs a regular file"));
        }
        join_run(&path, timeline::unclaimed)?;
        let (pending, locations, tracks) = Default::default();
        Ok(Trace { path, end: None, pending, start: Instant::now(), describe, locations, tracks, arrows: 0 })
    }

    pub fn follow(&mut self, record: &Record) -> io::Result<()> {
        match record {
            Record::Called { site, thread, span, status } => self.write(|trace| {
                trace.slice((HOST, thread.unsigned_abs().into()), "call", *site, span, json!({ "status": status }));
            }),
            Record::Ran { task, span, released_by } => self.write(|trace| {
                trace.slice((STREAMS, task.stream), "task", task.site, span, json!({ "ticket": task.ticket }));
                released_by.iter().for_each(|&(record, reached)| trace.arrow(record, reached, *task, span.start));
            }),
            _ => Ok(()),
        }
    }

    pub fn add_finding(&mut self, finding: &report::Finding) -> io::Result<()> {
        let sites: Vec<_> =
            finding.sites.iter().map(|site| format!("{}: {site}{}", site.role, site.frame_lines())).collect();
        let args =
            json!({"severity": finding.severity, "message": finding.message, "sites": sites, "fix": finding.fix});
        let event = json!({"ph": "i", "s": "t", "cat": "finding", "name": finding.kind, "args": args});
        self.write(|trace| trace.place(event, FINDINGS, Instant::now()))
    }

    fn slice(&mut self, track: Track, category: &str, site: Site, span: &Range<Instant>, mut args: Value) {
        let location = self.locations.entry(site).or_insert_with(|| (self.describe)(site, Role::Call).location());
        args["at"] = location.as_str().into();
        let duration = microseconds(span.start, span.end);
        let event = json!({"ph": "X", "cat": category, "name": site.function, "dur": duration, "args": args});
        self.place(event, track, span.start);
    }

    fn arrow(&mut self, record: TaskId, reached: Instant, wait: TaskId, released: Instant) {
        self.arrows += 1;
        for (phase, task, time) in [("s", record, reached), ("f", wait, released)] {
            let event = json!({"ph": phase, "bp": "e", "cat": "event", "name": "event", "id": self.arrows});
            self.place(event, (STREAMS, task.stream), time);
        }
    }

    fn place(&mut self, mut event: Value, track @ (pid, tid): Track, time: Instant) {
        if self.tracks.insert(track) {
            let name = match pid {
                HOST => "thread",
                STREAMS => "stream",
                _ => "findings",
            };
            let name = json!({"ph": "M", "name": "thread_name", "pid": pid, "tid": tid, "args": {"name": name}});
            self.pending += &format!("{SEPARATOR}{name}");
        }
        (event["pid"], event["tid"], event["ts"]) = (pid.into(), tid.into(), microseconds(self.start, time).into());
        self.pending += &format!("{SEPARATOR}{event}");
    }

    fn write(&mut self, add_events: impl FnOnce(&mut Trace)) -> io::Result<()> {
        let end = match self.end {
            Some(end) => end,
            None => with_spare_descriptors(|| self.take_file())?,
        };
        add_events(self);
        let text = std::mem::take(&mut self.pending) + TAIL;
        check_file_size(end + text.len() as u64)?;
        with_spare_descriptors(|| {
            let file = File::options().read(true).write(true).open(&self.path)?;
            file.write_all_at(text.as_bytes(), end).inspect_err(|_| drop(timeline::mend(&file)))
        })?;
        self.end = Some(end + (text.len() - TAIL.len()) as u64);
        Ok(())
    }

    /// The first process of a run gets the path, and each other one its id in it. After an `exec`, the file goes on.
    fn take_file(&mut self) -> io::Result<u64> {
        let this = Process::current();
        let look = |path: &Path| open_locked(path).and_then(|file| Ok((Head::read(&file)?, file)));
        let (mut path, (mut head, mut file)) = (self.path.clone(), look(&self.path)?);
        let running = head.running().unwrap_or(this);
        if head.get::<Process>(OWNER).is_some_and(|owner| owner != this) {
            path = numbered(&path, this.id);
            drop(file);
            (head, file) = look(&path)?;
        }
        let origin = UNIX_EPOCH.elapsed().unwrap_or_default().saturating_sub(self.start.elapsed());
        let end = if head.get(OWNER) == Some(this) {
            let earlier = origin.saturating_sub(head.get(ORIGIN).map_or(origin, Duration::from_micros));
            self.start = self.start.checked_sub(earlier).unwrap_or(self.start);
            timeline::mend(&file)?
        } else {
            let marks = [mark(RUNNING, running), mark(OWNER, this), mark(ORIGIN, origin.as_micros())];
            let names = [(HOST, "host"), (STREAMS, "streams"), (FINDINGS.0, "aclsim")].map(|(pid, name)| {
                json!({"ph": "M", "name": "process_name", "pid": pid, "tid": 0, "args": {"name": name}}).to_string()
            });
            let start = format!("{}\n{}", timeline::head(&marks), names.join(SEPARATOR));
            replace(&path, &format!("{start}{TAIL}"))?;
            start.len() as u64
        };
        // An arrow takes more than a byte, so none before an `exec` has an id as high.
        (self.path, self.arrows) = (path, end);
        Ok(end)
    }
}

fn microseconds(start: Instant, end: Instant) -> f64 {
    end.duration_since(start).as_nanos() as f64 / 1000.0
}
