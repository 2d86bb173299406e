//! The timeline, in the JSON trace format that Perfetto opens.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io;
use std::ops::Range;
use std::os::unix::fs::FileExt;
use std::path::Path;
use std::time::Instant;

use serde_json::{Value, json};

use crate::base::{Record, Role, Site, TaskId};
use aclsim_protocol::report;

const HEAD: &str = "{\"displayTimeUnit\":\"ns\",\"traceEvents\":[";
/// Written after every batch and overwritten by the next, so that the file is whole whenever the process dies.
const TAIL: &str = "\n]}\n";
const BATCH_BYTES: usize = 64 << 10;

/// A row of the timeline: a process and a thread, in the format's terms. Perfetto puts the number after the name.
type Track = (u32, u64);
/// Only process 0 can have a thread 0, and streams are numbered from 0.
const STREAMS: u32 = 0;
const HOST: u32 = 1;
const FINDINGS: Track = (2, 1);

pub struct Trace {
    file: File,
    written: u64,
    batch: String,
    start: Instant,
    describe: fn(Site, Role) -> report::Site,
    locations: BTreeMap<usize, String>,
    tracks: BTreeSet<Track>,
    arrows: u64,
}

impl Trace {
    pub fn create(path: &Path, describe: fn(Site, Role) -> report::Site) -> io::Result<Trace> {
        let name = |pid, name| json!({"ph": "M", "name": "process_name", "pid": pid, "tid": 0, "args": {"name": name}});
        let mut trace = Trace {
            file: File::create(path)?,
            written: 0,
            batch: format!("{HEAD}\n{}", name(HOST, "host")),
            start: Instant::now(),
            describe,
            locations: BTreeMap::new(),
            tracks: BTreeSet::new(),
            arrows: 0,
        };
        trace.push(&name(STREAMS, "streams"));
        trace.push(&name(FINDINGS.0, "aclsim"));
        trace.write().map(|()| trace)
    }

    pub fn follow(&mut self, record: &Record) {
        match record {
            Record::Called { site, thread, span, status } => {
                let track = (HOST, thread.unsigned_abs().into());
                self.slice(track, "call", *site, span, json!({ "status": status }));
            }
            Record::Ran { task, span, released_by } => {
                self.slice((STREAMS, task.stream), "task", task.site, span, json!({ "ticket": task.ticket }));
                released_by.iter().for_each(|&(record, reached)| self.arrow(record, reached, *task, span.start));
            }
            _ => {}
        }
    }

    pub fn add_finding(&mut self, finding: &report::Finding) {
        let sites: Vec<_> = finding.sites.iter().map(|site| format!("{}: {site}", site.role)).collect();
        let args =
            json!({"severity": finding.severity, "message": finding.message, "sites": sites, "fix": finding.fix});
        let event = json!({"ph": "i", "s": "t", "cat": "finding", "name": finding.kind, "args": args});
        self.place(event, FINDINGS, Instant::now());
    }

    fn slice(&mut self, track: Track, category: &str, site: Site, span: &Range<Instant>, mut args: Value) {
        let location =
            self.locations.entry(site.address).or_insert_with(|| (self.describe)(site, Role::Call).location());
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
            self.push(&json!({"ph": "M", "name": "thread_name", "pid": pid, "tid": tid, "args": {"name": name}}));
        }
        (event["pid"], event["tid"], event["ts"]) = (pid.into(), tid.into(), microseconds(self.start, time).into());
        self.push(&event);
    }

    fn push(&mut self, event: &Value) {
        self.batch += &format!(",\n{event}");
        if self.batch.len() >= BATCH_BYTES {
            self.flush();
        }
    }

    pub fn flush(&mut self) {
        // After a failed write the file keeps its last whole state, and the batch is dropped.
        if self.write().is_err() {
            let _ = self.file.write_all_at(TAIL.as_bytes(), self.written);
            let _ = self.file.set_len(self.written + TAIL.len() as u64);
        }
        self.batch.clear();
    }

    fn write(&mut self) -> io::Result<()> {
        let length = self.batch.len();
        self.batch += TAIL;
        self.file.write_all_at(self.batch.as_bytes(), self.written)?;
        self.written += length as u64;
        self.batch.clear();
        Ok(())
    }
}

fn microseconds(start: Instant, end: Instant) -> f64 {
    end.duration_since(start).as_nanos() as f64 / 1000.0
}
