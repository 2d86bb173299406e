//! The grid of an affine map.

use crate::ops::prelude::*;

/// Plans `out` = `theta`, of shape `[N, 2, 3]` or `[N, 3, 4]`, applied to each point of images of shape `size`. The
/// coordinates run from -1 to 1, and the width's comes first.
pub fn aclnnAffineGrid(card: &Card, theta: In, size: Ints, alignCorners: bool, out: Out) -> Result<Plan> {
    validate::listed_for(card, A2 | P910);
    validate::dtype_in(&theta, Dtypes::core_floats(card))?;
    validate::same_dtype(&out, &theta)?;
    validate::last_axes_filled(&theta, theta.rank())?;
    validate::count_in(&size, &[4, 5])?;
    // The number of channels is not used.
    let sizes = Ints { name: size.name, value: [&size[..1], &[0], &size[2..]].concat() };
    validate::each_at_least(&sizes, 0)?;
    let (samples, lengths) = (size[0] as usize, size[2..].iter().map(|&length| length as usize).collect::<Dims>());
    let count = lengths.len();
    validate::shape_is(&theta, &[samples, count, count + 1])?;
    validate::shape_is(&out, &[&[samples], &lengths[..], &[count]].concat())?;
    let formula = formula!([f64], |[theta], [grid]| {
        for (number, mapped) in grid.chunks_mut(count).enumerate() {
            let (mut point, mut rest) = ([1.0; 4], number);
            for (coordinate, &length) in zip(&mut point, lengths.iter().rev()) {
                let span = if alignCorners { (length - 1).max(1) } else { length };
                *coordinate = ((2 * (rest % length) + 1) as f64 - length as f64) / span as f64;
                rest /= length;
            }
            fill(mapped, theta.chunks(count + 1).map(|row| dot(row, &point[..=count])));
        }
    });
    rows(card, ACL_DOUBLE, Axes::last(theta.dims(), 2), [theta], [out], formula)
}
