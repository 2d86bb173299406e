//! Writes an output a run of elements at a time, since the generator gives several numbers at once.

use super::origin::Origin;
use crate::kernels::copy::view_of;
use crate::kernels::pool;
use crate::ops::prelude::*;

const RUN_LENGTH: usize = 4096;
/// Of an element, as the bytes that could be moved meanwhile.
const COST: usize = 32;

/// `fill` gets the row-major number of a run's first element, and the run. Its values are rounded to `dtype`.
pub fn write_runs<T: Number>(out: &mut Target, dtype: DataType, fill: impl Fn(usize, &mut [T]) + Sync) -> Result<()> {
    let (mut values, dims) = (zeroed::<T>(out.element_count())?, Dims::from_slice(out.dims()));
    pool::for_each_chunk(out.tuning, &mut values, RUN_LENGTH, RUN_LENGTH * COST, |number, run| {
        fill(number * RUN_LENGTH, run);
    });
    out.copy_by_way_of(dtype, &view_of(&mut values, &dims))
}

/// Plans giving each four elements of `out` what `convert` makes of their four words.
pub fn drawn<T: Number>(
    card: &Card,
    out: Out,
    origin: Origin,
    convert: impl Fn([u32; 4]) -> [T; 4] + Send + Sync + 'static,
) -> Result<Plan> {
    let dtype = out.dtype();
    origin.plan(card, out, move |draws, out| write_runs(out, dtype, |first, run| draws.fill(first, run, &convert)))
}

/// The card packs a tensor that gives only its shape as if it were an input.
pub fn check_model(tensor: &Operand) -> Result<()> {
    if tensor.is_empty() { Ok(()) } else { validate::packable(tensor) }
}

pub fn check_offset(offset: i64) -> Result<()> {
    validate::require(offset % 4 == 0, || format!("offset is {offset}; it must be a multiple of 4"))
}

pub fn unlisted_offset(card: &Card, applies: bool, offset: i64) {
    validate::undocumented(card, applies && offset % 4 != 0, || format!("offset is {offset}, not a multiple of 4"));
}
