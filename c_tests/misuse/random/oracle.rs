//! Happens-before by brute force: a graph with a node for every call and every task, searched for each question.
//!
//! It knows nothing of clocks, intervals or histories, and lists every byte.

use std::collections::BTreeMap;

/// A buffer's number and an offset in it.
pub type Byte = (usize, usize);
pub type NodeId = usize;

#[derive(Clone, Default)]
pub enum Effect {
    #[default]
    Nothing,
    Copy,
    Fill(u8),
    Print,
    Free {
        is_pinned: bool,
    },
}

#[derive(Clone, Default)]
pub struct Work {
    pub effect: Effect,
    pub reads: Vec<Byte>,
    /// A copy's targets, in the order of `reads`, and then any workspace.
    pub writes: Vec<Byte>,
    /// The program's own loads and stores, on the host or in a callback, which the library cannot see.
    pub is_unseen: bool,
}

#[derive(Clone)]
pub struct Node {
    pub line: usize,
    /// `None` on the host.
    pub stream: Option<usize>,
    pub follows: Vec<NodeId>,
    pub work: Work,
}

#[derive(Clone, Default)]
pub struct Graph {
    pub nodes: Vec<Node>,
}

/// Two nodes that must be ordered and are not. The host's node, if there is one, is `ours`.
#[derive(Clone, Copy, Debug)]
pub struct Race {
    pub kind: &'static str,
    pub ours: NodeId,
    pub theirs: NodeId,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Reported {
    pub kind: String,
    pub line: usize,
    pub other_line: usize,
    pub is_error: bool,
}

impl Work {
    pub fn new(effect: Effect, reads: Vec<Byte>, writes: Vec<Byte>) -> Work {
        Work { effect, reads, writes, is_unseen: false }
    }

    fn conflicts_with(&self, other: &Work) -> bool {
        let spoils = |a: &Work, b: &Work| a.writes.iter().any(|byte| b.reads.contains(byte) || b.writes.contains(byte));
        spoils(self, other) || spoils(other, self)
    }
}

impl Graph {
    /// Which nodes happen before this one, or are it.
    pub fn past(&self, node: NodeId) -> Vec<bool> {
        let (mut seen, mut stack) = (vec![false; self.nodes.len()], vec![node]);
        while let Some(node) = stack.pop() {
            if !std::mem::replace(&mut seen[node], true) {
                stack.extend(&self.nodes[node].follows);
            }
        }
        seen
    }

    /// The races of one node with tasks.
    pub fn races_of(&self, ours: NodeId) -> impl Iterator<Item = Race> {
        let (node, past) = (&self.nodes[ours], self.past(ours));
        let kind = match (node.stream, &node.work.effect) {
            (Some(_), _) => "stream-race",
            (None, Effect::Free { is_pinned: true }) => "host-buffer-in-flight",
            (None, Effect::Free { .. }) => "free-in-flight",
            (None, _) => "missing-sync",
        };
        // It is no excuse for a free that the work comes after it.
        let is_free = matches!(node.work.effect, Effect::Free { .. });
        let is_race = move |&theirs: &NodeId| {
            let other = &self.nodes[theirs];
            let is_unordered = || is_free || !self.past(theirs)[ours];
            other.stream.is_some() && !past[theirs] && node.work.conflicts_with(&other.work) && is_unordered()
        };
        (0..self.nodes.len()).filter(is_race).map(move |theirs| Race { kind, ours, theirs })
    }

    pub fn races(&self) -> Vec<Race> {
        (0..self.nodes.len()).flat_map(|node| self.races_of(node)).collect()
    }

    /// Whether the host stores into the source of an upload in flight.
    pub fn has_stray_store(&self) -> bool {
        self.races().iter().any(|race| self.nodes[race.ours].work.is_unseen)
    }

    pub fn callbacks(&self) -> impl Iterator<Item = NodeId> {
        (0..self.nodes.len()).filter(|&it| self.nodes[it].stream.is_some() && self.nodes[it].work.is_unseen)
    }

