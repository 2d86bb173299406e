//! Single lines that touch memory, drawn at random.

use fastrand::Rng;

use super::oracle::{Byte, Effect, Work};
use super::script::STREAMS;

/// As in `prelude.h`: the slots of `memory`, device ones first, and their size.
pub const DEVICE_SLOTS: usize = 3;
pub const SLOTS: usize = 5;
const SIZE: usize = 32;
/// Only a stray store writes this, so that it is sure to change its bytes.
const STRAY_VALUE: u8 = 255;

#[derive(Clone, Copy)]
pub struct View {
    slot: usize,
    buffer: usize,
    start: usize,
    width: usize,
    height: usize,
    pitch: usize,
}

/// A line that touches memory.
pub struct Step {
    pub line: String,
    pub place: Place,
    pub work: Work,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    Stream(usize),
    Host,
    /// On the host, once the stream has finished.
    HostAfter(usize),
}

pub struct Steps {
    pub rng: Rng,
    /// The number of the buffer in each slot; a free puts a new one there.
    pub buffers: [usize; SLOTS],
}

impl View {
    pub fn bytes(self) -> Vec<Byte> {
        let row = |row| (0..self.width).map(move |column| (self.buffer, self.start + row * self.pitch + column));
        (0..self.height).flat_map(row).collect()
    }

    fn tensor(self) -> String {
        format!("view({}, {}, {}, {}, {})", self.slot, self.start, self.height, self.width, self.pitch)
    }

    fn address(self) -> String {
        format!("memory[{}] + {}", self.slot, self.start)
    }
}

impl Steps {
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

    pub fn queued_step(&mut self, stream: usize) -> Step {
        let (choice, has_rows) = (self.rng.usize(..6), self.rng.bool());
        let [device, other, pinned] = self.views(has_rows && choice > 1);
        let (line, work) = match choice {
            0 if self.rng.bool() => copy(device, other, Some(stream)),
            0 | 1 => self.fill(device, Some(stream)),
            2 => copy(device, pinned, Some(stream)),
            3 => copy(pinned, device, Some(stream)),
            _ => {
                let workspace = if self.rng.usize(..6) == 0 { self.rng.usize(..STREAMS) } else { stream };
                let writes = device.bytes().into_iter().chain([(usize::MAX, workspace)]).collect();
                let line = format!("LAUNCH({}, {}, {workspace}, streams[{stream}]);", device.tensor(), other.tensor());
                (line, Work::new(Effect::Copy, other.bytes(), writes))
            }
        };
        Step { line, place: Place::Stream(stream), work }
    }

    pub fn host_step(&mut self, stream: usize) -> Step {
        let (choice, has_rows) = (self.rng.usize(..7), self.rng.bool());
        let [device, _, pinned] = self.views(has_rows && choice < 2);
        let (place, (line, work)) = match choice {
            0 => (Place::Host, copy(device, pinned, None)),
            1 => (Place::Host, copy(pinned, device, None)),
            2 => (Place::Host, self.fill(device, None)),
            3 => (Place::Host, print("PRINT_DEVICE(", device)),
            4 => (Place::HostAfter(stream), print(&format!("PRINT_AFTER(streams[{stream}], "), device)),
            5 => (Place::Host, unseen(print("print_bytes(", pinned))),
            _ => (Place::Host, store(pinned, self.rng.u8(1..STRAY_VALUE))),
        };
        Step { line, place, work }
    }

    pub fn stray_store(&mut self) -> Step {
        let [.., pinned] = self.views(false);
        let (line, work) = store(pinned, STRAY_VALUE);
        Step { line, place: Place::Host, work }
    }

    /// It copies from one pinned buffer to the other, or does nothing.
    pub fn callback(&mut self, stream: usize) -> Step {
        let (shape, first) = ((self.rng.usize(..3) * self.rng.usize(1..5), 1), self.rng.usize(..2));
        let [to, from] = [first, 1 - first].map(|slot| self.view(DEVICE_SLOTS + slot, shape));
        let line = format!("CALL_BACK({}, {}, {}, streams[{stream}]);", to.address(), from.address(), to.width);
        let (line, work) = unseen((line, Work::new(Effect::Copy, from.bytes(), to.bytes())));
        Step { line, place: Place::Stream(stream), work }
    }

    /// Writes or reads two rows of a table.
    pub fn indexed_step(&mut self, stream: usize) -> Step {
        let (width, height, slot) = (self.rng.usize(1..4), self.rng.usize(3..9), self.rng.usize(..DEVICE_SLOTS));
        let other_slot = (slot + self.rng.usize(1..DEVICE_SLOTS)) % DEVICE_SLOTS;
        let (table, other) = (self.view(slot, (width, height)), self.view(other_slot, (width, 2)));
        let first = self.rng.usize(..height);
        let rows = [first, (first + self.rng.usize(1..height)) % height];
        let picked = rows.iter().flat_map(|row| table.bytes()[row * width..][..width].to_vec()).collect();
        let (operator, reads, mut writes) = match self.rng.usize(..3) {
            0 => ("IndexSelect", picked, other.bytes()),
            _ => ("InplaceIndexCopy", other.bytes(), picked),
        };
        writes.push((usize::MAX, stream));
        let line =
            format!("INDEXED({operator}, {}, {}, {}, {}, {stream});", table.tensor(), other.tensor(), rows[0], rows[1]);
        Step { line, place: Place::Stream(stream), work: Work::new(Effect::Copy, reads, writes) }
    }

    fn fill(&mut self, to: View, stream: Option<usize>) -> (String, Work) {
        let (value, (suffix, last)) = (self.rng.u8(1..STRAY_VALUE), asynchronous(stream));
        let line = format!("OK(aclrtMemset{suffix}({}, {1}, {value}, {1}{last}));", to.address(), to.width);
        (line, Work::new(Effect::Fill(value), vec![], to.bytes()))
    }

    pub fn whole(&self, slot: usize) -> View {
        View { slot, buffer: self.buffers[slot], start: 0, width: SIZE, height: 1, pitch: SIZE }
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
    let work = Work::new(Effect::Copy, from.bytes(), to.bytes());
    (format!("OK(aclrtMemcpy{call}, {kind}{last}));"), work)
}

pub fn print(opening: &str, from: View) -> (String, Work) {
    let line = format!("{opening}{}, {});", from.address(), from.width);
    (line, Work::new(Effect::Print, from.bytes(), vec![]))
}

fn store(to: View, value: u8) -> (String, Work) {
    let line = format!("memset({}, {value}, {});", to.address(), to.width);
    unseen((line, Work::new(Effect::Fill(value), vec![], to.bytes())))
}

fn unseen((line, work): (String, Work)) -> (String, Work) {
    (line, Work { is_unseen: true, ..work })
}
