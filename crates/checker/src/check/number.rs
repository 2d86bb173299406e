//! The reference's arithmetic: wide numbers that remember how much rounding they may have met.

use std::ops::{Add, Mul};

use half::{bf16, f16};
use serde_json::Value;

use crate::dtype::{BF16, Class, DOUBLE, Dtype, FLOAT, FLOAT16};

#[derive(Debug, Clone, Copy)]
pub struct Number {
    /// The value, while only integers went into it.
    pub integer: Option<i128>,
    /// The real and the imaginary part.
    pub parts: [f64; 2],
    /// What the value would be if no term cancelled another.
    pub magnitude: f64,
    pub operations: u32,
}

impl Number {
    pub fn whole(value: i128) -> Number {
        Number { integer: Some(value), ..Number::complex(value as f64, 0.0) }
    }

    pub fn complex(real: f64, imaginary: f64) -> Number {
        Number { integer: None, parts: [real, imaginary], magnitude: real.abs() + imaginary.abs(), operations: 0 }
    }

    /// A number, a truth value, or a real and an imaginary part.
    pub fn from_json(value: &Value) -> Option<Number> {
        match value {
            Value::Bool(truth) => Some(Number::whole(i128::from(*truth))),
            Value::Number(number) => Some(Number::complex(number.as_f64()?, 0.0).integral_or(number.as_i128())),
            Value::Array(parts) if parts.len() == 2 => {
                Some(Number::complex(real_from_json(&parts[0])?, real_from_json(&parts[1])?))
            }
            Value::String(_) => Some(Number::complex(real_from_json(value)?, 0.0)),
            _ => None,
        }
    }

    /// The same value, as an integer if it is one.
    pub fn integral(self) -> Number {
        self.integral_or(self.integer)
    }

    fn integral_or(self, exact: Option<i128>) -> Number {
        let [real, imaginary] = self.parts;
        Number { integer: exact.or((real.fract() == 0.0 && imaginary == 0.0).then_some(real as i128)), ..self }
    }

    /// `None` for the types that have no arithmetic here.
    pub fn read(dtype: Dtype, element: &[u8]) -> Option<Number> {
        let (first, second) = element.split_at(dtype.lane().size()?);
        Some(match dtype.class {
            Class::Bool | Class::Unsigned => Number::whole(lane_bits(first).into()),
            Class::Signed => Number::whole(i128::from(lane_bits(first)) << (128 - dtype.bits) >> (128 - dtype.bits)),
            _ => Number::complex(decode(dtype.lane(), lane_bits(first))?, decode(dtype.lane(), lane_bits(second))?),
        })
    }

    /// The value after a conversion as aclsim makes it: to the nearest float, or toward zero and wrapping around.
    pub fn cast(self, dtype: Dtype) -> Option<Number> {
        let (least, most) = dtype.bounds();
        let value = match dtype.class {
            Class::Bool => Number::whole((self.parts != [0.0; 2]).into()),
            Class::Signed | Class::Unsigned => {
                let whole = self.integer.unwrap_or(self.parts[0] as i128);
                Number::whole(whole.checked_sub(least)?.rem_euclid(most - least + 1) + least)
            }
            Class::Complex => self,
            _ => Number::complex(self.parts[0], 0.0),
        };
        Number::read(dtype, &value.to_bytes(dtype)?)
    }

    /// The bytes of the nearest element. `None` if `dtype` cannot hold a value of this kind or size.
    pub fn to_bytes(self, dtype: Dtype) -> Option<Vec<u8>> {
        let (least, most) = dtype.bounds();
        let lanes = match dtype.class {
            Class::Complex => vec![encode(dtype.lane(), self.parts[0])?, encode(dtype.lane(), self.parts[1])?],
            Class::Float if self.parts[1] == 0.0 => vec![encode(dtype, self.parts[0])?],
            Class::Float | Class::Other => return None,
            _ => vec![self.integer.filter(|value| (least..=most).contains(value))? as u64],
        };
        let width = dtype.lane().size()?;
        Some(lanes.into_iter().flat_map(|bits| bits.to_le_bytes().into_iter().take(width)).collect())
    }
}