    /// The callbacks that have been queued, with all that they wait for, before the line.
    fn callbacks_before(&self, line: usize) -> impl Iterator<Item = Vec<bool>> {
        self.callbacks().map(|callback| self.past(callback)).filter(move |past| self.last_line(past) < line)
    }

    fn last_line(&self, past: &[bool]) -> usize {
        self.nodes.iter().zip(past).filter(|(_, is_past)| **is_past).map(|(node, _)| node.line).max().unwrap_or(0)
    }

    /// A race is a warning if the host could have waited for a callback that follows the other task, and else an error.
    fn judge_severity(&self, race: &Race, finding: &Reported) -> Result<(), String> {
        // A task that is held back is let go by a later line, and so may a callback be by that same line.
        let line = self.last_line(&self.past(race.ours));
        let is_excused = |line| self.callbacks_before(line).any(|past| past[race.theirs]);
        let is_right = if finding.is_error { !is_excused(line) } else { is_excused(line + 1) };
        if is_right { Ok(()) } else { Err(format!("wrong severity: {finding:?}")) }
    }

    /// Every finding must be a race, and every race must be reported, if only through a later task on the same stream:
    /// to wait for that one is to wait for both. One finding is enough for a free, and for a changed source of uploads.
    pub fn judge(&self, findings: &[Reported]) -> Result<(), String> {
        let (stray, races): (Vec<_>, Vec<_>) =
            self.races().into_iter().partition(|race| self.nodes[race.ours].work.is_unseen);
        let (changed, findings): (Vec<_>, Vec<_>) = findings.iter().partition(|found| {
            found.kind == "host-buffer-in-flight" && stray.iter().any(|race| self.nodes[race.theirs].line == found.line)
        });
        let has_callbacks = self.callbacks().next().is_some();
        if !stray.is_empty() && races.is_empty() && !changed.iter().any(|found| found.is_error || has_callbacks) {
            return Err(format!("missed: the store of line {}", self.nodes[stray[0].ours].line));
        }
        let name = |race: &Race| (race.kind, self.nodes[race.ours].line, self.nodes[race.theirs].line);
        let mut reported = Vec::new();
        for found in findings {
            let race = races.iter().find(|race| name(race) == (&found.kind, found.line, found.other_line));
            let race = race.ok_or(format!("false: {found:?}"))?;
            self.judge_severity(race, found)?;
            reported.push(race);
        }
        let is_covered = |ours: NodeId, theirs: NodeId| {
            let is_free = matches!(self.nodes[ours].work.effect, Effect::Free { .. });
            let stands_for = |task: NodeId| self.nodes[task].stream == self.nodes[theirs].stream && task >= theirs;
            reported.iter().any(|race| race.ours == ours && (is_free || stands_for(race.theirs)))
        };
        let missed =
            races.iter().find(|race| !is_covered(race.ours, race.theirs) && !is_covered(race.theirs, race.ours));
        missed.map_or(Ok(()), |race| Err(format!("missed: {:?}", name(race))))
    }

    /// What the program prints when its nodes run one at a time. Without a race, any allowed order gives the same.
    pub fn printed(&self) -> Vec<String> {
        let mut order: Vec<NodeId> = (0..self.nodes.len()).collect();
        order.sort_by_cached_key(|&node| self.past(node).into_iter().filter(|&is_past| is_past).count());
        let (mut memory, mut lines) = (BTreeMap::<Byte, u8>::new(), Vec::new());
        for Work { effect, reads, writes, .. } in order.into_iter().map(|node| &self.nodes[node].work) {
            let values: Vec<u8> = reads.iter().map(|byte| memory.get(byte).copied().unwrap_or(0)).collect();
            match *effect {
                Effect::Copy => memory.extend(writes.iter().copied().zip(values)),
                Effect::Fill(value) => memory.extend(writes.iter().map(|&byte| (byte, value))),
                Effect::Print => lines.push(values.iter().map(|value| format!("{value:02x}")).collect()),
                Effect::Nothing | Effect::Free { .. } => {}
            }
        }
        lines
    }
}
