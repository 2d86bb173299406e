//! Writes through indices. Updates apply on one thread in row-major order, so duplicates always give the same result.

use std::marker::PhantomData;

use bytemuck::Pod;
use half::{bf16, f16};

use super::gather::BadIndex;
use super::number::{Number, Value, read_element, with_number, working_type};
use super::offsets::{Offsets, Run, zip_runs};
use super::runs::copy_run;
use crate::base::{Bytes, DataType, Dims, Element, Footprint, View, ViewMut, dense_strides};

/// How an update meets the value in its place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Reduction {
    Assign,
    Add,
    /// Adds the update times this value of the working type.
    AddScaled(Element),
    Multiply,
    Maximum,
    Minimum,
    /// Of the original value and its updates, for real floating-point types.
    Mean,
}

/// Each element of `source` goes to its own coordinates in `out`, with the one on `axis` taken from `index`.
///
/// `index` and `source` have one shape, which fits inside that of `out` on the other axes.
pub struct Scatter<'a> {
    pub axis: usize,
    pub index: &'a View<'a>,
    pub source: &'a View<'a>,
    pub out: &'a ViewMut<'a>,
}

/// The size of the `scratch` that [`Scatter::run`] needs for an output of `count` elements.
pub fn scratch_bytes(reduction: Reduction, dtype: DataType, count: usize) -> usize {
    let totals = if reduction != Reduction::Assign && working_type(dtype) != dtype { size_of::<f32>() } else { 0 };
    count.saturating_mul(totals + if reduction == Reduction::Mean { size_of::<u32>() } else { 0 })
}

/// The first element of `index` outside `0..bound`.
pub fn first_bad_index(index: &View, bound: usize) -> Option<BadIndex> {
    let (mut position, mut bad) = (0, None);
    zip_runs([&Offsets::of(index.dims(), index.strides())], 0..index.element_count(), |run| {
        for number in 0..run.length {
            let value = read_index(index, run.starts[0] + number * run.steps[0]);
            if bad.is_none() && !(0..bound as i64).contains(&value) {
                bad = Some(BadIndex { value, position: position + number, bound });
            }
        }
        position += run.length;
    });
    bad
}

fn read_index(index: &View, offset: usize) -> i64 {
    match index.dtype() {
        DataType::ACL_INT32 => read::<i32>(index, offset).into(),
        _ => read(index, offset),
    }
}

fn read<T: Pod>(view: &View, offset: usize) -> T {
    assert!(offset < view.byte_count() / size_of::<T>());
    // SAFETY: the element lies inside the view's bytes, and any bytes are a `T`.
    unsafe { view.as_ptr().cast::<T>().add(offset).read_unaligned() }
}

/// Where one update comes from and goes to, in elements.
#[derive(Clone, Copy)]
struct Place {
    source: usize,
    out: usize,
    /// In an array with the shape of `out` and no gaps.
    dense: usize,
}

