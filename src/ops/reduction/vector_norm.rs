//! The p-norm along axes.

use super::order::First;
use super::reduced::Reduced;
use crate::ops::prelude::*;

const LISTED: Dtypes = Dtypes::CORE_FLOATS;

/// Plans `out = sum(|self|^p)^(1/p)` along `dim`, or along all axes if there are none.
pub fn aclnnNorm(card: &Card, self_: In, pScalar: Scalar, dim: Ints, keepdim: bool, out: Out) -> Result<Plan> {
    plan(card, self_, pScalar, &dim, keepdim, out)
}

/// Plans `out = sum(|self|^ord)^(1/ord)`, of type `dtype`, along `dims`, or along all axes if there are none.
pub fn aclnnLinalgVectorNorm(
    card: &Card,
    self_: In,
    ord: Scalar,
    dims: Ints,
    keepDims: bool,
    dtype: DataType,
    out: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310B | P910);
    validate::of_type(&out, &[dtype])?;
    for tensor in [&*self_, &*out] {
        validate::dtype_in(tensor, Dtypes::BASIC.and(Dtypes::WIDE_UNSIGNED).and(&[ACL_BF16]))?;
    }
    if card.is(P950) {
        validate::of_type(&out, &[self_.dtype(), ACL_FLOAT])?;
    }
    plan(card, self_, ord, &dims, keepDims, out)
}

fn plan(card: &Card, source: In, power: Scalar, dims: &Ints, keep: bool, out: Out) -> Result<Plan> {
    for tensor in [&*source, &*out] {
        validate::dtype_in(tensor, if card.is(P950) { LISTED } else { Dtypes::CONVERTIBLE })?;
        validate::listed_dtypes(card, tensor, LISTED);
    }
    validate::common_type(&source, &out)?;
    let Reduced { axes, shape } = Reduced::named(&source, dims, keep)?;
    validate::shape_is(&out, &shape)?;
    if source.is_empty() {
        return constants(card, [(out, 0.0)]);
    }
    if card.is(P950) {
        validate::of_type(&out, &[source.dtype(), ACL_FLOAT]).map_err(validate::in_planning)?;
    }
    let power = value_of::<f32>(power)?;
    let formula = formula!([f32], |[x], [y, terms]| y[0] = norm(x, power, terms));
    rows(card, ACL_FLOAT, axes, [source], [Some(out), None], formula)
}

/// `terms` is room for a value for each of `row`.
pub fn norm(row: &[f32], power: f32, terms: &mut [f32]) -> f32 {
    /// The card's stand-in for an infinite power.
    const INFINITE: f32 = i32::MAX as f32;
    let magnitudes = row.iter().map(|x| x.abs());
    match power {
        0.0 => row.iter().filter(|&&x| x != 0.0).count() as f32,
        2.0 => dot(row, row).sqrt(),
        1.0 => {
            fill(terms, magnitudes);
            sum(terms)
        }
        _ if power.abs() >= INFINITE => {
            fill(terms, magnitudes);
            terms[First::largest_if(power > 0.0).position(terms)]
        }
        _ => {
            fill(terms, magnitudes.map(|x| libm::powf(x, power)));
            libm::powf(sum(terms), power.recip())
        }
    }
}
