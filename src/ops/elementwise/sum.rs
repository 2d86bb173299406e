//! The sum of a list of tensors.

use crate::ops::prelude::*;

/// Plans `out = tensors[0] + tensors[1] + ...`, with broadcasting.
pub fn aclnnSum(card: &Card, tensors: List<In>, out: Out) -> Result<Plan> {
    const DTYPES: Dtypes = Dtypes::of(&[ACL_FLOAT16, ACL_FLOAT, ACL_INT8, ACL_UINT8, ACL_INT32]);
    validate::listed_for(card, NEWER | P310P | P910);
    let terms: Vec<&Operand> = tensors.iter().map(|term| &**term).collect();
    let first = *terms.first().ok_or_else(|| Error::invalid("tensors is empty; it must hold at least one tensor"))?;
    terms.iter().chain([&&*out]).try_for_each(|operand| validate::dtype_in(operand, DTYPES))?;
    validate::broadcasts_to(&terms, &out)?;
    if out.is_empty() {
        return Ok(Plan::empty());
    }
    // Only after a FLOAT16 are the terms converted, to FLOAT.
    let unconverted = if first.dtype() == ACL_FLOAT16 { &[] } else { &terms[..] };
    for operand in unconverted.iter().chain([&&*out]) {
        validate::same_dtype(operand, first).map_err(validate::in_planning)?;
    }
    let add = if validate::is_floating(first.dtype()) { add_all::<f32> } else { add_all::<i32> };
    whole(card, (tensors.value, Overwrites(out)), move |(terms, out)| add(&terms, out))
}

fn add_all<T: Number>(terms: &[Tensor], mut out: Target) -> Result<()> {
    let mut totals = zeroed::<T>(out.element_count())?;
    for term in terms {
        let term = term.broadcast_to(out.dims());
        zip(&mut totals, &*term.dense::<T>()?).for_each(|(total, value)| *total = total.plus(*value));
    }
    out.store(&totals)
}
