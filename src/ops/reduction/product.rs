//! Products and running products.

use super::reduced::Reduced;
use super::sum::of_nothing;
use super::types::REALS;
use crate::ops::prelude::*;

/// Plans `out` = the product of all elements of `self`, converted to `dtype`.
pub fn aclnnProd(card: &Card, self_: In, dtype: DataType, out: Out) -> Result<Plan> {
    plan(card, self_, None, false, dtype, out)
}

/// Plans `out` = the product of `self`, converted to `dtype`, along `dim`.
#[doc(alias = "aclnn_prod.h")]
pub fn aclnnProdDim(card: &Card, self_: In, dim: Int, keepDim: bool, dtype: DataType, out: Out) -> Result<Plan> {
    plan(card, self_, Some(dim), keepDim, dtype, out)
}

fn plan(card: &Card, source: In, dim: Option<Int>, keep: bool, dtype: DataType, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtype_in(&source, Dtypes::NUMBERS.and_bfloat16(card))?;
    validate::of_type(&out, &[dtype])?;
    validate::ranks_at_most(&[&source, &out], 8)?;
    let axis = dim.map(|dim| validate::axis(dim, &source)).transpose()?;
    if source.is_empty() {
        return of_nothing(card, out, 1.0);
    }
    validate::dtype_in(&out, Dtypes::CONVERTIBLE).map_err(validate::in_planning)?;
    validate::unlisted_dtype(card, &out, Dtypes::WIDE_UNSIGNED);
    let Reduced { axes, shape } = Reduced::new(&source, axis.as_slice(), keep);
    validate::shape_fits(&out, &shape)?;
    let formula = formula!(numbers, |[x], [y]| y[0] = x[1..].iter().copied().fold(x[0], Number::times));
    rows(card, dtype, axes, [source], [out], formula)
}

/// Plans `out` = the running product of `input` along `dim`, in the type of `out`. `dtype` is that or undefined.
pub fn aclnnCumprod(card: &Card, input: In, dim: Scalar, dtype: DataType, out: Out) -> Result<Plan> {
    const DTYPES: Dtypes = REALS.and(Dtypes::WIDE_UNSIGNED).and(&[ACL_BF16]);
    validate::listed_for(card, A2);
    validate::dtypes_in(&[&input, &out], DTYPES)?;
    validate::type_in(dim.name, dim.dtype, Dtypes::INDEX)?;
    let axis = validate::axis(Int { name: dim.name, value: value_of(dim)? }, &input)?;
    validate::shape_is(&out, input.dims())?;
    if dtype != ACL_DT_UNDEFINED {
        validate::of_type(&out, &[dtype])?;
    }
    let formula = formula!(reals, |[x], [y]| {
        let mut product = 1 as T;
        for (&factor, place) in zip(x, y) {
            product = product.times(factor);
            *place = product;
        }
    });
    rows(card, out.dtype(), Axes::along(input.dims(), &[axis]), [input], [out], formula)
}

/// Plans replacing `input` by its running product along `dim`.
pub fn aclnnInplaceCumprod(card: &Card, input: InOut, dim: Scalar) -> Result<Plan> {
    let (input, out) = input.split();
    aclnnCumprod(card, input, dim, out.dtype(), out)
}
