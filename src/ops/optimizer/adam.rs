//! Adam, with the weight decay apart from the gradient.

use crate::ops::prelude::*;

/// Plans one step of AdamW on `varRef` and its moments `mRef` and `vRef`. `step` counts the steps before this one. With
/// `amsgrad`, `maxGradNormOptionalRef` keeps the largest second moment, which takes the place of the current one.
#[doc(alias = "aclnn_apply_adam_w_v2.h")]
pub fn aclnnApplyAdamWV2(
    card: &Card,
    varRef: InOut,
    mRef: InOut,
    vRef: InOut,
    maxGradNormOptionalRef: Option<InOut>,
    grad: In,
    step: In,
    lr: f32,
    beta1: f32,
    beta2: f32,
    weightDecay: f32,
    eps: f32,
    amsgrad: bool,
    maximize: bool,
) -> Result<Plan> {
    if amsgrad {
        validate::given("maxGradNormOptionalRef", maxGradNormOptionalRef.as_ref(), "with amsgrad")?;
    }
    for operand in [&*varRef, &mRef, &vRef, &grad].into_iter().chain(maxGradNormOptionalRef.as_deref()) {
        validate::dtype_in(operand, Dtypes::core_floats(card))?;
        validate::shape_is(operand, varRef.dims())?;
    }
    validate::of_type(&step, &[ACL_FLOAT, ACL_INT64])?;
    validate::count_is(&step, 1)?;
    if varRef.is_empty() {
        return Ok(Plan::empty());
    }
    validate::has_kernel_on(card, NEWER)?;
    let is_mixed = [&*mRef, &vRef, &grad].iter().any(|operand| operand.dtype() != varRef.dtype());
    validate::undocumented(card, is_mixed, || "varRef, mRef, vRef and grad differ in type".to_owned());

    // The kernel works in place, and the final copy has nothing to move, unless 16-bit values had to be widened.
    let is_in_place = |state: &&InOut| !is_mixed || state.dtype() == ACL_FLOAT;
    let states = [&varRef, &mRef, &vRef].into_iter().filter(is_in_place);
    let reuse = states.map(|state| validate::reuse_after_copy(card, state, state)).max().unwrap_or_default();

    let adam = Adam { lr, beta1, beta2, decay: weightDecay, eps, sign: if maximize { -1.0 } else { 1.0 } };
    let (axes, step) = (Axes::last(varRef.dims(), varRef.rank().min(1)), step.restrided(&[], &[], 0));
    let [(var, new_var), (m, new_m), (v, new_v)] = [varRef, mRef, vRef].map(InOut::split);
    let plan = if let Some((most, new_most)) = maxGradNormOptionalRef.filter(|_| amsgrad).map(InOut::split) {
        let formula = formula!([f32], |[var, m, v, most, grad, step], [new_var, new_m, new_v, new_most]| {
            adam.update_moments([m, v, grad], new_m, new_v);
            fill(new_most, zip(most, &*new_v).map(|(&most, &v)| if most > v || most.is_nan() { most } else { v }));
            adam.descend(step[0], [var, new_m, new_most], new_var);
        });
        rows(card, ACL_FLOAT, axes, [var, m, v, most, grad, step], [new_var, new_m, new_v, new_most], formula)
    } else {
        let formula = formula!([f32], |[var, m, v, grad, step], [new_var, new_m, new_v]| {
            adam.update_moments([m, v, grad], new_m, new_v);
            adam.descend(step[0], [var, new_m, new_v], new_var);
        });
        rows(card, ACL_FLOAT, axes, [var, m, v, grad, step], [new_var, new_m, new_v], formula)
    };
    Ok(plan?.with_reuse(reuse))
}

#[derive(Clone, Copy)]
struct Adam {
    lr: f32,
    beta1: f32,
    beta2: f32,
    decay: f32,
    eps: f32,
    /// Of the gradient.
    sign: f32,
}

impl Adam {
    fn update_moments(self, [m, v, grad]: [&[f32]; 3], new_m: &mut [f32], new_v: &mut [f32]) {
        fill(new_m, zip(m, grad).map(|(m, grad)| m + (self.sign * grad - m) * (1.0 - self.beta1)));
        fill(new_v, zip(v, grad).map(|(v, grad)| v * self.beta2 + grad * grad * (1.0 - self.beta2)));
    }

    fn descend(self, steps_before: f32, [var, m, v]: [&[f32]; 3], new_var: &mut [f32]) {
        let correction = |beta: f32| 1.0 - beta.powf(steps_before + 1.0);
        let (size, scale) = (self.lr / correction(self.beta1), correction(self.beta2).sqrt().recip());
        let kept = 1.0 - self.lr * self.decay;
        fill(new_var, zip(var, zip(m, v)).map(|(var, (m, v))| var * kept - m / (v.sqrt() * scale + self.eps) * size));
    }
}
