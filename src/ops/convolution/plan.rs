//! The plans of checked convolutions. Their tensors have the batch first and the channels second.

use super::types::Factors;
use super::window::Window;
use crate::kernels::copy::view_of;
use crate::ops::prelude::*;

/// With the channels first, as the kernel has them.
fn turned<T: Restride>(tensor: &T) -> T {
    tensor.permuted(&[1, 0].into_iter().chain(2..tensor.geometry().0.len()).collect::<Dims>())
}

fn store(values: &mut [f32], via: DataType, out: &mut Target) -> Result<()> {
    let source = view_of(values, out.dims());
    out.copy_by_way_of(via, &source)
}

pub struct Setting {
    pub window: Window,
    pub groups: usize,
    pub is_transposed: bool,
    pub factors: Factors,
}

impl Setting {
    pub fn forward(self, card: &Card, input: In, weight: In, bias: Option<In>, output: Out) -> Result<Plan> {
        let Setting { window, groups, is_transposed, factors } = self;
        window.warn_of_limits(card, &weight, groups, is_transposed);
        let sides = if is_transposed { [&*output, &input, &weight] } else { [&*input, &output, &weight] };
        let convolution = window.convolution(sides, groups, factors.rounding);
        let bias_type = if factors.dtype == ACL_FLOAT16 && !is_transposed { ACL_FLOAT16 } else { ACL_FLOAT };
        whole(card, (turned(&input), weight, bias, turned(&output)), move |(input, weight, bias, mut output)| {
            let (input, weight) = (input.dense()?, weight.dense()?);
            let mut values = match is_transposed {
                true => convolution.image(&input, &weight, output.tuning)?,
                false => convolution.features(&input, &weight, output.tuning)?,
            };
            if let Some(bias) = bias {
                let channels = values.chunks_mut(output.element_count() / output.dims()[0]);
                for (channel, bias) in zip(channels, bias.dense::<f32>()?.iter().map(|bias| bias.rounded(bias_type))) {
                    channel.iter_mut().for_each(|value| *value += bias);
                }
            }
            store(&mut values, factors.dtype, &mut output)
        })
    }

    /// `gradients` are those of the input, the weight and the bias, where they are wanted.
    pub fn backward(
        self,
        card: &Card,
        [gradient, input, weight]: [In; 3],
        gradients: [Option<Out>; 3],
    ) -> Result<Plan> {
        let (Setting { window, groups, is_transposed, factors }, [of_input, of_weight, of_bias]) = (self, gradients);
        if of_input.is_none() && of_weight.is_none() && of_bias.is_none() {
            return Ok(Plan::empty());
        }
        let sides = if is_transposed { [&*gradient, &input, &weight] } else { [&*input, &gradient, &weight] };
        let convolution = window.convolution(sides, groups, factors.rounding);
        // Each is read only for the gradient of the other.
        let (for_input, for_weight) =
            (of_input.map(|out| (weight, turned(&out))), of_weight.map(|out| (turned(&input), out)));
        whole(
            card,
            (turned(&gradient), for_input, for_weight, of_bias),
            move |(gradient, for_input, for_weight, of_bias)| {
                let (values, tuning) = (gradient.dense::<f32>()?, gradient.tuning);
                if let Some((weight, mut out)) = for_input {
                    let mut result = match is_transposed {
                        true => convolution.features(&values, &weight.dense()?, tuning)?,
                        false => convolution.image(&values, &weight.dense()?, tuning)?,
                    };
                    store(&mut result, factors.dtype, &mut out)?;
                }
                if let Some((input, mut out)) = for_weight {
                    let input = input.dense()?;
                    let (image, features) = if is_transposed { (&values, &input) } else { (&input, &values) };
                    out.store(&convolution.weights(image, features, tuning)?)?;
                }
                of_bias.map_or(Ok(()), |mut out| {
                    let (length, dtype) = (values.len() / gradient.dims()[0], gradient.dtype());
                    out.fill_rows(1, |channel, total| {
                        total[0] = sum(&values[channel * length..][..length]).rounded(dtype)
                    })
                })
            },
        )
    }
}
