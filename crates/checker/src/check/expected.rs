//! What an output's memory must hold after the call, and the comparison with what it does hold.

use super::data::{Data, GUARD, Operand, for_each_element};
use super::number::{Number, Precision, decode, encode, lane_bits};
use crate::dtype::{Class, Dtype};

/// Memory is compared lane by lane only in the blocks of this many bytes that differ.
const BLOCK: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Slot {
    Outside,
    /// In the view, and not to be written.
    Kept,
    Exact,
    /// Anything from `low` to `high`, and any NaN where these are NaN.
    Rounded,
    /// The contract does not say.
    Open,
}

/// What a result is held to.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standard {
    /// Whatever a correct card may give.
    Card,
    /// The one result that aclsim documents. The inputs must make every step exact in `FLOAT`.
    Aclsim,
}

pub struct Expected<'d> {
    pub out: &'d Operand,
    /// The output, if the call gives it another view.
    reshaped: Option<Operand>,
    pub standard: Standard,
    precision: Precision,
    slots: Vec<Slot>,
    low: Vec<u8>,
    /// Empty until a slot is `Rounded`.
    high: Vec<u8>,
}

/// The first lane that is wrong.
pub struct Mismatch {
    /// The position of the tensor among those of the call.
    pub tensor: usize,
    pub lane: Dtype,
    /// In bytes from the start of the leading guard.
    pub position: usize,
    /// The patterns of the least and the greatest value allowed.
    pub allowed: [u64; 2],
    /// If not, the bits themselves must be equal.
    pub is_range: bool,
    pub description: String,
}

