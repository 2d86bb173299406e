//! Narrowing the choice of the next token.

use super::gating::softmax_in_place;
use crate::base::Format::ACL_FORMAT_ND;
use crate::ops::prelude::*;
use crate::validate::if_given;

/// Plans `out = logits`, with minus infinity for those below a row's `k`th largest, and then for the least likely ones
/// whose probabilities add up to at most `1 - p`. The largest always stays.
pub fn aclnnApplyTopKTopP(card: &Card, logits: In, p: Option<In>, k: Option<In>, out: Out) -> Result<Plan> {
    validate::of_type(&logits, &[ACL_FLOAT, ACL_FLOAT16, ACL_BF16])?;
    if_given(&[&p], |p| validate::same_dtype(p, &logits))?;
    if_given(&[&k], |k| validate::of_type(k, &[ACL_INT32]))?;
    validate::same_dtype(&out, &logits)?;
    let [batch, length] = validate::lengths_of(&logits)?;
    validate::shape_is(&out, logits.dims())?;
    if_given(&[&p, &k], |limit| validate::shape_is(limit, &[batch]))?;
    if_given(&[&p, &k], |limit| validate::format_in(limit, &[ACL_FORMAT_ND]))?;
    [&*logits, &out].into_iter().try_for_each(|tensor| validate::format_in(tensor, &[ACL_FORMAT_ND]))?;
    if logits.is_empty() || length == 1 {
        return unchanged(card, logits, out);
    }
    validate::has_kernel_on(card, NEWER)?;
    if p.is_none() && k.is_none() {
        return Err(Error::unplannable("p and k are both null; at least one must be given"));
    }
    let has_p = p.is_some();
    let formula = formula!([f32], |[logits, p, k], [out]| filter(logits, has_p.then_some(p[0]), k[0] as usize, out));
    let [p, k] = [p, k].map(|limit| limit.map_or(Source::Exact(0.0.into()), |limit| limit.unsqueezed(1).into()));
    rows(card, ACL_FLOAT, Axes::last(&[batch, length], 1), [logits.into(), p, k], [out], formula)
}

/// A `k` of 0 keeps all.
fn filter(logits: &[f32], p: Option<f32>, k: usize, out: &mut [f32]) {
    let mut least = f32::NEG_INFINITY;
    if (1..logits.len()).contains(&k) {
        out.copy_from_slice(logits);
        least = *out.select_nth_unstable_by(logits.len() - k, f32::total_cmp).1;
    }
    fill(out, logits.iter().map(|&logit| if logit < least { f32::NEG_INFINITY } else { logit }));
    let Some(p) = p else { return };
    let mut order: Vec<usize> = (0..out.len()).filter(|&at| out[at] != f32::NEG_INFINITY).collect();
    order.sort_by(|&a, &b| (out[a] + 0.0).total_cmp(&(out[b] + 0.0)));
    let (mut chances, mut total): (Vec<f32>, f32) = (order.iter().map(|&at| out[at]).collect(), 0.0);
    softmax_in_place(&mut chances);
    order.pop();
    for (at, chance) in zip(order, chances) {
        total += chance;
        if total <= 1.0 - p {
            out[at] = f32::NEG_INFINITY;
        }
    }
}
