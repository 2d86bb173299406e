//! Plain, transposed and depthwise convolutions.

use super::plan::Setting;
use super::types::*;
use super::window::{Window, channels_are, image_shape_is, whole_groups};
use crate::base::Format::*;
use crate::base::status::ACLNN_ERR_RUNTIME_ERROR;
use crate::ops::prelude::*;

/// Plans `output = conv(input, weight) + bias` in one to three dimensions, or the transposed convolution.
pub fn aclnnConvolution(
    card: &Card,
    input: In,
    weight: In,
    bias: Option<In>,
    stride: Ints,
    padding: Ints,
    dilation: Ints,
    transposed: bool,
    outputPadding: Option<Ints>,
    groups: i64,
    output: Out,
    cubeMathType: i8,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310B | P310P);
    let extra = transposed.then(|| validate::given("outputPadding", outputPadding, "when transposed")).transpose()?;
    bias.iter().try_for_each(|bias| validate::dtype_in(bias, BIASES))?;
    check_types(card, &[&input, &weight, &output], transposed)?;
    validate::rank_within(&input, 3..=5)?;
    let (rank, window) = (input.rank(), Window { stride, padding, dilation });
    [&*weight, &output].into_iter().try_for_each(|other| validate::rank_within(other, rank..=rank))?;
    window.check_counts(rank - 2, rank == 4 || rank == 3 && !transposed)?;
    extra.iter().try_for_each(|extra| validate::count_in(extra, &[rank - 2]))?;
    check_formats(card, [&input, &weight, &output], bias.as_ref(), transposed)?;
    let (input, weight, output) = (channels_second(input), channels_second(weight), channels_second(output));

    window.check_steps()?;
    validate::at_least("groups", groups, 1)?;
    let groups = groups as usize;
    match &extra {
        Some(extra) => check_transposed(card, &window, [&input, &weight, &output], extra, groups)?,
        None => check_plain(&window, [&input, &weight, &output]).and(channels_are(&input, &weight, 1, groups))?,
    }
    whole_groups(&weight, groups)?;
    bias.iter().try_for_each(|bias| validate::shape_is(bias, &output.dims()[1..2]))?;
    let factors = Factors::new(card, &[&input, &weight], cubeMathType)?;
    if transposed || rank != 4 {
        validate::only_on(card, NEWER | P310P | P910)?;
    }
    let is_cut_into_rows = rank == 3 && input.dims()[1] == 1 && window.stride[0] == weight.dims()[2] as i64;
    let is_plain = !transposed && window.dilation[0] == 1 && window.padding.iter().all(|&padding| padding == 0);
    validate::undocumented(card, bias.is_some() && is_cut_into_rows && is_plain && window.stride[0] > 63, || {
        "with one channel and a stride above 63 that equals the kernel, the card leaves out bias".to_owned()
    });
    plan(card, Setting { window, groups, is_transposed: transposed, factors }, input, weight, bias, output)
}

/// Plans a convolution in two dimensions with a group for each channel of `self`.
#[doc(alias = "aclnn_convolution.h")]
pub fn aclnnConvDepthwise2d(
    card: &Card,
    self_: In,
    weight: In,
    kernelSize: Ints,
    bias: Option<In>,
    stride: Ints,
    padding: Ints,
    dilation: Ints,
    out: Out,
    cubeMathType: i8,
) -> Result<Plan> {
    validate::listed_for(card, NEWER);
    check_types(card, &[&self_], false)?;
    if let Some(bias) = &bias {
        validate::dtype_in(bias, if self_.dtype() == ACL_HIFLOAT8 { BIASES } else { Dtypes::of(&[self_.dtype()]) })?;
    }
    for tensor in [&*self_, &weight, &out] {
        validate::same_dtype(tensor, &self_)?;
        validate::rank_within(tensor, 4..=4)?;
        validate::format_in(tensor, &[ACL_FORMAT_NCHW])?;
    }
    let (window, groups) = (Window { stride, padding, dilation }, self_.dims()[1].max(1));
    window.check_counts(2, false)?;
    window.check_steps()?;
    check_plain(&window, [&self_, &weight, &out])?;
    let &[kernels, channels, height, width] = weight.dims().first_chunk().expect("four axes");
    validate::shape_is(&weight, &[kernels, channels.min(1), height, width])?;
    whole_groups(&weight, groups)?;
    bias.iter().try_for_each(|bias| validate::shape_is(bias, &[kernels]))?;
    let factors = Factors::new(card, &[&self_], cubeMathType)?;
    if !kernelSize.starts_with(&[height as i64, width as i64]) {
        let size = &*kernelSize;
        return Err(Error::invalid(format!("kernelSize is {size:?}; it must be [{height}, {width}], as in weight")));
    }
    plan(card, Setting { window, groups, is_transposed: false, factors }, self_, weight, bias, out)
}

fn check_formats(
    card: &Card,
    [input, weight, output]: [&Operand; 3],
    bias: Option<&In>,
    transposed: bool,
) -> Result<()> {
    let plain = [ACL_FORMAT_ND, ACL_FORMAT_NCL, ACL_FORMAT_NCHW, ACL_FORMAT_NCDHW];
    validate::same_format(output, input)?;
    bias.iter().try_for_each(|bias| validate::format_in(bias, &plain))?;
    let formats = [plain[input.rank() - 2], ACL_FORMAT_NDHWC];
    let formats = &formats[..if input.rank() == 5 && !card.is(P950) { 2 } else { 1 }];
    validate::format_in(input, formats)?;
    if weight.format() == ACL_FORMAT_FRACTAL_Z && weight.rank() == 4 && card.is(P310P) && !transposed {
        return Err(validate::left_out("a weight in ACL_FORMAT_FRACTAL_Z"));
    }
    validate::format_in(weight, formats)
}

