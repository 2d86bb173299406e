//! Compares the memory after a call with what is expected, and words the first difference.

use super::data::Data;
use super::expected::{Expected, Slot};
use super::number::{Number, decode, lane_bits};
use super::operand::{GUARD, Operand, for_each_element};
use crate::dtype::{Class, Dtype};

/// Memory is compared lane by lane only in the blocks of this many bytes that differ.
const BLOCK: usize = 64;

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

/// `memory` has what each tensor's buffer holds after the call. A tensor that is not in `outputs` must be unchanged.
pub fn compare(data: &Data, outputs: &[Expected], memory: &[Vec<u8>]) -> Option<Mismatch> {
    data.tensors().zip(memory).enumerate().find_map(|(tensor, (operand, actual))| {
        let output = outputs.iter().find(|output| std::ptr::eq(operand, output.out));
        let low = output.map_or(&operand.bytes[..], Expected::low);
        if actual == low {
            return None;
        }
        let (lane, width) = (operand.dtype.lane(), operand.dtype.lane().size()?);
        let changed =
            actual.chunks(BLOCK).zip(low.chunks(BLOCK)).enumerate().filter(|(_, (actual, low))| actual != low);
        let positions =
            changed.flat_map(|(block, (bytes, _))| (block * BLOCK..).step_by(width).take(bytes.len() / width));
        let mut wrong = positions.filter_map(|position| {
            let slot = output.map(|output| output.slot_at(position));
            let high = output.filter(|_| slot == Some(Slot::Rounded)).map_or(low, Expected::high);
            let [actual, low, high] = [&actual[..], low, high].map(|bytes| &bytes[position..][..width]);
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
