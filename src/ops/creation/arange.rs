//! Evenly spaced values.

use std::fmt::Debug;

use crate::ops::prelude::*;

/// Plans `out[i] = start + i * step`, for the values that come before `end`.
pub fn aclnnArange(card: &Card, start: Scalar, end: Scalar, step: Scalar, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    stepped(card, [start, end, step], false, out)
}

/// Plans `out[i] = start + i * step`, for the values up to and including `end`. A null gives 561103.
pub fn aclnnRange(card: &Card, start: Scalar, end: Scalar, step: Scalar, out: Out) -> Result<Plan> {
    validate::at_least("the number of dimensions of out", out.rank(), 1)?;
    stepped(card, [start, end, step], true, out)
}

fn stepped(card: &Card, arguments: [Scalar; 3], includes_end: bool, out: Out) -> Result<Plan> {
    let [start, _, step] = arguments;
    arguments.iter().try_for_each(|it| validate::type_in(it.name, it.dtype, Dtypes::BASIC.and_bfloat16(card)))?;
    validate::dtype_in(&out, Dtypes::FLOATS.and(&[ACL_INT32, ACL_INT64]).and_bfloat16(card))?;
    let dtype = out.dtype();
    match dtype {
        ACL_INT32 | ACL_INT64 => check_direction::<i64>(arguments)?,
        ACL_DOUBLE => check_direction::<f64>(arguments)?,
        _ => check_direction::<f32>(arguments)?,
    }
    let count = if dtype == ACL_INT64 {
        let [start, end, step] = values_of::<i64>(arguments)?;
        let (span, step) = (start.abs_diff(end), step.unsigned_abs());
        (if includes_end { (span / step).saturating_add(1) } else { span.div_ceil(step) }) as usize
    } else {
        let [start, end, step] = values_of::<f64>(arguments)?;
        let steps = (end - start) / step;
        (if includes_end { steps.floor() + 1.0 } else { steps.ceil() }) as usize
    };
    // The card stops at the end of the range or of `out`, whichever comes first.
    let room = out.element_count();
    validate::undocumented(card, count < room, || format!("out has {room} elements and the range only {count}"));
    let out = if count < room && out.is_contiguous() { out.flattened().narrowed(0, 0..count) } else { out };
    let formula = formula!([f32, f64, i64], numbered, |number, start, step| start.plus(step.times(number as T)));
    map(card, dtype, [Source::Exact(*start), Source::Exact(*step)], [out], formula)
}

fn values_of<T: Number>([start, end, step]: [Scalar; 3]) -> Result<[T; 3]> {
    Ok([value_of(start)?, value_of(end)?, value_of(step)?])
}

fn check_direction<T: Number + PartialOrd + Default + Debug>(arguments: [Scalar; 3]) -> Result<()> {
    let ([start, end, step], zero) = (values_of::<T>(arguments)?, T::default());
    let (rises, falls) = (step > zero, step < zero);
    if rises == falls || rises && start > end || falls && start < end {
        return Err(Error::invalid(format!(
            "step is {step:?} as {}; it must not be 0, and must lead from start, {start:?}, to end, {end:?}",
            T::DTYPE
        )));
    }
    Ok(())
}