fn channels_second<T: Restride + std::ops::Deref<Target = Operand>>(tensor: T) -> T {
    if tensor.format() == ACL_FORMAT_NDHWC { tensor.permuted(&[0, 4, 1, 2, 3]) } else { tensor }
}

fn check_plain(window: &Window, [input, weight, output]: [&Operand; 3]) -> Result<()> {
    has_taps(weight)?;
    if !input.is_empty() {
        window.check_fit(input, weight)?;
    }
    image_shape_is(output, input.dims()[0], weight.dims()[0] as i128, &window.feature_lengths(input, weight))?;
    empty_together([input, weight], output)
}

fn check_transposed(card: &Card, window: &Window, tensors: [&Operand; 3], extra: &Ints, groups: usize) -> Result<()> {
    let ([input, weight, output], axes) = (tensors, extra.len());
    if !card.is(P950) {
        has_taps(weight)?;
    }
    channels_are(input, weight, 0, 1)?;
    if let Some(axis) =
        (0..axes).find(|&axis| !(0..window.stride[axis].max(window.dilation[axis])).contains(&extra[axis]))
    {
        let value = extra[axis];
        return Err(Error::invalid(format!(
            "outputPadding[{axis}] is {value}; it must be at least 0, and below the stride or the dilation"
        )));
    }
    let (dims, filled) = (input.dims(), if card.is(P950) { 1..axes + 2 } else { 1..2 });
    if dims[filled].contains(&0) {
        return Err(Error::invalid(format!(
            "input has shape {dims:?}; when transposed, it may not be empty on that axis"
        )));
    }
    if let Some(axis) = (1..axes + 2).find(|&axis| weight.dims()[axis] == 0 && output.dims()[axis] != 0) {
        return Err(Error::invalid(format!("weight has length 0 on axis {axis}; output must have too")));
    }
    // The card pads the input by this much and convolves it the plain way.
    let margin = |axis: usize| window.reach(weight, axis) - i128::from(window.padding[axis]);
    let allowed = if axes == 3 { 0..=255 } else { i128::MIN..=255 };
    let is_limited = !card.is(P950) && !tensors.iter().any(|tensor| tensor.is_empty());
    if let Some(axis) = (axes.saturating_sub(2)..axes).find(|&axis| is_limited && !allowed.contains(&margin(axis))) {
        return Err(Error::invalid(format!(
            "(kernel - 1) * dilation - padding is {} for length {axis}; it must be at most 255, and in three \
             dimensions at least 0",
            margin(axis)
        )));
    }
    image_shape_is(
        output,
        dims[0],
        weight.dims()[1] as i128 * groups as i128,
        &window.image_lengths(input, weight, extra),
    )?;
    empty_together([input, weight], output)
}

pub(super) fn has_taps(weight: &Operand) -> Result<()> {
    let kernel = &weight.dims()[2..];
    if kernel.contains(&0) {
        return Err(Error::invalid(format!("weight has the kernel {kernel:?}; each length must be at least 1")));
    }
    Ok(())
}

fn empty_together(factors: [&Operand; 2], output: &Operand) -> Result<()> {
    match factors.iter().find(|factor| factor.is_empty() && !output.is_empty()) {
        Some(factor) => {
            let (name, dims) = (output.name, output.dims());
            Err(Error::invalid(format!("{name} has shape {dims:?}; it must be empty, as {} is", factor.name)))
        }
        None => Ok(()),
    }
}

/// What the card finds only when it looks for a kernel.
pub(super) fn plan(
    card: &Card,
    setting: Setting,
    input: In,
    weight: In,
    bias: Option<In>,
    output: Out,
) -> Result<Plan> {
    if output.is_empty() {
        return Ok(Plan::empty());
    }
    let (dtype, no_kernel) = (setting.factors.dtype, |error: Error| error.with_status(ACLNN_ERR_RUNTIME_ERROR));
    if !setting.is_transposed && (input.dtype() == ACL_HIFLOAT8 || weight.dtype() == ACL_HIFLOAT8) {
        validate::same_dtype(&weight, &input).map_err(validate::in_planning)?;
    }
    if setting.is_transposed && bias.is_some() && EIGHT_BITS.contains(dtype) {
        return Err(Error::invalid(format!("bias is given; for a transposed convolution of {dtype} it must be null")));
    }
    let is_widened = output.dtype() == ACL_FLOAT && [input.dtype(), weight.dtype()] == [dtype; 2];
    if setting.is_transposed
        && is_widened
        && card.is(NEWER)
        && setting.factors.rounding == Rounding::Exact
        && !EIGHT_BITS.contains(dtype)
    {
        validate::same_dtype(&output, &input).map_err(no_kernel)?;
    }
    validate::each_at_least(&setting.window.padding, 0).map_err(no_kernel)?;
    setting.forward(card, input, weight, bias, output)
}