impl<'d> Expected<'d> {
    /// An output that nothing has written yet. `None` if its view overlaps itself.
    pub fn untouched(out: &'d Operand, precision: Precision, standard: Standard) -> Option<Expected<'d>> {
        let mut slots = vec![Slot::Outside; out.bytes.len() / out.size];
        for_each_element(&out.shape, |at| {
            (std::mem::replace(&mut slots[out.slot(at)?], Slot::Kept) == Slot::Outside).then_some(())
        })?;
        Some(Expected { out, reshaped: None, standard, precision, slots, low: out.bytes.clone(), high: Vec::new() })
    }

    /// Makes later coordinates those of another view of the output's storage.
    pub fn reshape(&mut self, shape: &[i64], strides: &[i64]) {
        self.reshaped = Some(self.out.reshaped(shape, strides));
    }

    fn view(&self) -> &Operand {
        self.reshaped.as_ref().unwrap_or(self.out)
    }

    fn slot(&self, at: &[i64]) -> Option<usize> {
        self.view().slot(at).filter(|&slot| slot < self.slots.len())
    }

    fn set(&mut self, at: &[i64], kind: Slot, element: &[u8]) -> Option<()> {
        let slot = self.slot(at)?;
        self.low[slot * self.out.size..][..element.len()].copy_from_slice(element);
        self.slots[slot] = kind;
        Some(())
    }

    pub fn leave_open(&mut self, at: &[i64]) -> Option<()> {
        self.set(at, Slot::Open, &[])
    }

    pub fn exactly(&mut self, at: &[i64], element: &[u8]) -> Option<()> {
        self.set(at, Slot::Exact, element)
    }

    pub fn zero(&mut self, at: &[i64]) -> Option<()> {
        self.set(at, Slot::Exact, &[0; 16][..self.out.size])
    }

    /// An element of `source`: its very bits if the dtypes are equal, and else its value.
    pub fn copy(&mut self, at: &[i64], source: &Operand, from: &[i64]) -> Option<()> {
        if source.dtype == self.out.dtype {
            return self.set(at, Slot::Exact, source.element(from)?);
        }
        let number = source.number(from)?;
        if self.standard == Standard::Aclsim {
            return self.within(at, number.cast(self.out.dtype)?, 0.0);
        }
        let [real, _] = number.parts;
        // A device may round to 16 bits by way of 32.
        let rounds_twice = self.out.dtype.lane().bits == 16 && number.parts.iter().any(|&x| f64::from(x as f32) != x);
        match self.out.dtype.class {
            Class::Bool => self.integer(at, Some((number.magnitude != 0.0).into())),
            Class::Signed | Class::Unsigned => {
                self.integer(at, number.integer.or(real.is_finite().then_some(real as i128)))
            }
            _ => self.around(at, number, if rounds_twice { number.magnitude * f64::from(f32::EPSILON) } else { 0.0 }),
        }
    }

    /// An operand as arithmetic in `working` takes it. On a card, the tolerance covers that rounding.
    pub fn operand(&self, number: Number, working: Dtype) -> Option<Number> {
        if self.standard == Standard::Aclsim { number.cast(working) } else { Some(number) }
    }

    /// The result of arithmetic. `working` is the type that it was done in.
    pub fn compute(&mut self, at: &[i64], number: Number, working: Dtype) -> Option<()> {
        if self.standard == Standard::Aclsim {
            return self.within(at, number.cast(working)?.cast(self.out.dtype)?, 0.0);
        }
        let (least, most) = working.bounds();
        let integer = match number.integer.filter(|_| working.is_integer()) {
            Some(_) if working.class == Class::Bool => Some((number.magnitude != 0.0).into()),
            // Some kernels wrap around and some saturate.
            Some(value) if !(least..=most).contains(&value) || number.magnitude > most as f64 => {
                return self.leave_open(at);
            }
            other => other,
        };
        if self.out.dtype.is_integer() {
            return self.integer(at, integer);
        }
        match self.precision.tolerance(number) {
            Some(tolerance) => self.around(at, integer.map_or(number, Number::whole), tolerance),
            None => self.leave_open(at),
        }
    }

    fn integer(&mut self, at: &[i64], value: Option<i128>) -> Option<()> {
        self.out.dtype.is_everyday().then_some(())?;
        match value.and_then(|value| Number::whole(value).to_bytes(self.out.dtype)) {
            Some(element) => self.set(at, Slot::Exact, &element),
            None => self.leave_open(at),
        }
    }

    fn around(&mut self, at: &[i64], number: Number, tolerance: f64) -> Option<()> {
        if !number.magnitude.is_finite() {
            return self.leave_open(at);
        }
        self.within(at, number, tolerance)
    }

    /// Any value that is at most `tolerance` away from `number` before it is rounded to the output's type.
    pub fn within(&mut self, at: &[i64], number: Number, tolerance: f64) -> Option<()> {
        let (lane, slot) = (self.out.dtype.lane(), self.slot(at)?);
        let bits = |part: f64, offset: f64| match lane.is_integer().then(|| lane.bounds()) {
            Some((least, most)) => Some(number.integer?.saturating_add(offset as i128).clamp(least, most) as u64),
            None => encode(lane, part + offset),
        };
        let width = lane.size()?;
        self.high.resize(self.low.len(), 0);
        for (start, part) in (slot * self.out.size..(slot + 1) * self.out.size).step_by(width).zip(number.parts) {
            for (bytes, offset) in [(&mut self.low, -tolerance), (&mut self.high, tolerance)] {
                bytes[start..][..width].copy_from_slice(&bits(part, offset)?.to_le_bytes()[..width]);
            }
        }
        self.slots[slot] = Slot::Rounded;
        Some(())
    }

    /// Whether any element of the output has a value to be compared.
    pub fn has_values(&self) -> bool {
        self.slots.iter().any(|slot| matches!(slot, Slot::Exact | Slot::Rounded))
    }
}

/// `memory` has what each tensor's buffer holds after the call. A tensor that is not in `outputs` must be unchanged.
pub fn compare(data: &Data, outputs: &[Expected], memory: &[Vec<u8>]) -> Option<Mismatch> {
    data.tensors().zip(memory).enumerate().find_map(|(tensor, (operand, actual))| {
        let output = outputs.iter().find(|output| std::ptr::eq(operand, output.out));
        let low = output.map_or(&operand.bytes, |output| &output.low);
        if actual == low {
            return None;
        }
        let (lane, width) = (operand.dtype.lane(), operand.dtype.lane().size()?);
        let changed =
            actual.chunks(BLOCK).zip(low.chunks(BLOCK)).enumerate().filter(|(_, (actual, low))| actual != low);
        let positions =
            changed.flat_map(|(block, (bytes, _))| (block * BLOCK..).step_by(width).take(bytes.len() / width));
        let mut wrong = positions.filter_map(|position| {
            let slot = output.map(|output| output.slots[position / operand.size]);
            let high = output.filter(|_| slot == Some(Slot::Rounded)).map_or(low, |output| &output.high);
            let [actual, low, high] = [actual, low, high].map(|bytes| &bytes[position..][..width]);
            let is_right = match slot {
                Some(Slot::Open) => true,
                Some(Slot::Rounded) => is_between(lane, [actual, low, high]),
                _ => actual == low,
            };
            (!is_right).then_some((position, slot, [actual, low, high]))
        });
        let (position, slot, lanes) = wrong.next()?;
        let [actual, low, high] = lanes.map(|bytes| show(lane, bytes));
        let place = place(output.map_or(operand, Expected::view), position);
        let expected = match slot {
            Some(Slot::Rounded) if low != high => format!("expected {low} to {high}"),
            Some(Slot::Exact | Slot::Rounded) => format!("expected {low}"),
            _ => format!("it was {low} and must not be written"),
        };
        let more = match wrong.count() {
            0 => String::new(),
            count => format!("; {count} more differ"),
        };
        let (allowed, is_range) = ([lanes[1], lanes[2]].map(lane_bits), slot == Some(Slot::Rounded));
        let description = format!("{place} is {actual}, {expected}{more}");
        Some(Mismatch { tensor, lane, position, allowed, is_range, description })
    })
}

fn is_between(lane: Dtype, lanes: [&[u8]; 3]) -> bool {
    if lane.is_integer() {
        let [actual, low, high] = lanes.map(|bytes| Number::read(lane, bytes).and_then(|number| number.integer));
        return (low..=high).contains(&actual);
    }
    let [actual, low, high] = lanes.map(|bytes| decode(lane, lane_bits(bytes)).unwrap_or(f64::NAN));
    if low.is_nan() { actual.is_nan() } else { (low..=high).contains(&actual) }
}

fn place(operand: &Operand, position: usize) -> String {
    let name = &operand.name;
    let part = match (operand.dtype.class, position % operand.size) {
        (Class::Complex, 0) => ".real",
        (Class::Complex, _) => ".imag",
        _ => "",
    };
    let mut coordinates = None;
    for_each_element(&operand.shape, |at| {
        coordinates = (operand.slot(at)? == position / operand.size).then(|| format!("{name}{at:?}{part}"));
        coordinates.is_none().then_some(())
    });
    let slot = (position / operand.size) as i64 - (GUARD / operand.size) as i64;
    coordinates.unwrap_or_else(|| format!("element {slot} of the storage of {name}, outside its view,"))
}

fn show(lane: Dtype, bytes: &[u8]) -> String {
    let bits = format!("0x{:01$x}", lane_bits(bytes), 2 * bytes.len());
    match (Number::read(lane, bytes).and_then(|number| number.integer), decode(lane, lane_bits(bytes))) {
        (Some(integer), _) => integer.to_string(),
        (_, Some(value)) if lane.bits == 64 => format!("{value:?} ({bits})"),
        (_, Some(value)) => format!("{:?} ({bits})", value as f32),
        _ => bits,
    }
}
