//! The card's generator of random numbers. Its algorithm is not published, so only the distributions are the card's.

use std::f64::consts::TAU;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use half::{bf16, f16};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::Span;
use crate::base::DataType::{self, *};
use crate::base::status::*;
use crate::base::{Bytes, Finding, Kind, Result};
use crate::runtime::queue::{Builtin, Effect};
use crate::runtime::{Handle, Session};

const COUNTER_BYTES: usize = 16;
/// A truncated normal number is drawn again until it is within this many deviations.
const TRUNCATION: f64 = 2.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Distribution {
    /// A bit for each number, which is set unless it is dropped.
    Dropout,
    Uniform,
    Normal,
    TruncatedNormal,
}

#[derive(Clone, Copy)]
pub enum Parameter {
    Bits(u64),
    /// In device memory, to be read when the task runs.
    At(&'static str, usize),
}

#[derive(Clone, Copy)]
pub struct Draw {
    pub distribution: Distribution,
    pub dtype: DataType,
    /// The seed, the count, and the distribution's two.
    pub parameters: [Parameter; 4],
    pub counter: usize,
    pub result: usize,
}

fn load(bytes: Bytes) -> u128 {
    bytes.iter().rev().fold(0, |value, byte| value << 8 | u128::from(byte.load(Relaxed)))
}

fn unit(bits: u64) -> f64 {
    (bits >> 11) as f64 / (1u64 << 53) as f64
}

impl Draw {
    fn result_bytes(&self, count: u64) -> usize {
        match self.distribution {
            Distribution::Dropout => count.div_ceil(8) as usize,
            _ => (count as usize).saturating_mul(self.dtype.size()),
        }
    }

    fn real(&self, bits: u64) -> f64 {
        match self.dtype {
            ACL_FLOAT16 => f16::from_bits(bits as u16).to_f64(),
            ACL_BF16 => bf16::from_bits(bits as u16).to_f64(),
            _ => f32::from_bits(bits as u32).into(),
        }
    }

    fn rounded(&self, value: f64) -> u64 {
        match self.dtype {
            ACL_FLOAT16 => f16::from_f64(value).to_bits().into(),
            ACL_BF16 => bf16::from_f64(value).to_bits().into(),
            _ => (value as f32).to_bits().into(),
        }
    }

    /// The bits of one number. `random` gives independent words for it.
    fn number(&self, [first, second]: [u64; 2], random: impl Fn(u64) -> u64) -> u64 {
        let (a, b) = (self.real(first), self.real(second));
        let normal = |pair: u64| {
            (-2.0 * libm::log(1.0 - unit(random(2 * pair)))).sqrt() * libm::cos(TAU * unit(random(2 * pair + 1)))
        };
        match (self.distribution, self.dtype) {
            (Distribution::Dropout, _) => (unit(random(0)) >= a).into(),
            (Distribution::Uniform, ACL_INT32 | ACL_UINT32 | ACL_INT64 | ACL_UINT64) => {
                let span = second.wrapping_sub(first) & u64::MAX >> (64 - self.dtype.bits());
                first.wrapping_add(((u128::from(random(0)) * u128::from(span)) >> 64) as u64)
            }
            (Distribution::Uniform, _) => {
                // Rounding must not reach the upper bound.
                Some(self.rounded(a + (b - a) * unit(random(0)))).filter(|&bits| self.real(bits) != b).unwrap_or(first)
            }
            (Distribution::Normal, _) => self.rounded(a + b * normal(0)),
            (Distribution::TruncatedNormal, _) => {
                self.rounded(a + b * (0..64).map(normal).find(|it| it.abs() <= TRUNCATION).unwrap_or(0.0))
            }
        }
    }

    /// `memory` has the result, the counter, and the parameters that are on the device.
    fn run(&self, memory: &[Bytes]) -> Result<()> {
        let mut on_device = memory[2..].iter();
        let [seed, count, first, second] = self.parameters.map(|parameter| match parameter {
            Parameter::Bits(bits) => bits,
            Parameter::At(..) => on_device.next().map_or(0, |bytes| load(bytes) as u64),
        });
        let Some(result) = memory[0].get(..self.result_bytes(count)) else {
            let message = format!("randomNum is {count}, but randomResultAddr has only {} bytes", memory[0].len());
            return Err(Finding::new(Kind::OutOfBounds, message).refuse(ACL_ERROR_RT_TS_ERROR));
        };
        let counter = load(memory[1]);
        let number = |position: u64| {
            let place = counter.wrapping_add(position.into());
            let word = |round: u64| [place as u64, (place >> 64) as u64, round];
            self.number([first, second], |round| xxh3_64_with_seed(bytemuck::bytes_of(&word(round)), seed))
        };
        if self.distribution == Distribution::Dropout {
            for (byte, start) in result.iter().zip((0..).step_by(8)) {
                byte.store((start..count.min(start + 8)).map(|at| (number(at) as u8) << (at - start)).sum(), Relaxed);
            }
        } else {
            for (element, position) in result.chunks(self.dtype.size()).zip(0..) {
                element.iter().zip(number(position).to_le_bytes()).for_each(|(to, from)| to.store(from, Relaxed));
            }
        }
        Ok(())
    }
}

impl Session {
    pub fn draw_random(&mut self, draw: Draw, stream: Handle) -> Result<()> {
        let id = self.open_stream(stream)?;
        let length = match draw.parameters[1] {
            Parameter::Bits(0) => return Ok(()),
            Parameter::Bits(count) => draw.result_bytes(count),
            Parameter::At(..) => {
                let allocation = self.allocation_at("randomResultAddr", draw.result).ok().flatten();
                allocation.map_or(1, |(addresses, _)| addresses.end.saturating_sub(draw.result).max(1))
            }
        };
        let is_counted_later = matches!(draw.parameters[1], Parameter::At(..));
        let first_bytes = if is_counted_later { 1 } else { length };
        let mut spans: Vec<Span> = vec![
            ("randomResultAddr", draw.result, first_bytes, true),
            ("randomCounterAddr", draw.counter, COUNTER_BYTES, false),
        ];
        for (position, parameter) in draw.parameters.into_iter().enumerate() {
            if let Parameter::At(name, address) = parameter {
                spans.push((name, address, if position < 2 { size_of::<u64>() } else { draw.dtype.size() }, false));
            }
        }
        let (mut regions, accesses) = self.bind_spans(id, &spans)?;
        let mut claimed = accesses.clone();
        if is_counted_later {
            // Only its first byte is sure to be written, and so to race; any up to the end of its allocation may be.
            let (mut rest, all) = self.bind_spans(id, &[("randomResultAddr", draw.result, length, true)])?;
            (regions[0], claimed[0]) = (rest.remove(0), all[0].clone());
            claimed.extend(all.into_iter().skip(1));
        }
        let effect = Effect::Run(Arc::new(move |memory| draw.run(memory)));
        self.enqueue_builtin(id, accesses, Builtin { regions, claimed, effect })
    }
}
