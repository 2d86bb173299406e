//! An exponential without branches or calls, so that the loops of activation functions vectorise.

use std::f32::consts::LOG2_E;

/// `e^x` to within 2 units in the last place, and the same on every host.
#[inline]
pub fn exp(x: f32) -> f32 {
    // Adding this leaves the nearest integer in the lowest bits.
    const ROUNDER: f32 = 1.5 * (1 << 23) as f32;
    // The two sum to ln 2, and the first has so few bits that its multiples are exact.
    const LN_2: (f32, f32) = (355.0 / 512.0, -2.121_944_4e-4);

    let x = x.clamp(-105.0, 90.0);
    let shifted = x * LOG2_E + ROUNDER;
    let whole = shifted - ROUNDER;
    let rest = x - whole * LN_2.0 - whole * LN_2.1;
    let high = 1.0 / 24.0 + rest * (1.0 / 120.0 + rest * (1.0 / 720.0 + rest * (1.0 / 5040.0)));
    let series = 1.0 + (rest + rest * rest * (0.5 + rest * (1.0 / 6.0 + rest * high)));

    // Scaling in two steps reaches both the subnormal numbers and infinity.
    let power = shifted.to_bits().wrapping_sub(ROUNDER.to_bits()) as i32;
    let two_to = |power: i32| f32::from_bits((power.wrapping_add(127) as u32) << 23);
    series * two_to(power >> 1) * two_to(power.wrapping_sub(power >> 1))
}

/// The hyperbolic tangent, to within 3 units in the last place.
#[inline]
pub fn tanh(x: f32) -> f32 {
    /// Of `x^15` down to `x^3`.
    const SERIES: [f64; 7] = [
        -929569.0 / 638512875.0,
        21844.0 / 6081075.0,
        -1382.0 / 155925.0,
        62.0 / 2835.0,
        -17.0 / 315.0,
        2.0 / 15.0,
        -1.0 / 3.0,
    ];

    let (size, square) = (x.abs(), x * x);
    let near = size + size * square * SERIES.iter().fold(0.0, |sum, &factor| sum * square + factor as f32);
    let far = 1.0 - 2.0 / (exp(2.0 * size) + 1.0);
    (if size < 0.55 { near } else { far }).copysign(x)
}

#[cfg(test)]
mod tests {
    use super::{exp, tanh};

    #[test]
    fn tanh_is_within_three_units_of_that_in_double() {
        for x in (0..=u32::MAX).step_by(9973).map(f32::from_bits).chain([-0.0, f32::INFINITY]) {
            let (got, wanted) = (tanh(x), f64::from(x).tanh() as f32);
            assert!(got.to_bits().abs_diff(wanted.to_bits()) <= 3 || got.is_nan() && x.is_nan(), "{x}: {got}");
        }
    }

    #[test]
    fn it_is_within_two_units_of_the_exponential_in_double() {
        for bits in (0..=u32::MAX).step_by(9973) {
            let x = f32::from_bits(bits);
            let (got, wanted) = (exp(x), f64::from(x).exp() as f32);
            assert!(got.to_bits().abs_diff(wanted.to_bits()) <= 2 || got.is_nan() && x.is_nan(), "{x}: {got}");
        }
        assert_eq!([f32::NEG_INFINITY, 0.0, f32::INFINITY].map(exp), [0.0, 1.0, f32::INFINITY]);
    }
}
