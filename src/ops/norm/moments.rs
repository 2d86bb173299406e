//! What the operators that subtract a mean have in common.

use crate::ops::prelude::*;

/// Writes `row` less its mean to `centred`, and gives the mean and the biased variance.
pub fn centre(row: &[f32], centred: &mut [f32]) -> (f32, f32) {
    let mean = sum(row) / row.len() as f32;
    fill(centred, row.iter().map(|x| x - mean));
    (mean, dot(centred, centred) / row.len() as f32)
}

/// What a formula must itself round a result of type `dtype` to: nothing, if storing it in `out` does just that.
pub fn rounding_before(out: &Operand, dtype: DataType) -> DataType {
    if out.dtype() == dtype { ACL_FLOAT } else { dtype }
}

/// The gradients by the input, the weight and the bias that `mask` asks for. It has at least three values.
pub fn wanted_gradients(mask: &[bool], names: [&str; 3], given: &[Option<Out>; 3]) -> Result<[Option<Out>; 3]> {
    let wanted =
        |at: usize| mask[at].then(|| validate::given(names[at], given[at].clone(), "by outputMask")).transpose();
    Ok([wanted(0)?, wanted(1)?, wanted(2)?])
}
