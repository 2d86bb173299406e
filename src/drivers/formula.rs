//! A formula, compiled for one working type and then stripped of it, so that the drivers are compiled only once.

use std::array;
use std::ops::Range;

use bytemuck::{cast_slice, cast_slice_mut};
use smallvec::{SmallVec, smallvec};

use super::lanes::{Lane, lane_of};
use crate::base::DataType::{self, ACL_INT64};
use crate::base::status::ACLNN_ERR_INNER;
use crate::base::{Error, Result};
use crate::kernels::blocks::Apply;
use crate::kernels::number::{Bool, Number};

pub struct Formula {
    pub(super) input_count: usize,
    /// The type of each output, and whether it is one that is rounded to the operator's type.
    pub(super) outputs: SmallVec<[(DataType, bool); 3]>,
    pub(super) apply: Box<Apply<'static>>,
}

/// Gives the formula for a working type, if there is one. [`formula!`] writes these.
pub trait Formulas: FnOnce(DataType) -> Option<Formula> + Sized {
    /// With another formula for other working types.
    fn or(self, other: impl Formulas) -> impl Formulas {
        |lane| self(lane).or_else(|| other(lane))
    }

    /// The one that computes values of `dtype`.
    fn for_type(self, dtype: DataType) -> Result<Formula> {
        self(lane_of(dtype)).ok_or_else(|| {
            Error::new(ACLNN_ERR_INNER, format!("there is no formula for {dtype}; this is a bug in aclsim"))
        })
    }
}

impl<F: FnOnce(DataType) -> Option<Formula>> Formulas for F {}

/// `formula!(TYPES, CLOSURE)` compiles a closure once for each working type, which it may name as `T`.
///
/// `TYPES` is a list such as `[f32, i64]`, or `floats`, `inexact` (with complex), `integers`, `reals` or `numbers`.
///
/// | Closure | For | Gets | Gives |
/// |---|---|---|---|
/// | `\|a, b\| ...` | `map` | elements | a number, a `bool`, or an array with a number for each output |
/// | `\|[a, b], [y]\| ...` | `rows` | rows to read, and rows to fill | |
/// | `\|[a], [y], [index]\| ...` | `rows` | those, and rows of `i64` to fill | |
///
/// With `numbered` before the closure, its first parameter is the number of the element or row, in row-major order.
macro_rules! formula {
    (floats, $($rest:tt)*) => { formula!([f32, f64], $($rest)*) };
    (inexact, $($rest:tt)*) => { formula!([f32, f64, Complex32, Complex64], $($rest)*) };
    (integers, $($rest:tt)*) => { formula!([i64, u64], $($rest)*) };
    (reals, $($rest:tt)*) => { formula!([f32, f64, i64, u64], $($rest)*) };
    (numbers, $($rest:tt)*) => { formula!([f32, f64, i64, u64, Complex32, Complex64], $($rest)*) };
    ($types:tt, numbered, |$number:tt, [$($x:tt),*], [$($y:tt),*] $(, [$($index:tt),*])?| $body:expr $(,)?) => {
        formula!(@each $types, Formula::of_rows::<T, { formula!(@count $($x)*) }, { formula!(@count $($y)*) },
            { formula!(@count $($($index)*)?) }>(move |$number, [$($x),*], [$($y),*], [$($($index),*)?]| $body))
    };
    ($types:tt, numbered, |$number:tt $(, $x:tt)*| $body:expr $(,)?) => {
        formula!(@each $types, Formula::of_elements::<T, _, { formula!(@count $($x)*) }>(move |$number, [$($x),*]| $body))
    };
    ($types:tt, |$($x:tt),*| $body:expr $(,)?) => { formula!($types, numbered, |_, $($x),*| $body) };
    (@count $($name:tt)*) => { <[&str]>::len(&[$(stringify!($name)),*]) };
    (@each [$($lane:ty),*], $formula:expr) => {
        (move |lane: DataType| {
            $(if lane == <$lane as Number>::DTYPE {
                type T = $lane;
                return Some($formula);
            })*
            None
        })
    };
}
pub(crate) use formula;

/// What a formula gives for one element.
pub trait Results {
    type Stored: Number;
    const COUNT: usize;

    fn get(&self, output: usize) -> Self::Stored;
}

impl<T: Lane> Results for T {
    type Stored = T;
    const COUNT: usize = 1;

    fn get(&self, _: usize) -> T {
        *self
    }
}

impl Results for bool {
    type Stored = Bool;
    const COUNT: usize = 1;

    fn get(&self, _: usize) -> Bool {
        Bool::from(*self)
    }
}

impl<T: Lane, const M: usize> Results for [T; M] {
    type Stored = T;
    const COUNT: usize = M;

    fn get(&self, output: usize) -> T {
        self[output]
    }
}

impl Formula {
    pub fn of_elements<T: Lane, R: Results, const N: usize>(
        function: impl Fn(usize, [T; N]) -> R + Send + Sync + 'static,
    ) -> Formula {
        let apply = move |numbers: Range<usize>, inputs: &[&[u8]], outputs: &mut [&mut [u8]]| {
            // Cutting every slice to one length lets the compiler drop the bounds checks and vectorise.
            let (count, (first, others)) = (numbers.len(), outputs.split_first_mut().expect("there is an output"));
            let inputs: [&[T]; N] = array::from_fn(|input| &cast_slice(inputs[input])[..count]);
            let first: &mut [R::Stored] = &mut cast_slice_mut(first)[..count];
            for at in 0..count {
                let results = function(numbers.start + at, array::from_fn(|input| inputs[input][at]));
                first[at] = results.get(0);
                (1..R::COUNT).for_each(|output| cast_slice_mut(others[output - 1])[at] = results.get(output));
            }
        };
        let output = (R::Stored::DTYPE, R::Stored::DTYPE == T::DTYPE);
        Formula { input_count: N, outputs: smallvec![output; R::COUNT], apply: Box::new(apply) }
    }

    pub fn of_rows<T: Lane, const N: usize, const M: usize, const K: usize>(
        function: impl Fn(usize, [&[T]; N], [&mut [T]; M], [&mut [i64]; K]) + Send + Sync + 'static,
    ) -> Formula {
        let apply = move |rows: Range<usize>, inputs: &[&[u8]], outputs: &mut [&mut [u8]]| {
            let mut inputs: [&[T]; N] = array::from_fn(|input| cast_slice(inputs[input]));
            let lengths = inputs.map(|input| input.len() / rows.len());
            let (values, indices) = outputs.split_at_mut(M);
            let (mut values, mut indices) = (rows_of(values, rows.len()), rows_of(indices, rows.len()));
            for row in rows {
                let inputs = array::from_fn(|input| inputs[input].split_off(..lengths[input]).unwrap_or_default());
                function(row, inputs, values(), indices());
            }
        };
        let outputs = [(T::DTYPE, true); M].into_iter().chain([(ACL_INT64, false); K]).collect();
        Formula { input_count: N, outputs, apply: Box::new(apply) }
    }
}

/// Each call of the result gives the next of the `rows` rows of each output.
fn rows_of<'a, T: Lane, const M: usize>(outputs: &'a mut [&mut [u8]], rows: usize) -> impl FnMut() -> [&'a mut [T]; M] {
    let outputs: &mut [_; M] = outputs.try_into().expect("the driver has counted them");
    let mut rest: [&mut [T]; M] = outputs.each_mut().map(|output| cast_slice_mut(output));
    let lengths = rest.each_ref().map(|output| output.len() / rows);
    move || array::from_fn(|output| rest[output].split_off_mut(..lengths[output]).unwrap_or_default())
}