impl Scatter<'_> {
    /// Leaves out the updates whose index is out of range.
    pub fn run(&self, reduction: Reduction, scratch: Bytes) {
        match self.out.dtype() {
            _ if reduction == Reduction::Assign => self.assign(),
            DataType::ACL_FLOAT16 => self.reduce_widened(reduction, scratch, f16::to_f32, f16::from_f32),
            DataType::ACL_BF16 => self.reduce_widened(reduction, scratch, bf16::to_f32, bf16::from_f32),
            dtype => with_number!(dtype, T => {
                let out = Cells::<T>::new(self.out.bytes());
                self.reduce(reduction, scratch, out, |place| (place.out, read(self.source, place.source)));
            }),
        }
    }

    /// Lists the bytes of `out` that [`Scatter::run`] uses, counted from its first element.
    pub fn visit_updated(&self, visit: &mut dyn FnMut(Footprint)) {
        let width = self.out.dtype().size();
        self.for_each_run(&mut |Run { starts: [_, start, _], steps: [_, step, _], length }| {
            visit(Footprint::strided(start * width, width, [(length, step * width)]));
        });
    }

    fn assign(&self) {
        let (from, to, width) = (self.source.as_ptr(), self.out.as_mut_ptr(), self.out.dtype().size());
        self.for_each_run(&mut |Run { starts: [source, out, _], steps: [source_step, out_step, _], length }| {
            let run = Run { starts: [source, out], steps: [source_step, out_step], length };
            // SAFETY: `for_each_run` stays inside both views, whose elements have this width.
            unsafe { copy_run(width, from, to, run) };
        });
    }

    /// The 16-bit floating-point types are reduced in FLOAT and rounded once. Only updated elements are touched.
    fn reduce_widened<H: Pod>(
        &self,
        reduction: Reduction,
        scratch: Bytes,
        widen: impl Fn(H) -> f32,
        narrow: impl Fn(f32) -> H,
    ) {
        let (totals, scratch) = scratch.split_at(self.out.element_count() * size_of::<f32>());
        let (totals, out) = (Cells::new(totals), Cells::new(self.out.bytes()));
        self.for_each(|place| totals.set(place.dense, widen(out.get(place.out))));
        self.reduce(reduction, scratch, totals, |place| (place.dense, widen(read(self.source, place.source))));
        self.for_each(|place| out.set(place.out, narrow(totals.get(place.dense))));
    }

    /// `update` gives the offset in `totals` and the value of an update.
    fn reduce<T: Number>(
        &self,
        reduction: Reduction,
        scratch: Bytes,
        totals: Cells<T>,
        update: impl Fn(Place) -> (usize, T),
    ) {
        self.for_each(|place| {
            let (at, value) = update(place);
            totals.set(at, combine(&reduction, totals.get(at), value));
        });
        if reduction == Reduction::Mean {
            let counts = Cells::<u32>::new(scratch);
            self.for_each_slowly(&|place| counts.set(place.dense, 1));
            self.for_each_slowly(&|place| counts.set(place.dense, counts.get(place.dense).saturating_add(1)));
            self.for_each_slowly(&|place| {
                let at = update(place).0;
                let mean = f64::from_value(totals.get(at).to_value()) / f64::from(counts.get(place.dense));
                totals.set(at, T::from_value(Value::Double(mean)));
                counts.set(place.dense, 1);
            });
        }
    }

    /// One copy of the loop for the passes that are rarely needed.
    fn for_each_slowly(&self, visit: &dyn Fn(Place)) {
        self.for_each(visit);
    }

    fn for_each(&self, visit: impl Fn(Place)) {
        self.for_each_run(&mut |Run { starts, steps, length }| {
            for number in 0..length {
                let at = |view: usize| starts[view] + number * steps[view];
                visit(Place { source: at(0), out: at(1), dense: at(2) });
            }
        });
    }

    /// Visits the valid updates, as runs in the three arrays of a [`Place`].
    fn for_each_run(&self, visit: &mut dyn FnMut(Run<3>)) {
        let Scatter { axis, index, source, out } = *self;
        let (dims, bound) = (index.dims(), out.dims()[axis]);
        assert!(source.dims() == dims && out.dims().len() == dims.len() && source.dtype() == out.dtype());
        assert!((0..dims.len()).all(|number| number == axis || dims[number] <= out.dims()[number]));
        let (mut out_strides, mut dense) = (Dims::from_slice(out.strides()), dense_strides(out.dims()));
        let (out_jump, dense_jump) = (std::mem::take(&mut out_strides[axis]), std::mem::take(&mut dense[axis]));
        let grids = [index.strides(), source.strides(), &out_strides, &dense].map(|strides| Offsets::of(dims, strides));
        zip_runs(
            grids.each_ref(),
            0..index.element_count(),
            |Run { starts, steps: all_steps @ [index_step, steps @ ..], length }| {
                // Elements that share one index stay a run.
                let (picks, length) = if index_step == 0 { (1, length) } else { (length, 1) };
                for number in 0..picks {
                    let at = |view: usize| starts[view] + number * all_steps[view];
                    if let Some(pick) = usize::try_from(read_index(index, at(0))).ok().filter(|&pick| pick < bound) {
                        visit(Run {
                            starts: [at(1), at(2) + pick * out_jump, at(3) + pick * dense_jump],
                            steps,
                            length,
                        });
                    }
                }
            },
        );
    }
}

pub fn combine<T: Number>(reduction: &Reduction, total: T, update: T) -> T {
    match reduction {
        Reduction::Assign => update,
        Reduction::Add | Reduction::Mean => total.plus(update),
        Reduction::AddScaled(alpha) => total.plus(update.times(read_element(*alpha))),
        Reduction::Multiply => total.times(update),
        Reduction::Maximum | Reduction::Minimum => {
            let order = match (update.to_value(), total.to_value()) {
                (Value::Signed(update), Value::Signed(total)) => update.partial_cmp(&total),
                (update, total) => f64::from_value(update).partial_cmp(&f64::from_value(total)),
            };
            match order {
                Some(order) if order.is_gt() == (*reduction == Reduction::Maximum) => update,
                Some(_) => total,
                // One of them is NaN, and so is the result.
                None => total.plus(update),
            }
        }
    }
}

/// Simulated memory as an array of `T` with any alignment.
#[derive(Clone, Copy)]
struct Cells<'a, T>(Bytes<'a>, PhantomData<T>);

impl<'a, T: Pod> Cells<'a, T> {
    fn new(bytes: Bytes<'a>) -> Self {
        Cells(bytes, PhantomData)
    }

    fn at(self, offset: usize) -> *mut T {
        assert!(offset < self.0.len() / size_of::<T>());
        self.0.as_ptr().cast::<T>().cast_mut().wrapping_add(offset)
    }

    fn get(self, offset: usize) -> T {
        // SAFETY: `at` checks the bounds, and any bytes are a `T`.
        unsafe { self.at(offset).read_unaligned() }
    }

    fn set(self, offset: usize, value: T) {
        // SAFETY: `at` checks the bounds, and `Bytes` may be written through a shared reference.
        unsafe { self.at(offset).write_unaligned(value) }
    }
}
