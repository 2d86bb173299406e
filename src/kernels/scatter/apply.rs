//! The passes over the updates that make a reduction.

use std::marker::PhantomData;

use bytemuck::Pod;
use half::{bf16, f16};

use super::walk::{DENSE, OUT, Place, SOURCE, Walk};
use super::{Reduction, Scatter};
use crate::base::{Bytes, DataType};
use crate::kernels::cpu::{LINE, prefetch, widen_f16};
use crate::kernels::number::{Number, Value, read_element, with_number};

/// Enough loads in flight to cover the latency of memory.
const LINES_AHEAD: usize = 32;
/// The hardware follows a slice by itself from there on.
const PREFETCHED_BYTES: usize = 8 * LINE;

pub fn apply(scatter: &Scatter, walk: &Walk, reduction: Reduction, scratch: Bytes) {
    fn assign<T: Pod>(scatter: &Scatter, walk: &Walk) {
        update(walk, Cells::source(scatter), Cells::out(scatter), |update: T, _| update);
    }
    match scatter.out.dtype() {
        dtype if reduction == Reduction::Assign => match dtype.size() {
            1 => assign::<u8>(scatter, walk),
            2 => assign::<u16>(scatter, walk),
            4 => assign::<u32>(scatter, walk),
            8 => assign::<u64>(scatter, walk),
            _ => assign::<u128>(scatter, walk),
        },
        DataType::ACL_FLOAT16 => {
            reduce_widened(scatter, walk, reduction, scratch, |half: f16| widen_f16(half.to_bits()), f16::from_f32);
        }
        DataType::ACL_BF16 => reduce_widened(scatter, walk, reduction, scratch, bf16::to_f32, bf16::from_f32),
        dtype => with_number!(dtype, T => {
            reduce(walk, reduction, scratch, Cells::source(scatter), Cells::out(scatter), |update: T| update);
        }),
    }
}

/// The 16-bit floating-point types are reduced in FLOAT and rounded once. Only updated elements are touched.
fn reduce_widened<H: Pod>(
    scatter: &Scatter,
    walk: &Walk,
    reduction: Reduction,
    scratch: Bytes,
    widen: impl Fn(H) -> f32,
    narrow: impl Fn(f32) -> H,
) {
    let (totals, scratch) = scratch.split_at(scatter.out.element_count() * size_of::<f32>());
    let (totals, out) = (Cells::dense(totals), Cells::out(scatter));
    update(walk, out, totals, |original, _| widen(original));
    reduce(walk, reduction, scratch, Cells::source(scatter), totals, &widen);
    update(walk, totals, out, |total, _| narrow(total));
}

fn reduce<S: Pod, T: Number>(
    walk: &Walk,
    reduction: Reduction,
    scratch: Bytes,
    source: Cells<S>,
    totals: Cells<T>,
    widen: impl Fn(S) -> T,
) {
    // Sums get loops of their own, which vectorise.
    match reduction {
        Reduction::Add | Reduction::Mean => update(walk, source, totals, |term, total| total.plus(widen(term))),
        Reduction::AddScaled(alpha) => {
            let alpha = read_element(alpha);
            update(walk, source, totals, |term, total| total.plus(widen(term).times(alpha)));
        }
        _ => update(walk, source, totals, |term, total| combine(&reduction, total, widen(term))),
    }
    if reduction == Reduction::Mean {
        let counts = Cells::<u32>::dense(scratch);
        walk.for_each_element(&|place| counts.set(place, 1));
        walk.for_each_element(&|place| counts.set(place, counts.get(place).saturating_add(1)));
        walk.for_each_element(&|place| {
            let mean = f64::from_value(totals.get(place).to_value()) / f64::from(counts.get(place));
            totals.set(place, T::from_value(Value::Double(mean)));
            counts.set(place, 1);
        });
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

/// For each update in turn, replaces its element of `to` with `change` of its elements of both.
fn update<A: Pod, B: Pod>(walk: &Walk, from: Cells<A>, to: Cells<B>, change: impl Fn(A, B) -> B) {
    let (length, steps) = (walk.slice.length, [from.array, to.array].map(|array| walk.slice.steps[array]));
    let prefetched = if steps == [1, 1] { PREFETCHED_BYTES.min(length * size_of::<B>()) } else { 1 };
    let ahead = LINES_AHEAD / prefetched.div_ceil(LINE);
    walk.for_each_batch(&mut |places| {
        let future = |number: usize| places.get(number + ahead).unwrap_or(&places[number]);
        if length == 1 {
            for (number, place) in places.iter().enumerate() {
                prefetch(to.address(future(number)).cast());
                to.set(place, change(from.get(place), to.get(place)));
            }
            return;
        }
        for (number, place) in places.iter().enumerate() {
            for byte in (0..prefetched).step_by(LINE) {
                prefetch(from.address(future(number)).cast::<u8>().wrapping_add(byte));
                prefetch(to.address(future(number)).cast::<u8>().wrapping_add(byte));
            }
            let (from, to) = (from.checked(place, (length - 1) * steps[0]), to.checked(place, (length - 1) * steps[1]));
            // SAFETY: both slices have just been checked, and any bytes are a value of either type.
            let one = |at: [usize; 2]| unsafe {
                to.add(at[1]).write_unaligned(change(from.add(at[0]).read_unaligned(), to.add(at[1]).read_unaligned()));
            };
            match steps {
                [1, 1] => (0..length).for_each(|at| one([at, at])),
                _ => (0..length).for_each(|at| one([at * steps[0], at * steps[1]])),
            }
        }
    });
}

/// Simulated memory as one of the arrays of a [`Place`], with any alignment. The source is never written.
#[derive(Clone, Copy)]
struct Cells<'a, T> {
    first: *mut T,
    count: usize,
    array: usize,
    memory: PhantomData<Bytes<'a>>,
}

impl<'a, T: Pod> Cells<'a, T> {
    fn source(scatter: &Scatter<'a>) -> Self {
        Cells::new(scatter.source.as_ptr(), scatter.source.byte_count(), SOURCE)
    }

    fn out(scatter: &Scatter<'a>) -> Self {
        Cells::new(scatter.out.as_ptr(), scatter.out.byte_count(), OUT)
    }

    fn dense(scratch: Bytes<'a>) -> Self {
        Cells::new(scratch.as_ptr().cast(), scratch.len(), DENSE)
    }

    fn new(first: *const u8, bytes: usize, array: usize) -> Self {
        Cells { first: first.cast_mut().cast(), count: bytes / size_of::<T>(), array, memory: PhantomData }
    }

    #[inline(always)]
    fn address(self, place: &Place) -> *mut T {
        self.first.wrapping_add(place[self.array])
    }

    /// The address, if the array goes on for `reach` more elements.
    #[inline(always)]
    fn checked(self, place: &Place, reach: usize) -> *mut T {
        assert!(place[self.array] + reach < self.count);
        self.address(place)
    }

    #[inline(always)]
    fn get(self, place: &Place) -> T {
        // SAFETY: the address is checked, and any bytes are a `T`.
        unsafe { self.checked(place, 0).read_unaligned() }
    }

    #[inline(always)]
    fn set(self, place: &Place, value: T) {
        // SAFETY: the address is checked, `Bytes` may be written through a shared reference, and shares are disjoint.
        unsafe { self.checked(place, 0).write_unaligned(value) }
    }
}
