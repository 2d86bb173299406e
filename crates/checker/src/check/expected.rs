//! What an output's memory must hold after the call.

use super::number::{Number, Precision, encode};
use super::operand::{Operand, for_each_element};
use crate::dtype::{Class, Dtype};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Slot {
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

    pub fn view(&self) -> &Operand {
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

    /// The storage with the least value allowed in each slot.
    pub fn low(&self) -> &[u8] {
        &self.low
    }

    /// The same with the greatest, in the slots that are `Rounded`.
    pub fn high(&self) -> &[u8] {
        &self.high
    }

    /// What is expected of the byte at this position of the storage.
    pub fn slot_at(&self, position: usize) -> Slot {
        self.slots[position / self.out.size]
    }

    /// Whether any element of the output has a value to be compared.
    pub fn has_values(&self) -> bool {
        self.slots.iter().any(|slot| matches!(slot, Slot::Exact | Slot::Rounded))
    }
}
