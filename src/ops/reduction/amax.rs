//! The extremes along several axes, without their positions. A NaN counts as both.

use super::order::First;
use super::reduced::{Reduced, none_empty};
use crate::ops::prelude::*;
use crate::ops::shape::unchanged::pass_through;

/// Plans `out` = the largest elements of `self` along `dim`, or along all axes if there are none.
pub fn aclnnAmax(card: &Card, self_: In, dim: Ints, keepDim: bool, out: Out) -> Result<Plan> {
    one(card, First::Largest, self_, &dim, keepDim, out)
}

/// Plans `out` = the smallest elements of `self` along `dim`, or along all axes if there are none.
pub fn aclnnAmin(card: &Card, self_: In, dim: Ints, keepDim: bool, out: Out) -> Result<Plan> {
    one(card, First::Smallest, self_, &dim, keepDim, out)
}

/// As `aclnnAmax`. If there are no `dims`, `noopWithEmptyDims` chooses a copy over all axes.
pub fn aclnnMaxV2(
    card: &Card,
    self_: In,
    dims: Ints,
    keepDims: bool,
    noopWithEmptyDims: bool,
    out: Out,
) -> Result<Plan> {
    if !noopWithEmptyDims || !dims.is_empty() {
        return one(card, First::Largest, self_, &dims, keepDims, out);
    }
    validate::listed_for(card, NEWER | P310P | P910);
    check(card, &self_, &[&out])?;
    validate::shape_is(&out, self_.dims())?;
    copy(card, self_, out)
}

/// Plans the smallest and the largest elements of `self` along `dim`.
pub fn aclnnAminmax(card: &Card, self_: In, dim: Ints, keepDim: bool, minOut: Out, maxOut: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    check(card, &self_, &[&minOut, &maxOut])?;
    let reduced = match dim[..] {
        [value] => along_one(&self_, Int { name: dim.name, value }, keepDim)?,
        _ => {
            validate::last_axes_filled(&self_, self_.rank())?;
            // Only the planning of the kernel looks at several axes, and a scalar needs no kernel.
            let axes = if self_.rank() == 0 { Ok(Dims::new()) } else { validate::axes(&dim, &self_) };
            match axes.map_err(validate::as_null_pointer)? {
                axes if axes.is_empty() => Reduced { axes: Axes::last(self_.dims(), 0), shape: self_.dims().into() },
                axes => Reduced::new(&self_, &axes, keepDim),
            }
        }
    };
    both(card, self_, reduced, [minOut, maxOut])
}

/// Plans the smallest and the largest element of `self`.
pub fn aclnnAminmaxAll(card: &Card, self_: In, minOut: Out, maxOut: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    check(card, &self_, &[&minOut, &maxOut])?;
    let reduced = Reduced::new(&self_, &[], false);
    both(card, self_, reduced, [minOut, maxOut])
}

/// Plans the smallest and the largest elements of `self` along `dim`.
pub fn aclnnAminmaxDim(card: &Card, self_: In, dim: Int, keepDim: bool, minOut: Out, maxOut: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    check(card, &self_, &[&minOut, &maxOut])?;
    let reduced = along_one(&self_, dim, keepDim)?;
    both(card, self_, reduced, [minOut, maxOut])
}

fn check(card: &Card, source: &In, outputs: &[&Out]) -> Result<()> {
    validate::dtype_in(source, Dtypes::BASIC.and_bfloat16(card))?;
    outputs.iter().try_for_each(|out| validate::same_dtype(out, source))?;
    validate::rank_at_most(source, 8)?;
    outputs.iter().try_for_each(|out| validate::rank_at_most(out, 8))
}

fn one(card: &Card, first: First, source: In, dims: &Ints, keep: bool, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    check(card, &source, &[&out])?;
    let named = validate::distinct_axes(dims, &source)?;
    none_empty(&source, &named)?;
    let Reduced { axes, shape } = Reduced::new(&source, &named, keep);
    validate::shape_is(&out, &shape)?;
    if source.is_empty() {
        return Ok(Plan::empty());
    }
    if source.rank() == 0 {
        return pass_through(card, source, out);
    }
    let formula = formula!([f32, f64, i64], |[x], [y]| y[0] = x[first.position(x)]);
    rows(card, source.dtype(), axes, [source], [out], formula)
}

fn along_one(source: &In, dim: Int, keep: bool) -> Result<Reduced> {
    let axis = validate::axis(dim, source)?;
    // The card misses an empty axis that is counted from the end, and writes nothing.
    if *dim >= 0 {
        none_empty(source, &[axis])?;
    }
    Ok(Reduced::new(source, &[axis], keep))
}

fn both(card: &Card, source: In, Reduced { axes, shape }: Reduced, outputs: [Out; 2]) -> Result<Plan> {
    if source.is_empty() {
        return Ok(Plan::empty());
    }
    for out in &outputs {
        if source.rank() == 0 { validate::result_fits(&shape, out) } else { validate::shape_fits(out, &shape) }?;
    }
    let formula = formula!([f32, f64, i64], |[x], [least, most]| {
        (least[0], most[0]) = (x[First::Smallest.position(x)], x[First::Largest.position(x)]);
    });
    rows(card, source.dtype(), axes, [source], outputs, formula)
}
