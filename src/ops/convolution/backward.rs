//! The gradients of a convolution.

use super::plan::Setting;
use super::types::*;
use super::window::{Window, channels_are, image_shape_is, whole_groups};
use crate::base::Format::*;
use crate::ops::matmul::cube::USE_HF32;
use crate::ops::prelude::*;

/// Plans the gradients of `aclnnConvolution` that `outputMask` asks for: of the input, the weight and the bias.
pub fn aclnnConvolutionBackward(
    card: &Card,
    gradOutput: In,
    input: In,
    weight: In,
    biasSizes: Option<Ints>,
    stride: Ints,
    padding: Ints,
    dilation: Ints,
    transposed: bool,
    outputPadding: Ints,
    groups: i32,
    outputMask: Bools,
    cubeMathType: i8,
    gradInput: Option<Out>,
    gradWeight: Option<Out>,
    gradBias: Option<Out>,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let (inputs, outputs) = ([gradOutput, input, weight], [gradInput, gradWeight, gradBias]);
    let mask = check_mask(&outputMask, &outputs)?;
    let given: Vec<&Operand> = inputs.iter().map(|it| &**it).chain(outputs.iter().flatten().map(|it| &**it)).collect();
    check_types(card, &given, !transposed)?;
    if card.is(P950) {
        check_exact_types(&inputs, &outputs, mask, transposed)?;
    }
    check_formats(
        card,
        &given[..3 + outputs[..2].iter().flatten().count()],
        outputs[2].as_ref().filter(|_| !transposed),
    )?;
    let (window, [_, input, weight]) = (Window { stride, padding, dilation }, &inputs);
    window.check_steps()?;
    validate::each_at_least(&window.padding, 0)?;
    check_output_padding(&window, &outputPadding, input.rank(), transposed)?;
    validate::at_least("groups", groups, 1)?;
    if mask[1] && EIGHT_BITS.contains(input.dtype()) && (groups > 1 || outputPadding.iter().any(|&extra| extra > 0)) {
        return Err(Error::invalid(format!(
            "groups is {groups} and outputPadding is {:?}; for gradWeight in 8 bits they must be 1 and zeros",
            *outputPadding
        )));
    }
    let factors = backward_factors(card, &inputs, cubeMathType)?;

    let rank = input.rank();
    inputs.iter().try_for_each(|other| validate::rank_within(other, rank..=rank))?;
    window.check_counts(rank - 2, rank == 4)?;
    validate::count_in(&outputPadding, &[rank - 2, 4][..if rank == 4 { 2 } else { 1 }])?;
    let setting = Setting { window, groups: groups as usize, is_transposed: transposed, factors };
    if !(card.is(NEWER) && (input.is_empty() || weight.is_empty())) {
        check_shapes(card, &setting, &inputs, &outputs)?;
    }
    let mut wanted = mask.into_iter();
    let outputs = outputs.map(|out| wanted.next().filter(|&is_wanted| is_wanted).and(out));
    if input.is_empty() || weight.is_empty() {
        return without_terms(card, &setting, &inputs, outputs, biasSizes);
    }
    check_kernels(card, &setting, &inputs, &outputs, &outputPadding)?;
    setting.backward(card, inputs, outputs)
}

pub(super) fn backward_factors(card: &Card, inputs: &[In; 3], math: i8) -> Result<Factors> {
    validate::within("cubeMathType", math, 0..=USE_HF32)?;
    Factors::new(card, &inputs.each_ref(), math)
}

fn check_mask(mask: &Bools, outputs: &[Option<Out>; 3]) -> Result<[bool; 3]> {
    validate::flag_count_is(mask, 3).map_err(validate::as_null_pointer)?;
    let mask = [mask[0], mask[1], mask[2]];
    for (number, name) in ["gradInput", "gradWeight", "gradBias"].into_iter().enumerate().filter(|&(at, _)| mask[at]) {
        validate::given(name, outputs[number].as_ref(), "where outputMask asks for it")?;
    }
    Ok(mask)
}