/// JSON has no numbers for NaN and the infinities, so they are strings.
pub fn real_from_json(value: &Value) -> Option<f64> {
    match value.as_str() {
        Some("nan") => Some(f64::NAN),
        Some("inf") => Some(f64::INFINITY),
        Some("-inf") => Some(f64::NEG_INFINITY),
        _ => value.as_f64(),
    }
}

impl Add for Number {
    type Output = Number;

    fn add(self, other: Number) -> Number {
        Number {
            integer: self.integer.zip(other.integer).and_then(|(a, b)| a.checked_add(b)),
            parts: [self.parts[0] + other.parts[0], self.parts[1] + other.parts[1]],
            magnitude: self.magnitude + other.magnitude,
            operations: self.operations + other.operations + 1,
        }
    }
}

impl Mul for Number {
    type Output = Number;

    fn mul(self, other: Number) -> Number {
        let ([a, b], [c, d]) = (self.parts, other.parts);
        Number {
            integer: self.integer.zip(other.integer).and_then(|(a, b)| a.checked_mul(b)),
            parts: [a * c - b * d, a * d + b * c],
            magnitude: self.magnitude * other.magnitude,
            operations: self.operations + other.operations + 1,
        }
    }
}

/// The coarsest floating-point type that a computation may pass through.
#[derive(Debug, Clone, Copy)]
pub struct Precision {
    epsilon: f64,
    smallest: f64,
    largest: f64,
}

impl Precision {
    /// Integers count as `FLOAT`, through which a device often takes them.
    pub fn of(dtypes: impl Iterator<Item = Dtype>) -> Precision {
        let widest = Precision { epsilon: f64::EPSILON, smallest: f64::MIN_POSITIVE, largest: f64::MAX };
        dtypes.fold(widest, |so_far, dtype| {
            let (epsilon, smallest, largest) = match dtype.lane() {
                DOUBLE => return so_far,
                FLOAT16 => (f16::EPSILON.to_f32(), f16::MIN_POSITIVE_SUBNORMAL.to_f32(), f16::MAX.to_f32()),
                BF16 => (bf16::EPSILON.to_f32(), f32::MIN_POSITIVE, bf16::MAX.to_f32()),
                _ => (f32::EPSILON, f32::MIN_POSITIVE, f32::MAX),
            };
            Precision {
                epsilon: so_far.epsilon.max(epsilon.into()),
                smallest: so_far.smallest.max(smallest.into()),
                largest: so_far.largest.min(largest.into()),
            }
        })
    }

    /// The most that the last place of a number of this magnitude is worth.
    pub fn ulp(self, magnitude: f64) -> f64 {
        self.epsilon * magnitude + self.smallest
    }

    /// How far a correct result may lie from `number`; `None` if it may have overflowed on the way.
    pub fn tolerance(self, number: Number) -> Option<f64> {
        let roundings = f64::from(number.operations + 2);
        let tolerance = roundings * self.ulp(number.magnitude);
        (number.magnitude + tolerance <= self.largest).then_some(tolerance)
    }
}

pub fn lane_bits(lane: &[u8]) -> u64 {
    lane.iter().rev().fold(0, |bits, &byte| bits << 8 | u64::from(byte))
}

pub fn decode(lane: Dtype, bits: u64) -> Option<f64> {
    Some(match lane {
        FLOAT16 => f16::from_bits(bits as u16).to_f64(),
        BF16 => bf16::from_bits(bits as u16).to_f64(),
        FLOAT => f32::from_bits(bits as u32).into(),
        DOUBLE => f64::from_bits(bits),
        _ => return None,
    })
}

pub fn encode(lane: Dtype, value: f64) -> Option<u64> {
    Some(match lane {
        FLOAT16 => f16::from_f32(value as f32).to_bits().into(),
        BF16 => bf16::from_f32(value as f32).to_bits().into(),
        FLOAT => (value as f32).to_bits().into(),
        DOUBLE => value.to_bits(),
        _ => return None,
    })
}
