//! Random programs that are ordered barely enough, and now and then not quite.

use fastrand::Rng;

use super::oracle::{Byte, Effect, NodeId, Work};
use super::script::{EVENTS, STREAMS, Script};

/// As in `prelude.h`: the slots of `memory`, device ones first, and their size.
const DEVICE_SLOTS: usize = 3;
const SLOTS: usize = 5;
const SIZE: usize = 32;

#[derive(Clone, Copy)]
struct View {
    slot: usize,
    buffer: usize,
    start: usize,
    width: usize,
    height: usize,
    pitch: usize,
}

/// A line that touches memory.
struct Step {
    line: String,
    place: Place,
    work: Work,
}

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Stream(usize),
    Host,
    /// On the host, once the stream has finished.
    HostAfter(usize),
    /// A plain load or store, which the library cannot see, so it is never made to race.
    HostUnseen,
}

struct Generator {
    rng: Rng,
    script: Script,
    /// The number of the buffer in each slot; a free puts a new one there.
    buffers: [usize; SLOTS],
    /// The chance that a race is left in.
    carelessness: f32,
}

impl View {
    fn bytes(self) -> Vec<Byte> {
        let row = |row| (0..self.width).map(move |column| (self.buffer, self.start + row * self.pitch + column));
        (0..self.height).flat_map(row).collect()
    }

    fn address(self) -> String {
        format!("memory[{}] + {}", self.slot, self.start)
    }
}

pub fn program(seed: u64) -> Script {
    let mut rng = Rng::with_seed(seed);
    let (carelessness, length) = ([0.0, 0.0, 0.15, 1.0][rng.usize(..4)], rng.usize(10..70));
    // Without waits on the host the histories grow long.
    let choices = if rng.usize(..4) == 0 { 20 } else { 24 };
    let buffers = std::array::from_fn(|slot| slot);
    let mut generator = Generator { rng, script: Script::default(), buffers, carelessness };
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
                let step = self.queued_step(stream);
                self.add(step);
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
                let step = self.host_step(stream);
                self.add(step);
            }
        }
    }

    fn view(&mut self, slot: usize, (width, height): (usize, usize)) -> View {
        let pitch = self.rng.usize(width..=SIZE / height);
        let start = self.rng.usize(..=SIZE - (height - 1) * pitch - width);
        View { slot, buffer: self.buffers[slot], start, width, height, pitch }
    }

    /// Two views of one shape in different device buffers, and one in a pinned buffer.
    fn views(&mut self, has_rows: bool) -> [View; 3] {
        let shape = if has_rows { (self.rng.usize(1..4), self.rng.usize(2..6)) } else { (self.rng.usize(1..14), 1) };
        let first = self.rng.usize(..DEVICE_SLOTS);
        let second = (first + self.rng.usize(1..DEVICE_SLOTS)) % DEVICE_SLOTS;
        [first, second, self.rng.usize(DEVICE_SLOTS..SLOTS)].map(|slot| self.view(slot, shape))
    }

    fn queued_step(&mut self, stream: usize) -> Step {
        let (choice, has_rows) = (self.rng.usize(..6), self.rng.bool());
        let [device, other, pinned] = self.views(has_rows && choice > 1);
        let (line, work) = match choice {
            0 if self.rng.bool() => copy(device, other, Some(stream)),
            0 | 1 => self.fill(device, Some(stream)),
            2 => copy(device, pinned, Some(stream)),
            3 => copy(pinned, device, Some(stream)),
            _ => {
                let workspace = if self.rng.usize(..6) == 0 { self.rng.usize(..STREAMS) } else { stream };
                let tensor = |view: View| {
                    format!("view({}, {}, {}, {}, {})", view.slot, view.start, view.height, view.width, view.pitch)
                };
                let writes = device.bytes().into_iter().chain([(usize::MAX, workspace)]).collect();
                let line = format!("LAUNCH({}, {}, {workspace}, streams[{stream}]);", tensor(device), tensor(other));
                (line, Work { effect: Effect::Copy, reads: other.bytes(), writes })
            }
        };
        Step { line, place: Place::Stream(stream), work }
    }

    fn host_step(&mut self, stream: usize) -> Step {
        let (choice, has_rows) = (self.rng.usize(..7), self.rng.bool());
        let [device, _, pinned] = self.views(has_rows && choice < 2);
        let (place, (line, work)) = match choice {
            0 => (Place::Host, copy(device, pinned, None)),
            1 => (Place::Host, copy(pinned, device, None)),
            2 => (Place::Host, self.fill(device, None)),
            3 => (Place::Host, print("PRINT_DEVICE(", device)),
            4 if !self.script.is_held(self.script.tail(stream)) => {
                (Place::HostAfter(stream), print(&format!("PRINT_AFTER(streams[{stream}], "), device))
            }
            5 => (Place::HostUnseen, print("print_bytes(", pinned)),
            _ => {
                let value = self.rng.u8(1..);
                let line = format!("memset({}, {value}, {});", pinned.address(), pinned.width);
                (Place::HostUnseen, (line, Work { effect: Effect::Fill(value), reads: vec![], writes: pinned.bytes() }))
            }
        };
        Step { line, place, work }
    }

    fn fill(&mut self, to: View, stream: Option<usize>) -> (String, Work) {
        let (value, (suffix, last)) = (self.rng.u8(1..), asynchronous(stream));
        let line = format!("OK(aclrtMemset{suffix}({}, {1}, {value}, {1}{last}));", to.address(), to.width);
        (line, Work { effect: Effect::Fill(value), reads: vec![], writes: to.bytes() })
    }

    fn whole(&self, slot: usize) -> View {
        View { slot, buffer: self.buffers[slot], start: 0, width: SIZE, height: 1, pitch: SIZE }
    }

    fn replace_buffer(&mut self) {
        let slot = self.rng.usize(..SLOTS);
        let is_pinned = slot >= DEVICE_SLOTS;
        let line = format!("OK(aclrtFree{}(memory[{slot}])); allocate({slot});", if is_pinned { "Host" } else { "" });
        let work = Work { effect: Effect::Free { is_pinned }, reads: vec![], writes: self.whole(slot).bytes() };
        if self.add(Step { line, place: Place::Host, work }) {
            self.buffers[slot] = SLOTS + self.script.lines.len();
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
                Place::Host | Place::HostUnseen => attempt.on_host(line, &[], work),
            };
            // The record that releases held work may yet order it.
            let is_decided = |task: NodeId| !attempt.is_held(Some(task));
            let race = attempt
                .graph
                .races_of(node)
                .find(|race| race.kind.ends_with("in-flight") || is_decided(race.theirs) && is_decided(race.ours));
            match race.and_then(|race| attempt.graph.nodes[race.theirs].stream) {
                Some(other) if place == Place::HostUnseen || self.rng.f32() >= self.carelessness => {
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
                print(if slot < DEVICE_SLOTS { "PRINT_DEVICE(" } else { "print_bytes(" }, self.whole(slot));
            self.script.on_host(line, &[], work);
        }
        self.script
    }
}

