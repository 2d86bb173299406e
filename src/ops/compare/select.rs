//! Choosing between two values by a mask.

use crate::ops::prelude::*;

const FILLED: Dtypes = Dtypes::of(&[ACL_FLOAT, ACL_FLOAT16, ACL_BOOL, ACL_INT8, ACL_INT32, ACL_INT64]);

/// Plans `out = condition ? self : other`, with broadcasting and type promotion.
pub fn aclnnSWhere(card: &Card, condition: In, self_: In, other: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let dtypes = Dtypes::NUMBERS.and(Dtypes::WIDE_UNSIGNED).and_if(!card.is(P910), &[ACL_BF16]);
    validate::dtypes_in(&[&self_, &other, &out], dtypes)?;
    validate::of_type(&condition, &[ACL_BOOL, ACL_UINT8])?;
    validate::broadcasts_to(&[&self_, &other, &condition], &out)?;
    if out.is_empty() {
        return Ok(Plan::empty());
    }
    let dtype = validate::common_type(&self_, &other).map_err(validate::in_planning)?;
    if dtype == ACL_BOOL {
        validate::same_dtype(&out, &self_).map_err(validate::in_planning)?;
    }
    select(card, dtype, [condition.into(), self_.into(), other.into()], out)
}

/// Plans setting `selfRef` to `value` where `mask`, which is broadcast, is true.
pub fn aclnnInplaceMaskedFillScalar(card: &Card, selfRef: InOut, mask: In, value: Scalar) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    fill_masked(card, selfRef, mask, value.into())
}

/// Plans setting `selfRef` to `value`, a tensor of rank 0, where `mask`, which is broadcast, is true.
pub fn aclnnInplaceMaskedFillTensor(card: &Card, selfRef: InOut, mask: In, value: In) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    validate::dtype_in(&value, FILLED.and(&[ACL_BF16]))?;
    validate::rank_within(&value, 0..=0)?;
    fill_masked(card, selfRef, mask, value.into())
}

fn fill_masked(card: &Card, target: InOut, mask: In, value: Source) -> Result<Plan> {
    validate::dtype_in(&target, FILLED.and_bfloat16(card))?;
    validate::of_type(&mask, &[ACL_BOOL])?;
    validate::broadcasts_to(&[&target, &mask], &target)?;
    let (input, out) = target.split();
    select(card, input.dtype(), [mask.into(), value, input.into()], out)
}

fn select(card: &Card, dtype: DataType, operands: [Source; 3], out: Out) -> Result<Plan> {
    map(card, dtype, operands, [out], formula!(numbers, |mask, a, b| if mask == T::default() { b } else { a }))
}
