//! The card's saturation mode, applied to finished results.

use std::sync::atomic::Ordering::Relaxed;

use bytemuck::{cast_slice, cast_slice_mut};
use half::{bf16, f16};

use super::blocks::{self, Reader, Writer};
use crate::base::DataType::{self, *};
use crate::base::{Bound, Launch, Result, View, ViewMut};

/// DOUBLE has none: the cores that compute it know only infinity.
fn largest(dtype: DataType) -> Option<f32> {
    match dtype {
        ACL_FLOAT => Some(f32::MAX),
        ACL_FLOAT16 => Some(f16::MAX.to_f32()),
        ACL_BF16 => Some(bf16::MAX.to_f32()),
        _ => None,
    }
}

/// For every output of the launch.
pub fn saturate_all(launch: &Launch) -> Result<()> {
    launch.operands.iter().filter(|_| launch.saturates).try_for_each(|operand| match operand {
        Bound::Written(out) => saturate(launch, out, out.dtype()),
        Bound::Read(_) => Ok(()),
    })
}

/// For an output whose values were rounded to `rounding` on their way.
pub fn saturate(launch: &Launch, out: &ViewMut, rounding: DataType) -> Result<()> {
    let Some(own) = largest(out.dtype()).filter(|_| launch.saturates && out.element_count() > 0) else {
        return Ok(());
    };
    let limit = largest(rounding).map_or(own, |rounded| rounded.min(own));
    let reader = Reader::new(View::clone(out), 1, ACL_FLOAT, ACL_FLOAT);
    let writer = Writer::new(Some(out.clone()), 1, ACL_FLOAT, ACL_FLOAT);
    blocks::run(out.element_count(), &[reader], &[writer], launch.tuning, &|_, from, to| {
        if let Some(flag) = launch.overflowed
            && cast_slice::<_, f32>(from[0]).iter().any(|value| value.is_nan() || value.abs() > limit)
        {
            flag.store(true, Relaxed);
        }
        for (to, &from) in cast_slice_mut(to[0]).iter_mut().zip(cast_slice::<_, f32>(from[0])) {
            *to = if from.is_nan() { 0.0 } else { from.clamp(-limit, limit) };
        }
    })
}
