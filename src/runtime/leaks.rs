//! What the program has left over at a reset or at exit.

use std::collections::{BTreeMap, BTreeSet};

use super::{Handle, State, Table};
use crate::base::{Finding, Kind, Record, Role, Site};

/// Objects that the program never released, by the call that made them.
#[derive(Default)]
pub(super) struct Leaks(BTreeMap<Site, Leak>);

struct Leak {
    what: String,
    count: u64,
    bytes: usize,
}

impl Leaks {
    pub fn add(&mut self, created: Site, what: impl ToString, bytes: usize) {
        let leak = self.0.entry(created).or_insert_with(|| Leak { what: what.to_string(), count: 0, bytes: 0 });
        leak.count += 1;
        leak.bytes += bytes;
    }

    pub fn add_table<T>(&mut self, table: &Table<T>, except: &BTreeSet<Handle>) {
        let leaked = table.iter().filter(|(handle, ..)| !except.contains(handle));
        leaked.for_each(|(_, _, created)| self.add(created, table.kind(), 0));
    }
}

impl State {
    /// `reclaimer` is the call that takes the objects away; `None` at exit.
    pub(super) fn report_leaks(&mut self, leaks: Leaks, reclaimer: Option<Site>) {
        for (site, Leak { what, count, bytes }) in leaks.0 {
            let size = if bytes > 0 { format!(" ({bytes} bytes)") } else { String::new() };
            let moment = reclaimer.map_or("exit", |call| call.function);
            let mut finding = Finding::new(Kind::Leak, format!("{what} made here{size} was still alive at {moment}"));
            finding.related.extend(reclaimer.map(|call| (Role::Destruction, call)));
            self.observer.observe(&Record::Found { site, finding: &finding, count });
        }
    }

    pub fn report_leaks_at_exit(&mut self) {
        let mut leaks = Leaks::default();
        let default_streams = self.contexts.iter().map(|(_, context, _)| context.default_stream).collect();
        leaks.add_table(&self.stream_handles, &default_streams);
        leaks.add_table(&self.events, &BTreeSet::new());
        leaks.add_table(&self.notifies.table, &BTreeSet::new());
        leaks.add_table(&self.allocators.descriptions, &BTreeSet::new());
        leaks.add_table(&self.executors, &BTreeSet::new());
        self.list_leaked_graphs(&mut leaks);
        leaks.add_table(&self.collectives.handles, &BTreeSet::new());
        self.descriptors.list_leaks(&mut leaks);
        self.memory.list_leaks(&mut leaks);
        self.report_leaks(leaks, None);
    }
}
