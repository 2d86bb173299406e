//! Random shapes, views and values.

use std::ops::RangeBounds;

use aclsim_checker::case::dense_strides;
use aclsim_checker::check::call::{Argument, Layout, Tensor};
use aclsim_checker::check::number::Number;
use aclsim_checker::dtype::{Class, DTYPES, Dtype, EVERYDAY, INT32, INT64};
use aclsim_protocol::format::Format;
use fastrand::Rng;

pub type Types = fn(Dtype) -> bool;

pub const ANY: Types = |_| true;
pub const BASIC: Types = |dtype| BASIC_OR_COMPLEX(dtype) && NOT_COMPLEX(dtype);
pub const BASIC_OR_COMPLEX: Types = |dtype| dtype.class != Class::Unsigned || dtype.bits == 8;
pub const NOT_COMPLEX: Types = |dtype| dtype.class != Class::Complex;

pub struct Draw {
    pub rng: Rng,
    pub seed: u64,
    pub product: &'static str,
}

/// What a tensor holds.
#[derive(Clone, Copy)]
pub enum Values {
    /// Any bit patterns, NaN payloads among them.
    Bits,
    /// Quarters up to this limit, so that short sums and products are exact in FLOAT.
    UpTo(i32),
}

pub fn count(dims: &[i64]) -> i64 {
    dims.iter().product()
}

pub fn replaced(dims: &[i64], axis: usize, with: &[i64]) -> Vec<i64> {
    [&dims[..axis], with, &dims[axis + 1..]].concat()
}

pub fn dense(dims: &[i64]) -> Layout {
    let format = Format::ACL_FORMAT_ND as i32;
    Layout { shape: dims.to_vec(), strides: dense_strides(dims), offset: 0, format, storage: vec![count(dims)] }
}

fn element(dtype: Dtype, number: Number) -> Vec<u8> {
    number.cast(dtype).and_then(|number| number.to_bytes(dtype)).unwrap()
}

pub fn scalar(dtype: Dtype, value: f64) -> Argument {
    Argument::Scalar(dtype, element(dtype, Number::complex(value, 0.0)))
}

fn holding(dtype: Dtype, layout: Layout, numbers: Option<Vec<Number>>) -> Argument {
    let values = numbers.map(|numbers| numbers.into_iter().flat_map(|number| element(dtype, number)).collect());
    Argument::Tensor(Box::new(Tensor { dtype, layout, range: None, values, bytes: None, expect: None }))
}

impl Draw {
    pub fn dtype(&mut self, is_wanted: impl Fn(Dtype) -> bool) -> Dtype {
        let dtypes: Vec<Dtype> = DTYPES[..EVERYDAY].iter().copied().filter(|&dtype| is_wanted(dtype)).collect();
        self.rng.choice(dtypes).unwrap()
    }

    pub fn dims(&mut self, ranks: impl RangeBounds<usize>) -> Vec<i64> {
        let rank = self.rng.usize(ranks);
        (0..rank).map(|_| self.rng.i64(1..=if rank > 3 { 2 } else { 5 })).collect()
    }

    /// A shape that broadcasts to `dims`.
    pub fn narrowed(&mut self, dims: &[i64]) -> Vec<i64> {
        let dropped = self.rng.usize(..=dims.len()) * self.rng.usize(..2);
        dims[dropped..].iter().map(|&length| if self.rng.u8(..3) == 0 { 1 } else { length }).collect()
    }

    /// An axis, and a `dim` argument that counts it from either end.
    pub fn axis(&mut self, dims: &[i64]) -> (usize, Argument) {
        let axis = self.rng.usize(..dims.len());
        (axis, Argument::Integer(axis as i64 - if self.rng.bool() { dims.len() as i64 } else { 0 }))
    }

    /// Dense, or with an offset, axes in any order and gaps on any of them.
    fn view(&mut self, dims: &[i64]) -> Layout {
        let (mut layout, rng) = (dense(dims), &mut self.rng);
        if rng.u8(..3) > 0 {
            let mut order: Vec<_> = (0..dims.len()).rev().collect();
            if rng.bool() {
                rng.shuffle(&mut order);
            }
            let span = order.iter().fold(1, |span, &axis| {
                layout.strides[axis] = span + rng.i64(0..2) * rng.i64(0..3);
                layout.strides[axis] * dims[axis]
            });
            layout.offset = rng.i64(0..4);
            layout.storage = vec![layout.offset + span];
        }
        layout
    }

    /// The same, and sometimes broadcast.
    fn input_view(&mut self, dims: &[i64]) -> Layout {
        let mut layout = self.view(dims);
        if !dims.is_empty() && self.rng.u8(..5) == 0 {
            layout.strides[self.rng.usize(..dims.len())] = 0;
        }
        layout
    }

    pub fn tensor(&mut self, dtype: Dtype, layout: Layout, values: Values) -> Argument {
        let Values::UpTo(limit) = values else { return holding(dtype, layout, None) };
        let lowest = if BASIC_OR_COMPLEX(dtype) { -4 * limit } else { 0 };
        let mut number = || {
            let [real, imaginary] = [(); 2].map(|()| f64::from(self.rng.i32(lowest..=4 * limit)) / 4.0);
            if dtype.class == Class::Bool {
                Number::whole(self.rng.bool().into())
            } else {
                Number::complex(real, imaginary)
            }
        };
        let numbers = (0..count(&layout.shape)).map(|_| number()).collect();
        holding(dtype, layout, Some(numbers))
    }

    pub fn input(&mut self, dtype: Dtype, dims: &[i64], values: Values) -> Argument {
        let layout = self.input_view(dims);
        self.tensor(dtype, layout, values)
    }

    /// A tensor that may be written.
    pub fn target(&mut self, dtype: Dtype, dims: &[i64], values: Values) -> Argument {
        let layout = self.view(dims);
        self.tensor(dtype, layout, values)
    }

    pub fn output(&mut self, dtype: Dtype, dims: &[i64]) -> Argument {
        self.target(dtype, dims, Values::Bits)
    }

    /// Valid indices of either type, with repeats, and with negative ones if `wraps`.
    pub fn indices(&mut self, dims: &[i64], bound: i64, wraps: bool) -> Argument {
        let dtype = if self.rng.bool() { INT32 } else { INT64 };
        self.coordinates(dtype, dims, &[bound], wraps)
    }

    /// Indices that take their bounds in rotation.
    pub fn coordinates(&mut self, dtype: Dtype, dims: &[i64], bounds: &[i64], wraps: bool) -> Argument {
        let layout = if bounds.len() == 1 { self.input_view(dims) } else { self.view(dims) };
        let index = |&bound: &i64| Number::whole(self.rng.i64(if wraps { -bound } else { 0 }..bound).into());
        holding(dtype, layout, Some(bounds.iter().cycle().take(count(dims) as usize).map(index).collect()))
    }
}
