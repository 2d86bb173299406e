//! The floating-point types of 8 and 4 bits, as tables of their values.

use std::sync::LazyLock;

use crate::base::DataType::{self, *};

pub struct Minifloat {
    /// By code.
    values: Vec<f32>,
    /// The positive codes by rising magnitude. Infinity, or the NaN that stands for it, has the magnitude that a number
    /// with its code would have, which is what rounding goes by.
    ladder: Vec<(f32, u8)>,
    sign_bit: u8,
    nan: u8,
    ties_away_from_zero: bool,
}

impl Minifloat {
    pub fn of(dtype: DataType) -> &'static Minifloat {
        const NAN: f32 = f32::NAN;
        static E5M2: LazyLock<Minifloat> = LazyLock::new(|| {
            Minifloat::new(0x7c, 0x7e, |code| binary(code, 2, 15)).reserving(0x7c, &[f32::INFINITY, NAN, NAN, NAN])
        });
        static E4M3: LazyLock<Minifloat> =
            LazyLock::new(|| Minifloat::new(0x7f, 0x7f, |code| binary(code, 3, 7)).reserving(0x7f, &[NAN]));
        static E2M1: LazyLock<Minifloat> = LazyLock::new(|| Minifloat::new(7, 0, |code| binary(code, 1, 1)));
        static E1M2: LazyLock<Minifloat> = LazyLock::new(|| Minifloat::new(7, 0, |code| binary(code, 2, 1)));
        static TAPERED: LazyLock<Minifloat> = LazyLock::new(|| {
            let mut format = Minifloat::new(0x7f, 0x80, tapered).reserving(0x6f, &[f32::INFINITY]);
            (format.values[0x80], format.ties_away_from_zero) = (NAN, true);
            format
        });
        match dtype {
            ACL_FLOAT8_E5M2 => &E5M2,
            ACL_FLOAT8_E4M3FN => &E4M3,
            ACL_FLOAT4_E2M1 => &E2M1,
            ACL_FLOAT4_E1M2 => &E1M2,
            ACL_HIFLOAT8 => &TAPERED,
            other => unreachable!("{other} is not a small floating-point type"),
        }
    }

    /// Numbers round to the codes up to `last`.
    fn new(last: u8, nan: u8, magnitude: impl Fn(u8) -> f32) -> Minifloat {
        let sign_bit = last.next_power_of_two();
        let positive = (0..sign_bit).map(&magnitude);
        let values = positive.clone().chain(positive.map(|value| -value)).collect();
        let mut ladder: Vec<_> = (0..=last).map(|code| (magnitude(code), code)).collect();
        ladder.sort_unstable_by_key(|(magnitude, _)| magnitude.to_bits());
        Minifloat { values, ladder, sign_bit, nan, ties_away_from_zero: false }
    }

    /// Gives the codes from `first` on, and their negatives, special values.
    fn reserving(mut self, first: usize, specials: &[f32]) -> Minifloat {
        for (code, special) in (first..).zip(specials) {
            (self.values[code], self.values[code + usize::from(self.sign_bit)]) = (*special, -special);
        }
        self
    }

    pub fn decode(&self, code: u8) -> f32 {
        self.values[usize::from(code)]
    }

    pub fn encode(&self, value: f32) -> u8 {
        if value.is_nan() {
            return self.nan;
        }
        let step = self.ladder.partition_point(|&(magnitude, _)| magnitude < value.abs());
        let step = step.clamp(1, self.ladder.len() - 1);
        let ((below, lower), (above, upper)) = (self.ladder[step - 1], self.ladder[step]);
        let middle = below.midpoint(above);
        let rounds_up = value.abs() > middle || value.abs() == middle && (self.ties_away_from_zero || upper % 2 == 0);
        let code = if rounds_up { upper } else { lower };
        // HIFLOAT8 has its NaN in the place of a negative zero.
        if value.is_sign_negative() && code | self.sign_bit != self.nan { code | self.sign_bit } else { code }
    }
}

/// An exponent field above a mantissa field, with subnormal numbers.
fn binary(code: u8, mantissa_bits: u8, bias: i32) -> f32 {
    let (exponent, mantissa) = (i32::from(code >> mantissa_bits), code % (1 << mantissa_bits));
    let significand = mantissa + if exponent > 0 { 1 << mantissa_bits } else { 0 };
    f32::from(significand) * power_of_two(exponent.max(1) - bias - i32::from(mantissa_bits))
}

/// HIFLOAT8: a prefix says how many bits the signed exponent takes, and the mantissa has the rest.
fn tapered(code: u8) -> f32 {
    let (exponent_bits, mantissa_bits) = match code {
        0 => return 0.0,
        0x01..0x08 => return power_of_two(i32::from(code) - 23),
        0x08..0x10 => return f32::from(code) / 8.0,
        0x10..0x20 => (1, 3),
        0x20..0x40 => (2, 3),
        0x40..0x60 => (3, 2),
        _ => (4, 1),
    };
    // The sign of the exponent takes the place of the leading 1 of its magnitude.
    let (field, leading) = (i32::from(code >> mantissa_bits) % (1 << exponent_bits), 1 << (exponent_bits - 1));
    let exponent = if field & leading == 0 { field | leading } else { -field };
    f32::from(code % (1 << mantissa_bits) + (1 << mantissa_bits)) * power_of_two(exponent - mantissa_bits)
}

fn power_of_two(exponent: i32) -> f32 {
    f32::from_bits(((exponent + 127) as u32) << 23)
}
