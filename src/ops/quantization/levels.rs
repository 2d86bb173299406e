//! The values that a quantised tensor can hold, and how a formula gets to them.

use crate::ops::prelude::*;

/// How many INT4 stand in one INT32.
pub const PACKED: usize = 8;

/// What most operators quantise to on this product.
pub fn quantised_types(card: &Card) -> Dtypes {
    Dtypes::of(&[ACL_INT8]).and_if(card.is(NEWER), &[ACL_INT4, ACL_INT32]).and_if(card.is(P950), Dtypes::NARROW_FLOATS)
}

/// The lowest and the highest value of a quantised output. An INT32 stands for eight INT4.
pub fn range_of(dtype: DataType) -> (f32, f32) {
    match dtype {
        ACL_INT4 | ACL_INT32 => (-8.0, 7.0),
        ACL_UINT8 => (0.0, 255.0),
        ACL_FLOAT8_E4M3FN => (-448.0, 448.0),
        ACL_FLOAT8_E5M2 => (-57344.0, 57344.0),
        ACL_HIFLOAT8 => (-32768.0, 32768.0),
        _ => (-128.0, 127.0),
    }
}

/// Rounds to the nearest value of the output, ties to even, and saturates. An INT32 gets eight INT4, low bits first.
pub fn store_quantised(out: &mut Target, values: &mut [f32]) -> Result<()> {
    let ((lowest, highest), is_float) = (range_of(out.dtype()), Dtypes::NARROW_FLOATS.contains(&out.dtype()));
    for value in values.iter_mut() {
        *value = if is_float { *value } else { value.round_ties_even() }.clamp(lowest, highest);
    }
    if out.dtype() != ACL_INT32 {
        return out.store(values);
    }
    let pack = |eight: &[f32]| eight.iter().rev().fold(0, |bits, &value| bits << 4 | value as i32 & 15);
    out.fill_rows(1, |at, word| word[0] = pack(&values[at * PACKED..][..PACKED]))
}

/// The counterpart of [`store_quantised`].
pub fn load_quantised(tensor: &Tensor) -> Result<Vec<f32>> {
    if tensor.dtype() != ACL_INT32 {
        return Ok(tensor.dense()?.into_owned());
    }
    let (words, mut values) = (tensor.dense::<i32>()?, zeroed(tensor.element_count().saturating_mul(PACKED))?);
    fill(&mut values, words.iter().flat_map(|&word| (0..PACKED).map(move |at| (word << (28 - 4 * at) >> 28) as f32)));
    Ok(values)
}

/// Checks that `narrow` holds a value for each element of a tensor of shape `dims`.
pub fn check_quantised_shape(narrow: &Operand, dims: &[usize]) -> Result<()> {
    let (mut wanted, last) = (Dims::from_slice(dims), dims.last().copied().unwrap_or(1));
    if narrow.dtype() == ACL_INT32 {
        validate::multiple_of("the last axis of values that are packed into INT32", last, PACKED)?;
        wanted[dims.len() - 1] /= PACKED;
    } else if narrow.dtype() == ACL_INT4 {
        validate::multiple_of("the last axis of a tensor of INT4", last, 2)?;
    }
    validate::shape_is(narrow, &wanted)?;
    validate::whole_bytes(narrow)
}

/// Stretches a row so that its largest magnitude becomes the highest value of `dtype`. Gives the scale that undoes it.
pub fn stretch(row: &mut [f32], dtype: DataType) -> f32 {
    let (largest, highest) = (row.iter().fold(0.0, |largest: f32, value| largest.max(value.abs())), range_of(dtype).1);
    let factor = if largest == 0.0 { 0.0 } else { highest / largest };
    row.iter_mut().for_each(|value| *value *= factor);
    largest / highest
}

/// [`stretch`] for each row of `length` values.
pub fn stretch_rows(values: &mut [f32], length: usize, dtype: DataType) -> Result<Vec<f32>> {
    let mut scales = zeroed(values.len() / length)?;
    fill(&mut scales, values.chunks_mut(length).map(|row| stretch(row, dtype)));
    Ok(scales)
}

/// Combines the values with factors that repeat, each of which holds for a run of `run` values.
pub fn adjust_runs(values: &mut [f32], factors: &[f32], run: usize, formula: impl Fn(f32, f32) -> f32) {
    let run = if factors.len() == 1 { values.len() } else { run };
    if run > 1 {
        for (run, &factor) in zip(values.chunks_mut(run), factors.iter().cycle()) {
            run.iter_mut().for_each(|value| *value = formula(*value, factor));
        }
    } else {
        for row in values.chunks_mut(factors.len().max(1)) {
            zip(row, factors).for_each(|(value, &factor)| *value = formula(*value, factor));
        }
    }
}

/// The same along the last axis, with factors that may be absent.
pub fn adjust(values: &mut [f32], factors: Option<&[f32]>, formula: impl Fn(f32, f32) -> f32) {
    if let Some(factors) = factors {
        adjust_runs(values, factors, 1, formula);
    }
}