/// On the 950 a gradient has the type of its tensor, and 8 bits mix with nothing.
fn check_exact_types(inputs: &[In; 3], outputs: &[Option<Out>; 3], mask: [bool; 3], transposed: bool) -> Result<()> {
    let ([gradient, input, weight], [of_input, of_weight, of_bias]) = (inputs, outputs);
    let of_wide_weight = of_weight.as_ref().filter(|_| !EIGHT_BITS.contains(weight.dtype()));
    for (out, model) in [(of_input.as_ref(), input), (of_wide_weight, weight), (of_bias.as_ref(), gradient)] {
        out.map_or(Ok(()), |out| validate::same_dtype(out, model))?;
    }
    if !(inputs.iter().any(|input| EIGHT_BITS.contains(input.dtype())) && (mask[0] || mask[1])) {
        return Ok(());
    }
    if of_input.is_some() && of_weight.is_some() && !(transposed && mask[0]) {
        return Err(Error::invalid("gradInput and gradWeight are both given; with 8 bits, one must be null"));
    }
    inputs.iter().try_for_each(|other| validate::same_dtype(other, gradient))?;
    if let Some(of_weight) = of_weight.as_ref().filter(|_| mask[1]) {
        validate::of_type(gradient, &[ACL_HIFLOAT8])?;
        validate::of_type(of_weight, &[ACL_FLOAT])?;
    }
    Ok(())
}

fn check_formats(card: &Card, tensors: &[&Operand], of_bias: Option<&Out>) -> Result<()> {
    for tensor in tensors {
        validate::rank_within(tensor, 3..=5)?;
        let formats = [&[ACL_FORMAT_ND, ACL_FORMAT_NCL][..], &[ACL_FORMAT_NCHW], &[ACL_FORMAT_NCDHW]];
        validate::format_in(tensor, formats[tensor.rank() - 3])?;
    }
    of_bias.filter(|_| card.is(NEWER)).map_or(Ok(()), |of_bias| validate::format_in(of_bias, &[ACL_FORMAT_ND]))
}

fn check_output_padding(window: &Window, extra: &Ints, rank: usize, transposed: bool) -> Result<()> {
    if !transposed {
        return validate::each_value(extra, |value| value == 0, || "0 unless transposed".to_owned());
    }
    validate::each_at_least(extra, 0)?;
    if rank == 5 && zip(&**extra, &*window.stride).any(|(extra, stride)| extra >= stride) {
        let (extra, stride) = (&**extra, &*window.stride);
        return Err(Error::invalid(format!("outputPadding is {extra:?}; each must be below its stride in {stride:?}")));
    }
    Ok(())
}

/// The image and the features.
fn sides<'a>(setting: &Setting, [gradient, input, _]: &'a [In; 3]) -> [&'a In; 2] {
    if setting.is_transposed { [gradient, input] } else { [input, gradient] }
}

fn check_shapes(card: &Card, setting: &Setting, inputs: &[In; 3], outputs: &[Option<Out>; 3]) -> Result<()> {
    let ([gradient, input, weight], [image, features]) = (inputs, sides(setting, inputs));
    if let Some(empty) = [gradient, weight].into_iter().find(|tensor| tensor.is_empty()) {
        return Err(Error::invalid(format!("{} has shape {:?}; here it may not be empty", empty.name, empty.dims())));
    }
    for (out, dims) in zip(outputs, [input.dims(), weight.dims(), &gradient.dims()[1..2]]) {
        out.iter().try_for_each(|out| validate::shape_is(out, dims))?;
    }
    channels_are(features, weight, 0, 1)?;
    channels_are(image, weight, 1, setting.groups)?;
    if weight.dims()[1] == 1 && !card.is(P950) {
        whole_groups(weight, setting.groups)?;
    }
    if input.rank() == 5 {
        setting.window.check_fit(image, weight)?;
        let lengths = setting.window.feature_lengths(image, weight);
        image_shape_is(features, features.dims()[0], weight.dims()[0] as i128, &lengths)?;
    }
    Ok(())
}