/// The ending of the function's name, and its last argument.
fn asynchronous(stream: Option<usize>) -> (&'static str, String) {
    stream.map_or(("", String::new()), |stream| ("Async", format!(", streams[{stream}]")))
}

fn copy(to: View, from: View, stream: Option<usize>) -> (String, Work) {
    let kind = match (to.slot < DEVICE_SLOTS, from.slot < DEVICE_SLOTS) {
        (true, true) => "ACL_MEMCPY_DEVICE_TO_DEVICE",
        (true, false) => "ACL_MEMCPY_HOST_TO_DEVICE",
        _ => "ACL_MEMCPY_DEVICE_TO_HOST",
    };
    let ((suffix, last), View { width, height, .. }) = (asynchronous(stream), to);
    let (target, source) = (to.address(), from.address());
    let call = match height {
        1 => format!("{suffix}({target}, {width}, {source}, {width}"),
        _ => format!("2d{suffix}({target}, {}, {source}, {}, {width}, {height}", to.pitch, from.pitch),
    };
    let work = Work { effect: Effect::Copy, reads: from.bytes(), writes: to.bytes() };
    (format!("OK(aclrtMemcpy{call}, {kind}{last}));"), work)
}

fn print(opening: &str, from: View) -> (String, Work) {
    let line = format!("{opening}{}, {});", from.address(), from.width);
    (line, Work { effect: Effect::Print, reads: from.bytes(), writes: vec![] })
}
