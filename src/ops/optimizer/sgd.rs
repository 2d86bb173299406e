//! Stochastic gradient descent on lists of tensors.

use crate::ops::prelude::*;
use crate::validate::check_alike;

/// A smaller momentum or dampening counts as none.
const NEGLIGIBLE: f32 = 1e-6;

/// Plans one step of SGD on each of `paramsRef`. The momentum buffers are given if and only if there is a `momentum`,
/// and with `isFirstStep` they are only written. With `gradScaleOptional` the gradients are first divided by it, in
/// place.
pub fn aclnnFusedSgd(
    card: &Card,
    paramsRef: Const<List<InOut>>,
    gradsRef: Const<List<InOut>>,
    momentumBufferListOptionalRef: Option<Const<List<InOut>>>,
    gradScaleOptional: Option<In>,
    weightDecay: f32,
    momentum: f32,
    lr: f32,
    dampening: f32,
    nesterov: bool,
    maximize: bool,
    isFirstStep: bool,
) -> Result<Plan> {
    let buffers = momentumBufferListOptionalRef.filter(|list| !list.is_empty());
    let scale = gradScaleOptional.filter(|scale| !scale.is_empty());
    let sgd = Sgd { decay: weightDecay, momentum, lr, dampening, nesterov, maximize };
    sgd.check(buffers.is_some())?;
    validate::at_least("the number of members of paramsRef", paramsRef.len(), 1)?;
    for list in [&paramsRef, &gradsRef].into_iter().chain(&buffers) {
        validate::same_length(list, &paramsRef)?;
        for (member, parameter) in zip(&**list, &*paramsRef) {
            validate::same_dtype(member, &paramsRef[0])?;
            check_alike(parameter, Dtypes::core_floats(card), &[member])?;
            validate::rank_at_most(member, 8)?;
        }
    }
    validate::has_kernel_on(card, NEWER)?;
    if let Some(scale) = &scale {
        validate::dtype_in(scale, Dtypes::CONVERTIBLE).map_err(validate::in_planning)?;
        validate::undocumented(card, scale.element_count() > 1, || {
            format!("{} has shape {:?}", scale.name, scale.dims())
        });
    }
    let mut buffers = buffers.into_iter().flat_map(|list| list.value);
    let members = zip(paramsRef.value, gradsRef.value).map(|(parameter, gradient)| {
        let [(parameter, new_parameter), (gradient, unscaled)] = [parameter, gradient].map(InOut::split);
        let (buffer, new_buffer) = buffers.next().map(InOut::split).unzip();
        let outputs = [scale.is_some().then_some(unscaled), new_buffer].map(|out| out.map(Overwrites));
        ([parameter, gradient], buffer.filter(|_| !isFirstStep), Overwrites(new_parameter), outputs)
    });
    let operands = (Vec::from_iter(members), scale.map(|scale| scale.restrided(&[], &[], 0)));
    whole(card, operands, move |(members, scale)| {
        let factor = scale.map_or(Ok(1.0), |scale| scale.dense::<f32>().map(|scale| scale[0].recip()))?;
        for ([parameter, gradient], buffer, mut new_parameter, [unscaled, new_buffer]) in members {
            let (mut parameters, mut gradients) = (owned(&parameter)?, owned(&gradient)?);
            let mut velocities = buffer.as_ref().map_or_else(|| zeroed(parameters.len()), owned)?;
            for ((parameter, gradient), velocity) in zip(&mut parameters, &mut gradients).zip(&mut velocities) {
                *gradient *= factor;
                (*parameter, *velocity) = sgd.step(*parameter, *gradient, buffer.is_some().then_some(*velocity));
            }
            new_parameter.store(&parameters)?;
            unscaled.map_or(Ok(()), |mut out| out.store(&gradients))?;
            new_buffer.map_or(Ok(()), |mut out| out.store(&velocities))?;
        }
        Ok(())
    })
}

/// A copy, since the tensor is about to be overwritten.
fn owned(tensor: &Tensor) -> Result<Vec<f32>> {
    let mut values = zeroed(tensor.element_count())?;
    values.copy_from_slice(&tensor.dense()?);
    Ok(values)
}

#[derive(Clone, Copy)]
struct Sgd {
    decay: f32,
    momentum: f32,
    lr: f32,
    dampening: f32,
    nesterov: bool,
    maximize: bool,
}

impl Sgd {
    fn check(self, has_buffers: bool) -> Result<()> {
        let Sgd { decay, momentum, lr, dampening, .. } = self;
        for (name, value) in [("weightDecay", decay), ("momentum", momentum), ("lr", lr)] {
            validate::at_least(name, value, 0.0)?;
        }
        validate::require(!(self.nesterov && (momentum <= 0.0 || dampening.abs() >= NEGLIGIBLE)), || {
            format!("momentum is {momentum} and dampening is {dampening}; nesterov needs a momentum and no dampening")
        })?;
        validate::require(momentum.is_nan() || has_buffers == (momentum >= NEGLIGIBLE), || {
            let wanted = if has_buffers { "null or empty" } else { "given" };
            format!("momentum is {momentum}; momentumBufferListOptionalRef must then be {wanted}")
        })
    }

    /// Gives the new parameter and velocity.
    fn step(self, parameter: f32, gradient: f32, velocity: Option<f32>) -> (f32, f32) {
        let decay = if self.decay == 0.0 { 0.0 } else { self.decay * parameter };
        let gradient = decay + if self.maximize { -gradient } else { gradient };
        let velocity = velocity.map_or(gradient, |before| self.momentum * before + (1.0 - self.dampening) * gradient);
        (parameter - self.lr * if self.nesterov { gradient + self.momentum * velocity } else { velocity }, velocity)
    }
}
