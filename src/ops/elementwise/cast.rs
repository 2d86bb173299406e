//! Converts a tensor to another element type.

use crate::base::status::ACLNN_ERR_INNER_TILING_ERROR;
use crate::ops::prelude::*;

const NARROW: &[DataType] =
    &[ACL_HIFLOAT8, ACL_FLOAT8_E5M2, ACL_FLOAT8_E4M3FN, ACL_FLOAT4_E2M1, ACL_FLOAT4_E1M2, ACL_COMPLEX32];

/// Plans `out` = `self` converted to `dtype`, which must be the type of `out`.
pub fn aclnnCast(card: &Card, self_: In, dtype: DataType, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let sources =
        Dtypes::NUMBERS.and(Dtypes::WIDE_UNSIGNED).and_bfloat16(card).and_if(card.has_register_cores(), NARROW);
    validate::dtype_in(&self_, sources)?;
    validate::type_in("dtype", dtype, sources.and_if(card.has_register_cores(), &[ACL_INT4]))?;
    validate::keeps_shape(&self_, &out)?;
    if out.dtype() == ACL_INT4 && !self_.is_contiguous() {
        let strides = self_.strides();
        return Err(Error::invalid(format!("self has strides {strides:?}; it must be contiguous for ACL_INT4")));
    }
    if self_.is_empty() {
        return Ok(Plan::empty());
    }
    if out.dtype() != dtype {
        return Err(Error::unplannable(format!("out is of type {}; it must be {dtype}, like dtype", out.dtype())));
    }
    validate::format_kept(&self_, &out)?;

    let last = self_.dims().last().copied().unwrap_or(1);
    let must_be_contiguous = matches!(Category::of(self_.dtype()), Some(Category::Bool | Category::Complex));
    validate::undocumented(card, must_be_contiguous && !self_.is_contiguous(), || {
        format!("self is of type {} and not contiguous", self_.dtype())
    });
    let reuse = validate::reuse_after_copy(card, &self_, &out);
    let plan = copy(card, self_, out)?.with_reuse(reuse);
    if dtype == ACL_INT4 && !last.is_multiple_of(2) {
        let message = format!("the last axis of self has length {last}; it must be even for ACL_INT4");
        return Err(Error::new(ACLNN_ERR_INNER_TILING_ERROR, message));
    }
    Ok(plan)
}
