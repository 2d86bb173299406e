//! The arguments that say how a kernel slides over an image.

use crate::kernels::convolution::{Axis, Convolution};
use crate::ops::prelude::*;

/// Its tensors have their channels on axis 1. Once the arrays' lengths are checked, no method can overflow.
pub struct Window {
    pub stride: Ints,
    /// A value for each axis, or the two for its ends.
    pub padding: Ints,
    pub dilation: Ints,
}

impl Window {
    pub fn unit(padding: Int) -> Window {
        let one = |name| Ints { name, value: vec![1] };
        Window {
            stride: one("stride"),
            padding: Ints { name: padding.name, value: vec![*padding] },
            dilation: one("dilation"),
        }
    }

    pub fn check_counts(&self, axes: usize, may_be_uneven: bool) -> Result<()> {
        validate::count_in(&self.stride, &[axes])?;
        validate::count_in(&self.dilation, &[axes])?;
        validate::count_in(&self.padding, &[axes, 2 * axes][..if may_be_uneven { 2 } else { 1 }])
    }

    pub fn check_steps(&self) -> Result<()> {
        validate::each_at_least(&self.stride, 1)?;
        validate::each_at_least(&self.dilation, 1)
    }

    fn ends(&self, axis: usize) -> [i64; 2] {
        let each = self.padding.len() / self.stride.len();
        [self.padding[axis * each], self.padding[axis * each + each - 1]]
    }

    /// How far the last tap lies from the first.
    pub fn reach(&self, weight: &Operand, axis: usize) -> i128 {
        i128::from(self.dilation[axis]) * (weight.dims()[axis + 2] as i128 - 1)
    }

    /// By how much the kernel can move in the padded image.
    fn play(&self, image: &Operand, weight: &Operand, axis: usize) -> i128 {
        let [before, after] = self.ends(axis).map(i128::from);
        image.dims()[axis + 2] as i128 + before + after - self.reach(weight, axis) - 1
    }

    pub fn check_fit(&self, image: &Operand, weight: &Operand) -> Result<()> {
        if (0..self.stride.len()).any(|axis| self.play(image, weight, axis) < 0) {
            return Err(Error::invalid(format!(
                "{} has the lengths {:?} and {} is {:?}; that must hold the kernel {:?} with dilation {:?}",
                image.name,
                &image.dims()[2..],
                self.padding.name,
                *self.padding,
                &weight.dims()[2..],
                *self.dilation
            )));
        }
        Ok(())
    }

    /// The lengths that a plain convolution gives.
    pub fn feature_lengths(&self, image: &Operand, weight: &Operand) -> Vec<i128> {
        let lengths = self.stride.iter().enumerate();
        lengths.map(|(axis, &stride)| self.play(image, weight, axis) / i128::from(stride) + 1).collect()
    }

    /// The lengths that a transposed convolution gives.
    pub fn image_lengths(&self, features: &Operand, weight: &Operand, extra: &[i64]) -> Vec<i128> {
        let length = |(axis, (&stride, &extra)): (usize, (&i64, &i64))| {
            let (steps, [before, after]) = (features.dims()[axis + 2] as i128 - 1, self.ends(axis).map(i128::from));
            steps * i128::from(stride) + self.reach(weight, axis) + 1 + i128::from(extra) - before - after
        };
        zip(&*self.stride, extra).enumerate().map(length).collect()
    }

    /// The shapes agree, and no argument is negative.
    pub fn convolution(
        &self,
        [image, features, weight]: [&Operand; 3],
        groups: usize,
        rounding: Rounding,
    ) -> Convolution {
        let mut axes = [Axis::SINGLE; 3];
        for (number, axis) in axes[3 - self.stride.len()..].iter_mut().enumerate() {
            let [image, features, kernel] = [image, features, weight].map(|tensor| tensor.dims()[number + 2]);
            let [stride, dilation, padding] =
                [self.stride[number], self.dilation[number], self.ends(number)[0]].map(|it| it as usize);
            *axis = Axis { image, features, kernel, stride, dilation, padding };
        }
        let (image_channels, feature_channels) = (weight.dims()[1], weight.dims()[0] / groups);
        Convolution { batch: image.dims()[0], groups, image_channels, feature_channels, axes, rounding }
    }

    /// The manual's limits, which only the closed kernels could enforce.
    pub fn warn_of_limits(&self, card: &Card, weight: &Operand, groups: usize, is_transposed: bool) {
        let (is_3d, is_older) = (self.stride.len() == 3, !card.is(P950));
        let kernel =
            Ints { name: "the kernel", value: weight.dims()[2..].iter().map(|&length| length as i64).collect() };
        let limits = [
            (&kernel, 255, is_transposed && is_older),
            (&kernel, 511, !is_transposed && (is_3d || !is_older)),
            (&self.stride, 63, is_3d && (is_older || !is_transposed)),
            (&self.padding, 255, if is_transposed { is_3d && is_older } else { is_3d || is_older }),
            (&self.dilation, 255, if is_transposed { is_older } else { is_3d }),
        ];
        for (values, most, applies) in limits {
            let exceeds = applies && values[usize::from(is_3d)..].iter().any(|&value| value > most);
            validate::undocumented(card, exceeds, || format!("{} is {:?}, above {most}", values.name, **values));
        }
        validate::undocumented(card, groups > 65535, || format!("groups is {groups}, above 65535"));
    }
}

/// Checks that `tensor` is `[batch, channels, lengths...]`.
pub fn image_shape_is(tensor: &Operand, batch: usize, channels: i128, lengths: &[i128]) -> Result<()> {
    let wanted = [&[batch as i128, channels], lengths].concat();
    if !tensor.dims().iter().map(|&length| length as i128).eq(wanted.iter().copied()) {
        let (name, dims) = (tensor.name, tensor.dims());
        return Err(Error::invalid(format!(
            "{name} has the batch, channels and lengths {dims:?}; they must be {wanted:?}"
        )));
    }
    Ok(())
}

/// Checks that `tensor` has the channels that `weight` has on `axis`, times `groups`.
pub fn channels_are(tensor: &Operand, weight: &Operand, axis: usize, groups: usize) -> Result<()> {
    let (own, each) = (tensor.dims()[1], weight.dims()[axis]);
    if Some(own) != each.checked_mul(groups) {
        let times = if groups == 1 { String::new() } else { format!(" for each of {groups} groups") };
        return Err(Error::invalid(format!("{} has {own} channels; weight asks for {each}{times}", tensor.name)));
    }
    Ok(())
}

pub fn whole_groups(weight: &Operand, groups: usize) -> Result<()> {
    let count = weight.dims()[0];
    if !count.is_multiple_of(groups) {
        return Err(Error::invalid(format!(
            "weight has {count} kernels; that must be a multiple of the {groups} groups"
        )));
    }
    Ok(())
}
