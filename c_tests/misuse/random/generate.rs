//! Random programs that are ordered barely enough, and now and then not quite.

use fastrand::Rng;

use super::oracle::{Effect, NodeId, Race, Work};
use super::script::{EVENTS, STREAMS, Script};
use super::steps::{DEVICE_SLOTS, Place, SLOTS, Step, Steps, print};

struct Generator {
    rng: Rng,
    script: Script,
    steps: Steps,
    /// The chance that a race is left in.
    carelessness: f32,
    has_callbacks: bool,
    /// Whether it has yet to make its one mistake: a store into the source of an upload in flight.
    wants_stray_store: bool,
}

pub fn program(seed: u64) -> Script {
    let mut rng = Rng::with_seed(seed);
    let (carelessness, length) = ([0.0, 0.0, 0.15, 1.0][rng.usize(..4)], rng.usize(10..70));
    // Without waits on the host the histories grow long.
    let choices = if rng.usize(..4) == 0 { 20 } else { 24 };
    let steps = Steps { rng: rng.fork(), buffers: std::array::from_fn(|slot| slot) };
    let (has_callbacks, wants_stray_store) = (rng.bool(), carelessness == 0.0 && rng.usize(..3) == 0);
    let mut generator =
        Generator { rng, script: Script::default(), steps, carelessness, has_callbacks, wants_stray_store };
    while generator.script.lines.len() < length {
        generator.add_something(choices);
    }
    generator.finish()
}

impl Generator {
    fn add_something(&mut self, choices: usize) {
        let (stream, event, way) = (self.rng.usize(..STREAMS), self.rng.usize(..EVENTS.len()), self.rng.usize(..12));
        match self.rng.usize(..choices) {
            0..=11 => {
                let step = match way {
                    0..=3 => self.steps.indexed_step(stream),
                    4 | 5 if self.has_callbacks => self.steps.callback(stream),
                    _ => self.steps.queued_step(stream),
                };
                self.add(step);
                self.try_stray_store();
            }
            12..=15 => self.script.record(event, stream),
            16..=18 => self.script.wait(stream, event),
            19 => self.script.reset(event, stream),
            20 => match way {
                0 => self.script.await_device(),
                1..=5 => self.script.await_stream(stream, way),
                _ => self.script.await_event(event, way),
            },
            21 if way < 6 => self.replace_buffer(),
            _ => {
                let step = self.steps.host_step(stream);
                self.add(step);
            }
        }
    }

    fn try_stray_store(&mut self) {
        if !self.wants_stray_store {
            return;
        }
        let (Step { line, work, .. }, mut attempt) = (self.steps.stray_store(), self.script.clone());
        let store = attempt.on_host(line, &[], work);
        let races: Vec<_> = attempt.graph.races_of(store).collect();
        let is_with_upload = |race: &Race| {
            let Work { writes, is_unseen, .. } = &attempt.graph.nodes[race.theirs].work;
            let is_overwritten = writes.iter().any(|byte| attempt.graph.nodes[store].work.writes.contains(byte));
            !is_unseen && !is_overwritten && !attempt.is_held(Some(race.theirs))
        };
        // A change while a callback runs cannot be told from the callback's own.
        let past = attempt.graph.past(store);
        let is_alone = attempt.graph.callbacks().all(|callback| past[callback]);
        if is_alone && !races.is_empty() && races.iter().all(is_with_upload) {
            (self.script, self.wants_stray_store) = (attempt, false);
        }
    }

    fn replace_buffer(&mut self) {
        let slot = self.rng.usize(..SLOTS);
        let is_pinned = slot >= DEVICE_SLOTS;
        let line = format!("OK(aclrtFree{}(memory[{slot}])); allocate({slot});", if is_pinned { "Host" } else { "" });
        let work = Work::new(Effect::Free { is_pinned }, vec![], self.steps.whole(slot).bytes());
        if self.add(Step { line, place: Place::Host, work }) {
            self.steps.buffers[slot] = SLOTS + self.script.lines.len();
        }
    }

    /// Adds the step, after some attempts to order it unless its race is to stay. False if those fail.
    fn add(&mut self, Step { line, place, work }: Step) -> bool {
        for _ in 0..4 {
            let (mut attempt, line, work) = (self.script.clone(), line.clone(), work.clone());
            let node = match place {
                Place::Stream(stream) => attempt.on_stream(line, stream, work),
                Place::HostAfter(stream) if attempt.is_held(attempt.tail(stream)) => return false,
                Place::HostAfter(stream) => attempt.on_host(line, &[attempt.tail(stream)], work),
                Place::Host => attempt.on_host(line, &[], work),
            };
            // The record that releases held work may yet order it.
            let is_decided = |task: NodeId| !attempt.is_held(Some(task));
            // What the library cannot see is never made to race.
            let is_unseen =
                |race: &Race| [race.ours, race.theirs].iter().any(|&it| attempt.graph.nodes[it].work.is_unseen);
            let counts =
                |race: &Race| race.kind.ends_with("in-flight") || is_decided(race.theirs) && is_decided(race.ours);
            let races = || attempt.graph.races_of(node);
            let race = races()
                .find(|race| is_unseen(race) && (place != Place::Host || counts(race)))
                .or_else(|| races().find(counts));
            match race.map(|race| (attempt.graph.nodes[race.theirs].stream, is_unseen(&race))) {
                Some((Some(other), is_unseen)) if is_unseen || self.rng.f32() >= self.carelessness => {
                    self.order_after(other, place)
                }
                _ => {
                    self.script = attempt;
                    return true;
                }
            }
        }
        false
    }

    /// Passes the order on through events and streams, and in the end to `place`.
    fn order_after(&mut self, stream: usize, place: Place) {
        let (event, via, way) = (self.rng.usize(..EVENTS.len()), self.rng.usize(..STREAMS), self.rng.usize(..12));
        let choice = self.rng.usize(..8);
        if choice > 0 {
            self.script.record(event, stream);
        }
        match (choice, place) {
            (0, _) => self.script.await_stream(stream, way),
            (1..=3, _) => {
                self.script.wait(via, event);
                self.order_after(via, place);
            }
            (5.., Place::Stream(own)) => self.script.wait(own, event),
            _ => self.script.await_event(event, way),
        }
    }

    fn finish(mut self) -> Script {
        if self.carelessness == 0.0 {
            (0..STREAMS).for_each(|stream| self.script.await_stream(stream, 3));
        }
        self.script.release_held_streams();
        self.script.await_device();
        for slot in 0..SLOTS {
            let (line, work) =
                print(if slot < DEVICE_SLOTS { "PRINT_DEVICE(" } else { "print_bytes(" }, self.steps.whole(slot));
            self.script.on_host(line, &[], work);
        }
        self.script
    }
}
