//! A program in the making: its lines of C, and the graph that the vendor's rules give those lines.

use super::oracle::{Graph, Node, NodeId, Work};

/// Stream 0 is the default one. There is one more, which only releases at the end what is still held.
pub const STREAMS: usize = 4;
/// As `prelude.h` creates them.
pub const EVENTS: [EventKind; 4] = [EventKind::Plain, EventKind::WithFlag, EventKind::WithFlag, EventKind::Ex];

#[derive(Clone, Copy, PartialEq)]
pub enum EventKind {
    Plain,
    WithFlag,
    Ex,
}

#[derive(Clone, Default)]
struct Event {
    latest: Option<NodeId>,
    is_reset: bool,
    /// The waits for its next record.
    waits: Vec<NodeId>,
}

#[derive(Clone, Default)]
pub struct Script {
    pub lines: Vec<String>,
    pub graph: Graph,
    host: Option<NodeId>,
    tails: [Option<NodeId>; STREAMS + 1],
    events: [Event; EVENTS.len()],
}

impl Script {
    fn add(&mut self, stream: Option<usize>, follows: Vec<NodeId>, work: Work) -> NodeId {
        self.graph.nodes.push(Node { line: self.lines.len(), stream, follows, work });
        self.graph.nodes.len() - 1
    }

    /// A line that works on the host, once `awaited` have finished.
    pub fn on_host(&mut self, line: String, awaited: &[Option<NodeId>], work: Work) -> NodeId {
        self.lines.push(line);
        let follows = awaited.iter().chain([&self.host]).flatten().copied().collect();
        let node = self.add(None, follows, work);
        *self.host.insert(node)
    }

    pub fn on_stream(&mut self, line: String, stream: usize, work: Work) -> NodeId {
        let call = self.on_host(line, &[], Work::default());
        let task = self.add(Some(stream), self.tails[stream].into_iter().chain([call]).collect(), work);
        *self.tails[stream].insert(task)
    }

    fn note(&mut self, line: String, awaited: &[Option<NodeId>]) {
        self.on_host(line, awaited, Work::default());
    }

    pub fn tail(&self, stream: usize) -> Option<NodeId> {
        self.tails[stream]
    }

    fn follows_any(&self, node: Option<NodeId>, others: &[NodeId]) -> bool {
        node.map(|node| self.graph.past(node)).is_some_and(|past| others.iter().any(|&other| past[other]))
    }

    /// Whether the node stands behind a wait for a record that is still to come.
    pub fn is_held(&self, node: Option<NodeId>) -> bool {
        self.events.iter().any(|event| self.follows_any(node, &event.waits))
    }

    /// Does nothing where the record would close a cycle.
    pub fn record(&mut self, event: usize, stream: usize) {
        if self.follows_any(self.tails[stream], &self.events[event].waits) {
            return;
        }
        let line = format!("OK(aclrtRecordEvent(events[{event}], streams[{stream}]));");
        let record = self.on_stream(line, stream, Work::default());
        let old = std::mem::replace(&mut self.events[event], Event { latest: Some(record), ..Event::default() });
        old.waits.into_iter().for_each(|wait| self.graph.nodes[wait].follows.push(record));
    }

    pub fn wait(&mut self, stream: usize, event: usize) {
        let call = format!("aclrtStreamWaitEvent(streams[{stream}], events[{event}])");
        let record = self.events[event].latest.filter(|_| !self.events[event].is_reset);
        match (record, EVENTS[event]) {
            (None, EventKind::Plain) => self.note(format!("EXPECT(107000, {call});"), &[]),
            (None, EventKind::Ex) => self.note(format!("OK({call});"), &[]),
            _ => {
                let wait = self.on_stream(format!("OK({call});"), stream, Work::default());
                match record {
                    Some(record) => self.graph.nodes[wait].follows.push(record),
                    None => self.events[event].waits.push(wait),
                }
            }
        }
    }

    /// The vendor defines a reset for one kind of event only.
    pub fn reset(&mut self, event: usize, stream: usize) {
        if EVENTS[event] == EventKind::WithFlag && !self.is_held(self.tails[stream]) {
            self.note(format!("OK(aclrtResetEvent(events[{event}], streams[{stream}]));"), &[]);
            self.events[event].is_reset = true;
        }
    }

    /// Waits in the way that `way` picks. A stream that is held is only asked, which must order nothing.
    pub fn await_stream(&mut self, stream: usize, way: usize) {
        let (handle, tail) = (format!("streams[{stream}]"), self.tails[stream]);
        if self.is_held(tail) {
            return self.note(format!("EXPECT(false, is_idle({handle}));"), &[]);
        }
        let line = match way % 4 {
            0 => format!("POLL(is_idle({handle}));"),
            1 => format!("OK(aclrtSynchronizeStreamWithTimeout({handle}, 100000));"),
            2 if stream != 0 => format!("OK(aclrtDestroyStream({handle})); OK(aclrtCreateStream(&{handle}));"),
            _ => format!("OK(aclrtSynchronizeStream({handle}));"),
        };
        self.note(line, &[tail]);
    }

    pub fn await_event(&mut self, event: usize, way: usize) {
        let (handle, Event { latest, is_reset, .. }) = (format!("events[{event}]"), self.events[event].clone());
        let line = match way % 3 {
            _ if is_reset || !self.events[event].waits.is_empty() => return,
            _ if self.is_held(latest) => return self.note(format!("EXPECT(false, is_recorded({handle}));"), &[]),
            0 if latest.is_some() => format!("POLL(is_recorded({handle}));"),
            1 if EVENTS[event] != EventKind::Ex => format!("POLL(is_complete({handle}));"),
            _ => format!("OK(aclrtSynchronizeEvent({handle}));"),
        };
        self.note(line, &[latest]);
    }

    pub fn await_device(&mut self) {
        let tails = self.tails;
        if !tails.iter().any(|&tail| self.is_held(tail)) {
            self.note("OK(aclrtSynchronizeDevice());".to_owned(), &tails);
        }
    }

    pub fn release_held_streams(&mut self) {
        for event in 0..EVENTS.len() {
            if !self.events[event].waits.is_empty() {
                self.record(event, STREAMS);
            }
        }
    }
}
