//! What the output's memory must hold after the call, and the comparison with what it does hold.

use super::data::{Data, GUARD, Operand, for_each_element};
use super::number::{Number, Precision, decode, encode, lane_bits, ordinal};
use super::operators::Role;
use crate::dtype::{Class, Dtype};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Slot {
    Outside,
    /// In the view, and not to be written.
    Kept,
    Exact,
    /// Anything from `low` to `high`.
    Rounded,
    /// The contract does not say.
    Open,
}

pub struct Expected<'d> {
    data: &'d Data<'d>,
    pub out: &'d Operand,
    precision: Precision,
    slots: Vec<Slot>,
    low: Vec<u8>,
    /// Empty until a slot is `Rounded`.
    high: Vec<u8>,
}

/// The first lane that is wrong.
pub struct Mismatch {
    pub argument: usize,
    /// In bytes from the start of the leading guard.
    pub position: usize,
    pub width: usize,
    /// The least and the greatest pattern allowed, in the order of floating-point numbers.
    pub allowed: [u64; 2],
    pub description: String,
}

impl<'d> Expected<'d> {
    /// An output that nothing has written yet. `None` if its view overlaps itself.
    pub fn untouched(data: &'d Data) -> Option<Expected<'d>> {
        let out = data.get(Role::Out)?;
        let mut slots = vec![Slot::Outside; out.bytes.len() / out.size];
        for_each_element(&out.shape, |at| {
            (std::mem::replace(&mut slots[out.slot(at)?], Slot::Kept) == Slot::Outside).then_some(())
        })?;
        let operands =
            [Role::Input, Role::Source, Role::Alpha, Role::Out].into_iter().filter_map(|role| data.get(role));
        let precision = Precision::of(operands.map(|operand| operand.dtype));
        Some(Expected { data, out, precision, slots, low: out.bytes.clone(), high: Vec::new() })
    }

    fn set(&mut self, at: &[i64], kind: Slot, element: &[u8]) -> Option<()> {
        let slot = self.out.slot(at)?;
        self.low[slot * self.out.size..][..element.len()].copy_from_slice(element);
        self.slots[slot] = kind;
        Some(())
    }

    pub fn leave_open(&mut self, at: &[i64]) -> Option<()> {
        self.set(at, Slot::Open, &[])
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

    /// The result of arithmetic. If it was on integers, `working` is the type that it was done in.
    pub fn compute(&mut self, at: &[i64], number: Number, working: Dtype) -> Option<()> {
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
        let (lane, slot) = (self.out.dtype.lane(), self.out.slot(at)?);
        let width = lane.size()?;
        self.high.resize(self.low.len(), 0);
        for (start, part) in (slot * self.out.size..(slot + 1) * self.out.size).step_by(width).zip(number.parts) {
            for (bytes, bound) in [(&mut self.low, part - tolerance), (&mut self.high, part + tolerance)] {
                bytes[start..][..width].copy_from_slice(&encode(lane, bound)?.to_le_bytes()[..width]);
            }
        }
        self.slots[slot] = Slot::Rounded;
        Some(())
    }

    /// Whether any element of the output has a value to be compared.
    pub fn has_values(&self) -> bool {
        self.slots.iter().any(|slot| matches!(slot, Slot::Exact | Slot::Rounded))
    }

    /// `memory` has what each tensor's buffer holds after the call.
    pub fn compare(&self, memory: &[Vec<u8>]) -> Option<Mismatch> {
        self.data.tensors().zip(memory).find_map(|((argument, operand), actual)| {
            let is_output = std::ptr::eq(operand, self.out);
            let low = if is_output { &self.low } else { &operand.bytes };
            if actual == low {
                return None;
            }
            let width = operand.dtype.lane().size()?;
            let mut wrong = (0..low.len()).step_by(width).filter_map(|position| {
                let slot = is_output.then(|| self.slots[position / operand.size]);
                let high = if slot == Some(Slot::Rounded) { &self.high } else { low };
                let [actual, low, high] = [actual, low, high].map(|bytes| &bytes[position..][..width]);
                let is_right = match slot {
                    Some(Slot::Open) => true,
                    Some(Slot::Rounded) => (ordinal(low)..=ordinal(high)).contains(&ordinal(actual)),
                    _ => actual == low,
                };
                (!is_right).then_some((position, slot, [actual, low, high]))
            });
            let (position, slot, lanes) = wrong.next()?;
            let [actual, low, high] = lanes.map(|lane| show(operand.dtype.lane(), lane));
            let place = self.place(argument, operand, position);
            let expected = match slot {
                Some(Slot::Rounded) if low != high => format!("expected {low} to {high}"),
                Some(Slot::Exact | Slot::Rounded) => format!("expected {low}"),
                _ => format!("it was {low} and must not be written"),
            };
            let more = match wrong.count() {
                0 => String::new(),
                count => format!("; {count} more differ"),
            };
            let (allowed, description) =
                ([lanes[1], lanes[2]].map(lane_bits), format!("{place} is {actual}, {expected}{more}"));
            Some(Mismatch { argument, position, width, allowed, description })
        })
    }

    fn place(&self, argument: usize, operand: &Operand, position: usize) -> String {
        let name = self.data.call.operator.parameters[argument].0;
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
