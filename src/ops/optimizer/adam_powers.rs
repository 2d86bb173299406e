//! The forms of Adam whose settings are tensors, and that get the powers of their betas in place of a step.

use crate::ops::prelude::*;
use crate::validate::check_alike;

/// Plans one step of Adam on `varRef` and its moments `m` and `v`, which are updated too. The powers include this step.
/// `useLocking` has no effect.
pub fn aclnnApplyAdam(
    card: &Card,
    varRef: InOut,
    m: Const<InOut>,
    v: Const<InOut>,
    beta1Power: In,
    beta2Power: In,
    lr: In,
    beta1: In,
    beta2: In,
    epsilon: In,
    grad: In,
    useLocking: bool,
    useNesterov: bool,
) -> Result<Plan> {
    let _ = useLocking;
    validate::only_on(card, P950)?;
    validate::dtype_in(&varRef, Dtypes::core_floats(card))?;
    let (alike, settings) = ([&*m, &v, &grad], [beta1Power, beta2Power, lr, beta1, beta2, epsilon]);
    alike.iter().try_for_each(|operand| validate::same_dtype(operand, &varRef))?;
    settings.iter().try_for_each(|setting| validate::of_type(setting, &[ACL_FLOAT]))?;
    if varRef.is_empty() {
        return Ok(Plan::empty());
    }
    alike.iter().try_for_each(|operand| validate::shape_is(operand, varRef.dims())).map_err(validate::in_tiling)?;
    let settings = singles(&settings).map_err(validate::in_tiling)?;
    // Only `varRef` is copied back to a view.
    [&m, &v].into_iter().for_each(|moment| validate::taken_for_contiguous(card, moment));
    let formula = formula!([f32], |var, m, v, grad, power1, power2, lr, beta1, beta2, epsilon| {
        let (m, v) = (m + (grad - m) * (1.0 - beta1), v + (grad * grad - v) * (1.0 - beta2));
        let direction = if useNesterov { beta1 * m + (1.0 - beta1) * grad } else { m };
        [var - lr * (1.0 - power2).sqrt() / (1.0 - power1) * direction / (v.sqrt() + epsilon), m, v]
    });
    Ok(step(card, [varRef, m, v], [grad].into_iter().chain(settings), formula)?.with_reuse(Reuse::Generated))
}

/// Plans one step of AdamW on `varRef` and its moments `mRef` and `vRef`. The powers are those before this step. With
/// `amsgrad` the step uses the larger of the second moment and `maxGradNormOptional`, which is not updated.
#[doc(alias = "aclnn_apply_adam_w.h")]
pub fn aclnnApplyAdamW(
    card: &Card,
    varRef: InOut,
    mRef: InOut,
    vRef: InOut,
    beta1Power: In,
    beta2Power: In,
    lr: In,
    weightDecay: In,
    beta1: In,
    beta2: In,
    eps: In,
    grad: In,
    maxGradNormOptional: Option<In>,
    amsgrad: bool,
    maximize: bool,
) -> Result<Plan> {
    validate::listed_for(card, P950);
    if amsgrad {
        validate::given("maxGradNormOptional", maxGradNormOptional.as_ref(), "with amsgrad")?;
    }
    let alike: Vec<_> = [&*mRef, &vRef, &grad].into_iter().chain(maxGradNormOptional.as_deref()).collect();
    check_alike(&varRef, Dtypes::of(&[ACL_FLOAT, ACL_FLOAT16]).and_if(!card.is(P910), &[ACL_BF16]), &alike)?;
    let settings = [beta1Power, beta2Power, lr, weightDecay, beta1, beta2, eps];
    settings.iter().try_for_each(|setting| validate::same_dtype(setting, &varRef))?;
    let settings = singles(&settings)?;
    let formula = formula!([f32], |var, m, v, grad, most, power1, power2, lr, decay, beta1, beta2, eps| {
        let grad = if maximize { -grad } else { grad };
        let (m, v) = (m * beta1 + (1.0 - beta1) * grad, v * beta2 + (1.0 - beta2) * grad * grad);
        let used = if amsgrad && (most > v || most.is_nan()) { most } else { v };
        let scale = (used / (1.0 - power2 * beta2)).sqrt() + eps;
        [var * (1.0 - lr * decay) - lr * m / (1.0 - power1 * beta1) / scale, m, v]
    });
    // Without `amsgrad` the formula ignores this input.
    let most = maxGradNormOptional.filter(|_| amsgrad).unwrap_or_else(|| settings[0].clone());
    Ok(step(card, [varRef, mRef, vRef], [grad, most].into_iter().chain(settings), formula)?.with_reuse(Reuse::Direct))
}

/// Each must have one element, and loses its axes.
fn singles(settings: &[In]) -> Result<Vec<In>> {
    settings.iter().map(|setting| validate::count_is(setting, 1).map(|()| setting.broadcast_to(&[]))).collect()
}

/// The formula gets the states and then the other inputs, and gives the new states.
fn step(card: &Card, states: [InOut; 3], others: impl Iterator<Item = In>, formula: impl Formulas) -> Result<Plan> {
    let [(var, new_var), (m, new_m), (v, new_v)] = states.map(InOut::split);
    map(card, ACL_FLOAT, [var, m, v].into_iter().chain(others), [new_var, new_m, new_v], formula)
}
