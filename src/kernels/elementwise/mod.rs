//! Copies, conversions and arithmetic, element by element. Inputs broadcast to the shape of the output.

mod block;
mod minifloat;

use std::ops::Range;
use std::sync::atomic::AtomicU8;

use super::number::{Number, read_scalar, with_number, working_type};
use super::pool;
use super::strided::{Walk, copy_run};
use crate::base::{DataType, Dims, Scalar, Tuning, View};
use block::{Block, Cursor};

/// Even, so that no two blocks share a byte of 4-bit elements.
const BLOCK_LENGTH: usize = 512;

pub fn convert_scalar(scalar: Scalar, to: DataType) -> Scalar {
    let mut block = Block::<1>::new();
    block.load_scalar(scalar);
    block.convert(to);
    block.first()
}

/// Calls `work` with `scalar` as a view of rank 0.
pub fn with_scalar_view<T>(scalar: Scalar, work: impl FnOnce(&View) -> T) -> T {
    let bytes = scalar.bytes.map(AtomicU8::new);
    work(&View::new(&bytes, scalar.dtype, &[], &[]).expect("room for one element"))
}

/// `view` repeated to `dims`, with the last axes aligned. A single element fits any shape.
fn broadcast<'a>(view: &View<'a>, dims: &[usize]) -> View<'a> {
    let mut strides = Dims::from_elem(0, dims.len());
    for (stride, (&length, &own)) in strides.iter_mut().rev().zip(view.dims().iter().zip(view.strides()).rev()) {
        *stride = if length == 1 { 0 } else { own };
    }
    view.restrided(dims, &strides)
}

/// Calls `work` on the elements of `out`, a block at a time, with `N` blocks to work in.
fn for_each_block<const N: usize>(
    out: &View,
    tuning: Tuning,
    work: impl Fn(&mut [Block<BLOCK_LENGTH>; N], Range<usize>) + Sync,
) {
    let count = out.element_count();
    let traffic = BLOCK_LENGTH * (N + 1) * working_type(out.dtype()).size();
    pool::for_each_range(tuning, count.div_ceil(BLOCK_LENGTH), traffic, |numbers| {
        let mut blocks = std::array::from_fn(|_| Block::new());
        for number in numbers {
            work(&mut blocks, number * BLOCK_LENGTH..count.min((number + 1) * BLOCK_LENGTH));
        }
    });
}

/// Writes `source` to `out`, bit for bit if their types are equal.
pub fn copy(source: &View, out: &View, tuning: Tuning) {
    let source = broadcast(source, out.dims());
    if source.dtype() != out.dtype() || out.dtype().is_packed() {
        let (reader, writer) = (Cursor::new(&source), Cursor::new(out));
        return for_each_block(out, tuning, |[block], elements| {
            block.load(&reader, elements.clone());
            block.store(&writer, elements.start);
        });
    }
    let mut axes = out.dims().iter().zip(source.strides().iter().zip(out.strides()));
    if source.as_ptr() == out.as_ptr() && axes.all(|(&length, (from, to))| length == 1 || from == to) {
        return;
    }
    let (walk, width) = (Walk::new(out.dims(), [source.strides(), out.strides()]), out.dtype().size());
    pool::for_each_range(tuning, out.element_count(), 2 * width, |elements| {
        // SAFETY: the walk stays inside both views.
        walk.for_each_run(elements, |run| unsafe { copy_run(width, source.as_ptr(), out.as_ptr(), run) });
    });
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Operation {
    /// `a + b`
    Add,
    /// `a + alpha * b`; `alpha` is of the working type.
    AddScaled { alpha: Scalar, rounds_product: bool },
    /// `a * b`
    Multiply,
}

/// An operation on two operands. Their elements and the result are each rounded to a type of their own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Arithmetic {
    pub operation: Operation,
    /// Of the first operand and the result.
    pub dtype: DataType,
    /// Of the second operand: `dtype` or its working type.
    pub other_dtype: DataType,
}

impl Arithmetic {
    pub fn run(&self, a: &View, b: &View, out: &View, tuning: Tuning) {
        let (a, b) = (broadcast(a, out.dims()), broadcast(b, out.dims()));
        let is_dense_float = |view: &View| view.dtype() == DataType::ACL_FLOAT && view.is_contiguous();
        if self.dtype == DataType::ACL_FLOAT && [&a, &b, out].into_iter().all(is_dense_float) {
            return self.run_on_dense_floats(&a, &b, out, tuning);
        }
        let (a_reader, b_reader, writer) = (Cursor::new(&a), Cursor::new(&b), Cursor::new(out));
        for_each_block(out, tuning, |[a, b], elements| {
            a.load(&a_reader, elements.clone());
            a.round(self.dtype);
            b.load(&b_reader, elements.clone());
            b.round(self.other_dtype);
            with_number!(working_type(self.dtype), T => self.combine::<T>(a, b));
            a.convert(self.dtype);
            a.store(&writer, elements.start);
        });
    }

    /// The commonest case is bound by memory, and one pass keeps all three operands streaming.
    fn run_on_dense_floats(&self, a: &View, b: &View, out: &View, tuning: Tuning) {
        pool::for_each_range(tuning, out.element_count(), 3 * size_of::<f32>(), |elements| {
            let [a, b, out] = [a, b, out].map(|view| view.as_ptr().cast::<f32>());
            let operation = self.operation;
            for number in elements {
                // SAFETY: the views are contiguous, and each has at least as many elements as `out`.
                let (a, b) = unsafe { (a.add(number).read_unaligned(), b.add(number).read_unaligned()) };
                let result = match operation {
                    Operation::Add => a + b,
                    Operation::AddScaled { alpha, .. } => a + b * read_scalar::<f32>(alpha),
                    Operation::Multiply => a * b,
                };
                // SAFETY: as above.
                unsafe { out.add(number).write_unaligned(result) };
            }
        });
    }

    fn combine<T: Number>(&self, a: &mut Block<BLOCK_LENGTH>, b: &mut Block<BLOCK_LENGTH>) {
        if let Operation::AddScaled { alpha, rounds_product } = self.operation {
            let alpha: T = read_scalar(alpha);
            b.elements::<T>().iter_mut().for_each(|b| *b = b.times(alpha));
            if rounds_product {
                b.round(self.dtype);
            }
        }
        let pairs = a.elements::<T>().iter_mut().zip(b.elements::<T>());
        match self.operation {
            Operation::Multiply => pairs.for_each(|(a, b)| *a = a.times(*b)),
            Operation::Add | Operation::AddScaled { .. } => pairs.for_each(|(a, b)| *a = a.plus(*b)),
        }
    }
}
