//! The six types in which formulas compute, and arithmetic on rows of them.

use half::f16;
use num_complex::{Complex32, Complex64};

use crate::base::DataType::{self, *};
use crate::kernels::number::{Number, working_type};

/// The working type of formulas on `dtype`. Narrower integers wrap when they are stored.
pub fn lane_of(dtype: DataType) -> DataType {
    match working_type(dtype) {
        wide @ (ACL_FLOAT | ACL_DOUBLE | ACL_COMPLEX64 | ACL_COMPLEX128 | ACL_UINT64) => wide,
        _ => ACL_INT64,
    }
}

pub trait Lane: Number {
    /// An intermediate value as the card keeps it in a tensor of `dtype`, if that is FLOAT16 or BF16.
    fn rounded(self, _dtype: DataType) -> Self {
        self
    }
}

impl Lane for f32 {
    /// Without calls, so that loops around it vectorise.
    #[inline(always)]
    fn rounded(self, dtype: DataType) -> f32 {
        match dtype {
            ACL_FLOAT16 => {
                const LEAST_OVERFLOW: f32 = 65520.0;
                // Beside this number, a FLOAT's last bit is worth what a FLOAT16's is.
                let power = (self.to_bits() & f32::INFINITY.to_bits()).max(f16::MIN_POSITIVE.to_f32_const().to_bits());
                let lever = f32::from_bits(power) * (1 << (f32::MANTISSA_DIGITS - f16::MANTISSA_DIGITS)) as f32;
                let size = if self.abs() >= LEAST_OVERFLOW { f32::INFINITY } else { self.abs() + lever - lever };
                size.copysign(self)
            }
            ACL_BF16 if !self.is_nan() => {
                f32::from_bits((self.to_bits() + 0x7fff + (self.to_bits() >> 16 & 1)) >> 16 << 16)
            }
            _ => self,
        }
    }
}

impl Lane for f64 {}
impl Lane for i64 {}
impl Lane for u64 {}
impl Lane for Complex32 {}
impl Lane for Complex64 {}

pub fn fill<T>(row: &mut [T], values: impl IntoIterator<Item = T>) {
    row.iter_mut().zip(values).for_each(|(place, value)| *place = value);
}

pub fn add_terms(sums: &mut [f32], terms: &[f32]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
}

pub fn sum<T: Lane>(row: &[T]) -> T {
    sum_of(row, row, &|value, _| value)
}

pub fn dot<T: Lane>(a: &[T], b: &[T]) -> T {
    sum_of(a, b, &T::times)
}

/// The sum of `term` over the pairs of two rows. Halving keeps the error of a long row small, and the order is fixed.
pub fn sum_of<T: Lane>(a: &[T], b: &[T], term: &impl Fn(T, T) -> T) -> T {
    const WIDTH: usize = 16;
    if a.len() > 64 * WIDTH {
        let half = (a.len() / 2).next_multiple_of(WIDTH);
        return sum_of(&a[..half], &b[..half], term).plus(sum_of(&a[half..], &b[half..], term));
    }
    let ((a, a_rest), (b, b_rest)) = (a.as_chunks::<WIDTH>(), b[..a.len()].as_chunks::<WIDTH>());
    let mut sums = [T::zeroed(); WIDTH];
    let mut add = |a: &[T], b: &[T]| {
        sums.iter_mut().zip(a).zip(b).for_each(|((sum, &a), &b)| *sum = sum.plus(term(a, b)));
    };
    a.iter().zip(b).for_each(|(a, b)| add(a, b));
    add(a_rest, b_rest);
    sums.into_iter().fold(T::zeroed(), T::plus)
}

#[cfg(test)]
mod tests {
    use half::bf16;

    use super::*;

    #[test]
    fn rounding_agrees_with_the_crates_conversions() {
        // Each tie of both types, with its neighbours.
        let ties = (0..=u32::MAX).step_by(1 << 12).flat_map(|bits| [bits.wrapping_sub(1), bits, bits + 1]);
        for x in ties.map(f32::from_bits) {
            for (dtype, wanted) in [(ACL_FLOAT16, f16::from_f32(x).to_f32()), (ACL_BF16, bf16::from_f32(x).to_f32())] {
                let got = x.rounded(dtype);
                assert!(got.to_bits() == wanted.to_bits() || got.is_nan() && x.is_nan(), "{x} as {dtype}: {got}");
            }
        }
    }
}
