//! Turns the runtime's records into findings and a timeline. It changes no result and no status.
#![forbid(unsafe_code)]

mod adapter;
mod files;
mod races;
mod reporter;
mod shared_file;
mod spill;
mod trace;

use std::sync::{Arc, Mutex};

pub use files::{Destinations, print};
pub use reporter::{Host, Reporter};

use crate::base::{Observer, Record, Role, Site, StreamId, Ticket, lock};
use aclsim_protocol::report;
use races::Races;

pub struct Sanitizer {
    /// `None` with the checks off.
    races: Option<Races>,
    reporter: Arc<Mutex<Reporter>>,
    is_tracing: bool,
    trace_back: fn(Site) -> Site,
}

impl Sanitizer {
    pub fn new(reporter: Arc<Mutex<Reporter>>, checks: bool) -> Sanitizer {
        let is_tracing = lock(&reporter).is_tracing();
        let trace_back = lock(&reporter).host.trace_back;
        Sanitizer { races: checks.then(|| Races::new(trace_back)), reporter, is_tracing, trace_back }
    }
}

impl Observer for Sanitizer {
    fn observe(&mut self, record: &Record) {
        if self.is_tracing {
            lock(&self.reporter).trace(record);
        }
        match (record, &mut self.races) {
            (&Record::Injected { site, status }, _) => lock(&self.reporter).add_injection(site, status),
            (&Record::Found { site, finding, count }, Some(_)) => lock(&self.reporter).add(site, finding, count),
            (&Record::Replayed { site }, Some(_)) => lock(&self.reporter).note_replay(site),
            (_, Some(races)) => races.follow(record, &mut |site, finding| lock(&self.reporter).add(site, &finding, 1)),
            (_, None) => {}
        }
    }

    fn take_wanted(&mut self) -> Vec<(StreamId, Ticket)> {
        self.races.as_mut().map(Races::take_wanted).unwrap_or_default()
    }

    fn trace_back(&self, site: Site) -> Site {
        (self.trace_back)(site)
    }

    fn describe(&self, site: Site) -> report::Site {
        (lock(&self.reporter).host.describe)(site, Role::Call)
    }
}
