//! Products of two quantised matrices.

use super::product_call::Call;
use crate::ops::matmul::factor::{is_tiled, is_transposed, stored_dims, tiled_dims, tiled_storage};
use crate::ops::prelude::*;
use crate::validate::require;

/// Plans `aclnnQuantMatmulV4` without scales for the rows.
pub fn aclnnQuantMatmulV3(
    card: &Card,
    x1: In,
    x2: In,
    scale: In,
    offset: Option<In>,
    bias: Option<In>,
    transposeX1: bool,
    transposeX2: bool,
    out: Const<Out>,
) -> Result<Plan> {
    aclnnQuantMatmulV4(card, x1, x2, scale, offset, None, bias, transposeX1, transposeX2, out)
}

/// Plans `out = x1 @ x2 * scale * pertokenScaleOptional`. A `bias` of INT32 is added first, and any other last. An
/// INT32 factor holds eight INT4. `offset` is not read: `aclnnTransQuantParamV2` packs it into `scale`.
pub fn aclnnQuantMatmulV4(
    card: &Card,
    x1: In,
    x2: In,
    scale: In,
    offset: Option<In>,
    pertokenScaleOptional: Option<In>,
    bias: Option<In>,
    transposeX1: bool,
    transposeX2: bool,
    out: Const<Out>,
) -> Result<Plan> {
    validate::of_type(&x1, &[ACL_INT8, ACL_INT4, ACL_INT32])?;
    let (is_tiled, turns) = (is_tiled(&x2), [transposeX1, transposeX2]);
    if is_tiled && card.is(A2 | P310P) {
        check_stored_depth(&x2, transposeX2)?;
    }
    Call { factors: [x1, x2], turns, is_tiled, scale, offset, tokens: pertokenScaleOptional, bias, out }.plan(card)
}

/// Plans `aclnnQuantMatmulV4`, with `x1Scale` for the rows and `x2Scale` for the columns. Ascend950 also takes 8-bit
/// floats. INT8 by INT4 gives `((x1 - 8) @ (x2 * x2Scale) + yOffset) * x1Scale`.
pub fn aclnnQuantMatmulV5(
    card: &Card,
    x1: In,
    x2: In,
    x1Scale: Option<In>,
    x2Scale: In,
    yScale: Option<In>,
    x1Offset: Option<In>,
    x2Offset: Option<In>,
    yOffset: Option<In>,
    bias: Option<In>,
    transposeX1: bool,
    transposeX2: bool,
    groupSize: i64,
    out: Out,
) -> Result<Plan> {
    let (is_tiled, turns) = (is_tiled(&x2), [transposeX1, transposeX2]);
    let call =
        Call { factors: [x1, x2], turns, is_tiled, scale: x2Scale, offset: x2Offset, tokens: x1Scale, bias, out };
    call.plan_with(card, [yScale, x1Offset], yOffset, groupSize)
}

/// Plans `aclnnQuantMatmulV5` for an `x2` that is stored in FRACTAL_NZ.
pub fn aclnnQuantMatmulWeightNz(
    card: &Card,
    x1: In,
    x2: In,
    x1Scale: Option<In>,
    x2Scale: In,
    yScale: Option<In>,
    x1Offset: Option<In>,
    x2Offset: Option<In>,
    yOffset: Option<In>,
    bias: Option<In>,
    transposeX1: bool,
    transposeX2: bool,
    groupSize: i64,
    out: Out,
) -> Result<Plan> {
    let turns = [transposeX1, transposeX2];
    let call =
        Call { factors: [x1, x2], turns, is_tiled: true, scale: x2Scale, offset: x2Offset, tokens: x1Scale, bias, out };
    let x2 = &call.factors[1];
    validate::rank_within(x2, 2..=6)?;
    if x2.dtype().bits() == 8 {
        let dims = stored_dims(x2, is_transposed(x2));
        tiled_storage(x2, x2.rank() + 2, Some(&tiled_dims(&dims, 8)))?;
    }
    call.plan_with(card, [yScale, x1Offset], yOffset, groupSize)
}

/// Checks that the storage shape of a weight in FRACTAL_NZ has as many tiles as cover the axis that is summed over.
fn check_stored_depth(x2: &In, is_turned: bool) -> Result<()> {
    validate::rank_within(x2, 2..=6)?;
    validate::within("the rank of the storage shape of x2", x2.storage_rank(), 4..=8)?;
    // The card works out the bands of an INT32 by itself.
    if is_turned && x2.dtype() == ACL_INT32 {
        return Ok(());
    }
    validate::of_type(x2, &[ACL_INT8, ACL_INT4, ACL_INT32])?;
    let axis = usize::from(!is_turned);
    let (stored, wanted) = (x2.storage_tiles()[axis], tiled_dims(x2.dims(), x2.dtype().bits())[x2.rank() - 2 + axis]);
    require(stored == wanted, || {
        format!("the storage shape of x2 has {stored} tiles along the axis that is summed over; it must have {wanted}")
    })
}
