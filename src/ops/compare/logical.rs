//! Logic on two tensors, in which any value but 0 is true.

use crate::ops::prelude::*;

/// Plans `out = self && other`, with broadcasting.
pub fn aclnnLogicalAnd(card: &Card, self_: In, other: In, out: Out) -> Result<Plan> {
    check_inputs(card, &self_, &other, Dtypes::NUMBERS.and(&[ACL_BF16]), &out)?;
    [&self_, &other].into_iter().for_each(|input| validate::unlisted_bfloat16(card, input));
    map(card, ACL_BOOL, [self_, other], [out], formula!([i64], |a, b| a & b))
}

/// Plans `selfRef = selfRef && other`.
pub fn aclnnInplaceLogicalAnd(card: &Card, selfRef: InOut, other: In) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnLogicalAnd(card, input, other, out)
}

/// Plans `out = self || other`, with broadcasting.
pub fn aclnnLogicalOr(card: &Card, self_: In, other: In, out: Out) -> Result<Plan> {
    let dtypes = Dtypes::NUMBERS.and_bfloat16(card);
    check_inputs(card, &self_, &other, dtypes, &out)?;
    validate::dtype_in(&out, dtypes.and_if(card.is(P950), Dtypes::WIDE_UNSIGNED))?;
    map(card, ACL_BOOL, [self_, other], [out], formula!([i64], |a, b| a | b))
}

/// Plans `selfRef = selfRef || other`.
pub fn aclnnInplaceLogicalOr(card: &Card, selfRef: InOut, other: In) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnLogicalOr(card, input, other, out)
}

/// Plans `out` = whether just one of `self` and `other` is true, with broadcasting.
pub fn aclnnLogicalXor(card: &Card, self_: In, other: In, out: Out) -> Result<Plan> {
    let dtypes = Dtypes::NUMBERS.and_bfloat16(card);
    check_inputs(card, &self_, &other, dtypes, &out)?;
    validate::dtype_in(&out, dtypes)?;
    for input in [&self_, &other] {
        // The card needs one more axis for the two parts.
        if Dtypes::COMPLEX.contains(&input.dtype()) && !out.is_empty() {
            validate::rank_at_most(input, 7)?;
        }
    }
    map(card, ACL_BOOL, [self_, other], [out], formula!([i64], |a, b| a ^ b))
}

fn check_inputs(card: &Card, input: &In, other: &In, dtypes: Dtypes, out: &Out) -> Result<()> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::dtypes_in(&[input, other], dtypes)?;
    validate::broadcasts_to(&[input, other], out)
}
