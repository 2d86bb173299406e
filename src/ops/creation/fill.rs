//! Giving every element one value.

use crate::ops::prelude::*;

/// Plans setting every element of `selfRef` to `value`.
pub fn aclnnInplaceFillScalar(card: &Card, selfRef: Out, value: Scalar) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtype_in(&selfRef, if card.is(NEWER) { Dtypes::CONVERTIBLE } else { Dtypes::NUMBERS })?;
    validate::promoted(validate::promote(selfRef.dtype(), value.dtype), &selfRef, value.name, value.dtype)?;
    validate::rank_at_most(&selfRef, 8)?;
    constant(card, *value, selfRef)
}

/// Plans setting every element of `selfRef` to the one element of `value`.
pub fn aclnnInplaceFillTensor(card: &Card, selfRef: Out, value: In) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtype_in(&selfRef, Dtypes::NUMBERS.and_bfloat16(card))?;
    validate::rank_at_most(&selfRef, 8)?;
    validate::rank_at_most(&value, 1)?;
    validate::count_is(&value, 1)?;
    copy(card, value.restrided(&[], &[], 0), selfRef)
}

/// Plans setting every element of `selfRef` to 0.
pub fn aclnnInplaceZero(card: &Card, selfRef: Out) -> Result<Plan> {
    let dtypes = Dtypes::NUMBERS.and(&[ACL_UINT16, ACL_BF16]);
    validate::dtype_in(
        &selfRef,
        if card.is(P950) { dtypes.and(Dtypes::NARROW_FLOATS).and(Dtypes::FLOAT4) } else { dtypes },
    )?;
    fill_like(card, 0, selfRef)
}

/// Plans setting every element of `selfRef` to 1.
#[doc(alias = "aclnn_ones.h")]
pub fn aclnnInplaceOne(card: &Card, selfRef: Const<Out>) -> Result<Plan> {
    validate::dtype_in(&selfRef, Dtypes::BASIC.and_bfloat16(card))?;
    validate::rank_at_most(&selfRef, 8)?;
    fill_like(card, 1, selfRef)
}

/// The card packs the tensor as if it were an input, though its values play no part.
fn fill_like(card: &Card, value: i64, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    if !out.is_empty() {
        validate::packable(&out)?;
    }
    constant(card, value.into(), out)
}
