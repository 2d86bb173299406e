//! The passes over the updates that make a reduction.

use bytemuck::Pod;
use half::{bf16, f16};

use super::cells::{Cells, update};
use super::walk::Walk;
use super::{Reduction, Scatter};
use crate::base::{Bytes, DataType};
use crate::kernels::cpu::widen_f16;
use crate::kernels::number::{Number, Value, read_element, with_number};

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
    widen: impl Fn(H) -> f32 + Copy,
    narrow: impl Fn(f32) -> H + Copy,
) {
    let (totals, scratch) = scratch.split_at(scatter.out.element_count() * size_of::<f32>());
    let (totals, out) = (Cells::dense(totals), Cells::out(scatter));
    update(walk, out, totals, move |original, _| widen(original));
    reduce(walk, reduction, scratch, Cells::source(scatter), totals, widen);
    update(walk, totals, out, move |total, _| narrow(total));
}

fn reduce<S: Pod, T: Number>(
    walk: &Walk,
    reduction: Reduction,
    scratch: Bytes,
    source: Cells<S>,
    totals: Cells<T>,
    widen: impl Fn(S) -> T + Copy,
) {
    // Sums get loops of their own, which vectorise.
    match reduction {
        Reduction::Add | Reduction::Mean => update(walk, source, totals, move |term, total| total.plus(widen(term))),
        Reduction::AddScaled(alpha) => {
            let alpha = read_element(alpha);
            update(walk, source, totals, move |term, total| total.plus(widen(term).times(alpha)));
        }
        _ => {
            let combined: &dyn Fn(T, T) -> T = &|total, term| combine(&reduction, total, term);
            update(walk, source, totals, move |term, total| combined(total, widen(term)));
        }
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
