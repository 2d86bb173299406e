//! Copies one tensor into another.

use crate::ops::prelude::*;

/// Plans `selfRef` = `src`, broadcast to its shape and converted to its type.
pub fn aclnnInplaceCopy(card: &Card, selfRef: Out, src: In) -> Result<Plan> {
    const DTYPES: Dtypes = Dtypes::CONVERTIBLE.and(Dtypes::FLOAT8).and(&[ACL_HIFLOAT8]);
    validate::dtypes_in(&[&selfRef, &src], DTYPES)?;
    validate::ranks_at_most(&[&selfRef, &src], 8)?;
    validate::shape_is(&selfRef, &validate::broadcast(&selfRef, &src)?)?;
    // Broadcasting gives an ND result.
    if !selfRef.is_empty() && src.dims() == selfRef.dims() {
        validate::format_kept(&src, &selfRef)?;
    }

    let is_complex = [selfRef.dtype(), src.dtype()].iter().all(|dtype| Dtypes::COMPLEX.contains(dtype));
    validate::undocumented(card, is_complex && !selfRef.is_contiguous(), || {
        format!("selfRef is of type {} and not contiguous", selfRef.dtype())
    });
    let reuse = validate::reuse_after_copy(card, &src, &selfRef);
    Ok(copy(card, src, selfRef)?.with_reuse(reuse))
}
