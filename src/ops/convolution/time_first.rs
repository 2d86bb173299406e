//! Convolutions in one dimension of tensors that are `[time, batch, channels]`.

use super::backward::backward_factors;
use super::forward::{has_taps, plan};
use super::plan::Setting;
use super::types::*;
use super::window::{Window, channels_are, image_shape_is};
use crate::base::Format::{ACL_FORMAT_NCL, ACL_FORMAT_ND};
use crate::ops::prelude::*;

const TIME_LAST: &[usize] = &[1, 2, 0];
/// A weight is `[kernel, channels in, channels out]`.
const KERNEL_LAST: &[usize] = &[2, 1, 0];

/// Plans `output = conv(self, weight) + bias` along the first axis of `[time, batch, channels]`.
#[doc(alias = "aclnn_convolution.h")]
pub fn aclnnConvTbc(
    card: &Card,
    self_: In,
    weight: In,
    bias: In,
    pad: Int,
    output: Out,
    cubeMathType: i8,
) -> Result<Plan> {
    validate::listed_for(card, NEWER);
    validate::dtype_in(&bias, Dtypes::of(&[ACL_FLOAT, ACL_FLOAT16]).and_if(!card.is(P310P), &[ACL_BF16]))?;
    check_types(card, &[&self_], false)?;
    validate::typed_like(&self_, &[&weight, &output])?;
    check_layouts(&[&self_, &weight, &output])?;
    if card.is(P950) {
        validate::format_in(&bias, &[ACL_FORMAT_ND])?;
    }
    let (input, weight, output) = (self_.permuted(TIME_LAST), weight.permuted(KERNEL_LAST), output.permuted(TIME_LAST));
    let (window, time, kernel) = (Window::unit(pad), input.dims()[2], weight.dims()[2]);
    has_taps(&weight)?;
    // The card counts the padding of one end only.
    if !input.is_empty() && time as i128 + i128::from(*pad) < kernel as i128 {
        return Err(Error::invalid(format!(
            "self has {time} steps and pad is {}; together they must hold the kernel of {kernel}",
            *pad
        )));
    }
    check_channels(&window, [&input, &weight, &output], &bias)?;
    let factors = Factors::new(card, &[&input], cubeMathType)?;
    validate::only_on(card, NEWER | P310P | P910)?;
    plan(card, Setting { window, groups: 1, is_transposed: false, factors }, input, weight, Some(bias), output)
}

/// Plans the gradients of `aclnnConvTbc` from `self`, the gradient of its output.
#[doc(alias = "aclnn_convolution_backward.h")]
pub fn aclnnConvTbcBackward(
    card: &Card,
    self_: In,
    input: In,
    weight: In,
    bias: In,
    pad: Int,
    cubeMathType: i8,
    gradInput: Out,
    gradWeight: Out,
    gradBias: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    let tensors = [&*self_, &input, &weight, &gradInput, &gradWeight, &gradBias];
    tensors.into_iter().chain([&*bias]).try_for_each(|tensor| validate::dtype_in(tensor, BIASES))?;
    check_types(card, &tensors, false)?;
    check_layouts(&tensors[..5])?;
    [&*bias, &gradBias].into_iter().try_for_each(|vector| validate::format_in(vector, &[ACL_FORMAT_ND]))?;
    validate::at_least("the number of elements in self", self_.element_count(), 1)?;
    validate::at_least("pad", *pad, 0)?;
    for (gradient, model) in [(&gradInput, &input), (&gradWeight, &weight), (&gradBias, &bias)] {
        validate::shape_is(gradient, model.dims())?;
        if card.is(P950) {
            validate::same_dtype(gradient, model)?;
        }
    }
    let (window, inputs) =
        (Window::unit(pad), [self_.permuted(TIME_LAST), input.permuted(TIME_LAST), weight.permuted(KERNEL_LAST)]);
    check_channels(&window, [&inputs[1], &inputs[2], &inputs[0]], &bias)?;
    let factors = backward_factors(card, &inputs, cubeMathType)?;
    let gradients = [gradInput.permuted(TIME_LAST), gradWeight.permuted(KERNEL_LAST), gradBias].map(Some);
    Setting { window, groups: 1, is_transposed: false, factors }.backward(card, inputs, gradients)
}

fn check_layouts(tensors: &[&Operand]) -> Result<()> {
    tensors.iter().try_for_each(|tensor| {
        validate::rank_within(tensor, 3..=3)?;
        validate::format_in(tensor, &[ACL_FORMAT_ND, ACL_FORMAT_NCL])
    })
}

fn check_channels(window: &Window, [input, weight, output]: [&Operand; 3], bias: &In) -> Result<()> {
    validate::shape_is(bias, &weight.dims()[..1])?;
    channels_are(input, weight, 1, 1)?;
    image_shape_is(output, input.dims()[0], weight.dims()[0] as i128, &window.feature_lengths(input, weight))
}
