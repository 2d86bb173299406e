//! Naive arithmetic and indexing that share nothing with the library.

use aclsim::DataType::{self, *};
use fastrand::Rng;
use half::{bf16, f16};
use num_complex::Complex64;

/// The bytes of one element, as a little-endian number.
pub type Bits = u128;

pub const REAL: [DataType; 10] =
    [ACL_BOOL, ACL_UINT8, ACL_INT8, ACL_INT16, ACL_INT32, ACL_INT64, ACL_FLOAT16, ACL_BF16, ACL_FLOAT, ACL_DOUBLE];
pub const COMPLEX: [DataType; 2] = [ACL_COMPLEX64, ACL_COMPLEX128];
pub const WIDE_UNSIGNED: [DataType; 3] = [ACL_UINT16, ACL_UINT32, ACL_UINT64];

pub fn one_of<T: Copy>(rng: &mut Rng, groups: &[&[T]]) -> T {
    rng.choice(groups.concat()).unwrap()
}

pub fn encode(dtype: DataType, value: impl Into<Complex64>) -> Bits {
    let value = value.into();
    let pair = |part, bits: u32| encode(part, value.re) | encode(part, value.im) << bits;
    match dtype {
        ACL_BOOL => (value != Complex64::ZERO).into(),
        ACL_FLOAT16 => f16::from_f32(value.re as f32).to_bits().into(),
        ACL_BF16 => bf16::from_f32(value.re as f32).to_bits().into(),
        ACL_FLOAT => (value.re as f32).to_bits().into(),
        ACL_DOUBLE => value.re.to_bits().into(),
        ACL_COMPLEX64 => pair(ACL_FLOAT, 32),
        ACL_COMPLEX128 => pair(ACL_DOUBLE, 64),
        _ => value.re as i128 as Bits % (1 << dtype.bits()),
    }
}

pub fn decode(dtype: DataType, bits: Bits) -> Complex64 {
    let unused = 128 - dtype.bits();
    Complex64::from(match dtype {
        ACL_COMPLEX64 => return Complex64::new(decode(ACL_FLOAT, bits).re, decode(ACL_FLOAT, bits >> 32).re),
        ACL_COMPLEX128 => return Complex64::new(decode(ACL_DOUBLE, bits).re, decode(ACL_DOUBLE, bits >> 64).re),
        ACL_FLOAT16 => f16::from_bits(bits as u16).into(),
        ACL_BF16 => bf16::from_bits(bits as u16).into(),
        ACL_FLOAT => f32::from_bits(bits as u32).into(),
        ACL_DOUBLE => f64::from_bits(bits as u64),
        ACL_INT8 | ACL_INT16 | ACL_INT32 | ACL_INT64 => ((bits << unused) as i128 >> unused) as f64,
        _ => bits as f64,
    })
}

pub fn round(dtype: DataType, value: Complex64) -> Complex64 {
    decode(dtype, encode(dtype, value))
}

/// Any bit patterns, NaN payloads among them.
pub fn random_bits(rng: &mut Rng, dtype: DataType, dims: &[usize]) -> Vec<Bits> {
    (0..count(dims)).map(|_| rng.u128(..) >> (128 - dtype.bits())).collect()
}

/// Quarters up to `limit`, so that short sums and products are exact in FLOAT.
pub fn random_numbers(rng: &mut Rng, dtype: DataType, dims: &[usize], limit: i32) -> Vec<Bits> {
    let lowest = if WIDE_UNSIGNED.contains(&dtype) { 0 } else { -4 * limit };
    let mut number = || {
        let [re, im] = [(); 2].map(|()| f64::from(rng.i32(lowest..=4 * limit)) / 4.0);
        if dtype == ACL_BOOL { rng.bool().into() } else { encode(dtype, Complex64::new(re, im)) }
    };
    (0..count(dims)).map(|_| number()).collect()
}

pub fn random_dims(rng: &mut Rng, rank: usize) -> Vec<usize> {
    (0..rank).map(|_| rng.usize(1..=if rank > 3 { 2 } else { 5 })).collect()
}

pub fn count(dims: &[usize]) -> usize {
    dims.iter().product()
}

/// Every position in row-major order.
pub fn positions(dims: &[usize]) -> Vec<Vec<usize>> {
    dims.iter().fold(vec![vec![]], |outer, &length| {
        outer.iter().flat_map(|outer| (0..length).map(move |last| [&outer[..], &[last]].concat())).collect()
    })
}

/// The row-major number of `position`. A shape with fewer axes, or with length 1 on one, is broadcast.
pub fn number(dims: &[usize], position: &[usize]) -> usize {
    let position = &position[position.len() - dims.len()..];
    dims.iter().zip(position).fold(0, |number, (&length, &at)| number * length + if length == 1 { 0 } else { at })
}

pub fn replaced(position: &[usize], axis: usize, with: &[usize]) -> Vec<usize> {
    [&position[..axis], with, &position[axis + 1..]].concat()
}

/// `axis` as a `dim` argument, counted from either end.
pub fn either_end(rng: &mut Rng, axis: usize, rank: usize) -> i64 {
    axis as i64 - if rng.bool() { rank as i64 } else { 0 }
}

/// A shape that broadcasts to `dims`.
pub fn narrowed(rng: &mut Rng, dims: &[usize]) -> Vec<usize> {
    let dropped = rng.usize(..=dims.len()) * rng.usize(..2);
    dims[dropped..].iter().map(|&length| if rng.u8(..3) == 0 { 1 } else { length }).collect()
}