/// What the card finds only as it plans its kernels.
fn check_kernels(
    card: &Card,
    setting: &Setting,
    inputs: &[In; 3],
    outputs: &[Option<Out>; 3],
    extra: &Ints,
) -> Result<()> {
    let (Setting { window, groups, factors, .. }, [gradient, _, weight], [image, features]) =
        (setting, inputs, sides(setting, inputs));
    if weight.rank() == 5 {
        validate::only_on(card, NEWER)?;
        if let Some(out) =
            outputs[1].as_ref().filter(|_| card.is(A2) && *groups > 1 && Dtypes::HALVES.contains(&factors.dtype))
        {
            validate::of_type(out, Dtypes::HALVES)?;
        }
    }
    if outputs[2].is_some() {
        validate::dtype_in(gradient, BIASES).map_err(validate::in_planning)?;
    }
    if outputs[..2].iter().all(Option::is_none) {
        return Ok(());
    }
    let (batch, [image_channels, feature_channels]) =
        (image.dims()[0], [image, features].map(|side| side.dims()[1] as i128));
    let is_transposed_result = setting.is_transposed
        && image_shape_is(image, features.dims()[0], image_channels, &window.image_lengths(features, weight, extra))
            .is_ok();
    let agrees = || {
        window.check_fit(image, weight)?;
        image_shape_is(features, batch, feature_channels, &window.feature_lengths(image, weight))
    };
    whole_groups(weight, *groups)
        .and_then(|()| if is_transposed_result { Ok(()) } else { agrees() })
        .map_err(validate::in_planning)
}

/// With an empty input or weight, the gradients of the weight and of the bias are zeros.
fn without_terms(
    card: &Card,
    setting: &Setting,
    inputs: &[In; 3],
    outputs: [Option<Out>; 3],
    sizes: Option<Ints>,
) -> Result<Plan> {
    let ([gradient, input, weight], [of_input, of_weight, of_bias]) = (inputs, outputs);
    let channels =
        if setting.is_transposed { weight.dims()[1].saturating_mul(setting.groups) } else { gradient.dims()[1] };
    if of_bias.is_some() && sizes.as_ref().is_none_or(|sizes| **sizes != [channels as i64]) {
        let sizes = sizes.map_or("null".to_owned(), |sizes| format!("{:?}", *sizes));
        return Err(Error::invalid(format!("biasSizes is {sizes}; with an empty tensor it must be [{channels}]")));
    }
    if of_input.is_some() && !input.dims()[..2].contains(&0) {
        let dims = input.dims();
        return Err(Error::invalid(format!(
            "input has shape {dims:?}; for gradInput, its batch or channels must be what is empty"
        )));
    }
    if card.is(NEWER) {
        whole_groups(weight, setting.groups)?;
        if !(setting.is_transposed && input.dims()[0] == 0) {
            channels_are(sides(setting, inputs)[0], weight, 1, setting.groups)?;
        }
        if setting.is_transposed {
            validate::at_least("the number of kernels in weight", weight.dims()[0], 1)?;
            channels_are(input, weight, 0, 1)?;
        } else {
            setting.window.check_fit(input, weight)?;
        }
    }
    let zeros = [of_weight, of_bias].map(|out| out.filter(|out| !out.is_empty()));
    for (out, dims) in zip(&zeros, [weight.dims(), &[channels]]) {
        out.iter()
            .try_for_each(|out| validate::same_dtype(out, weight).and(validate::result_fits(dims, out)))
            .map_err(validate::in_planning)?;
    }
    constants(card, zeros.into_iter().flatten().map(|out| (out, 0.0)))
}
