//! Splits a joint projection into the query, the keys and the values.

use crate::ops::prelude::*;

/// Plans the three thirds of `qkv + qkvBias`, each as `[batch, numHeads, token, channel]`. The query is divided by the
/// square root of the head size.
pub fn aclnnTransformBiasRescaleQkv(
    card: &Card,
    qkv: In,
    qkvBias: In,
    numHeads: i64,
    qOut: Const<Out>,
    kOut: Const<Out>,
    vOut: Const<Out>,
) -> Result<Plan> {
    validate::has_kernel_on(card, NEWER)?;
    validate::dtype_in(&qkv, Dtypes::core_floats(card))?;
    validate::typed_like(&qkv, &[&qkvBias, &qOut, &kOut, &vOut])?;
    if [&qOut, &kOut, &vOut].iter().all(|out| out.is_empty()) {
        return Ok(Plan::empty());
    }
    let tile = || {
        let [batch, tokens, width] = validate::lengths_of(&qkv)?;
        validate::at_least("numHeads", numHeads, 1)?;
        let heads = numHeads as usize;
        validate::multiple_of("the last axis of qkv", width, heads.saturating_mul(3))?;
        validate::shape_is(&qkvBias, &[width])?;
        Ok([batch, heads, tokens, width / 3 / heads])
    };
    let dims @ [_, heads, _, depth] = tile().map_err(validate::in_tiling)?;
    validate::all_shaped(&dims, &[&qOut, &kOut, &vOut])?;
    let factors = [(depth as f64).sqrt().recip(), 1.0, 1.0];
    let groups = zip([qOut, kOut, vOut], factors).enumerate().map(|(third, (out, factor))| {
        let part = |tensor: &In, axis: usize| {
            tensor.narrowed(axis, third * heads * depth..(third + 1) * heads * depth).unflattened(axis, &[heads, depth])
        };
        ([part(&qkv, 2).into(), part(&qkvBias, 0).into(), Source::Exact(factor.into())], out.permuted(&[0, 2, 1, 3]))
    });
    map_each(card, ACL_FLOAT, groups, formula!([f32], |x, bias, factor| (x + bias) * factor))
}
