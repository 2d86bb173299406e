//! The checks and the plan that all resizes and their gradients share.

use std::ops::Range;

use super::filter::{Filter, Scaling};
use super::separable::{Direction, blend, remap};
use crate::base::Format::{self, ACL_FORMAT_NDHWC, ACL_FORMAT_NHWC};
use crate::ops::prelude::*;

/// New length over old, as the caller states it. One that is not positive leaves it to the lengths.
pub type Scale = Named<f64>;

/// A call that resizes `N` axes, or takes the gradient of that.
pub struct Resize<const N: usize> {
    source: In,
    out: Out,
    direction: Direction,
    axes: Range<usize>,
    /// What the shape of `out` must be.
    shape: Dims,
    pub lengths: [usize; N],
    pub new_lengths: [usize; N],
    scales: [f64; N],
}

impl<const N: usize> Resize<N> {
    pub fn forward(image: In, size: &Ints, out: Out) -> Result<Self> {
        let axes = resized_axes(&image, size, N)?;
        let (dims, new_lengths) = (image.dims(), std::array::from_fn(|axis| size[axis] as usize));
        validate::last_axes_filled(&image, N + 1)?;
        let (lengths, shape) = (std::array::from_fn(|axis| dims[axes.start + axis]), with(dims, &axes, &new_lengths));
        Ok(Resize {
            source: image,
            out,
            direction: Direction::Forward,
            axes,
            shape,
            lengths,
            new_lengths,
            scales: [0.0; N],
        })
    }

    /// `image` is the shape of the forward input. Only with two resized axes is it in the order of the format.
    pub fn backward(gradient: In, size: &Ints, image: &Ints, out: Out) -> Result<Self> {
        let axes = resized_axes(&gradient, size, N)?;
        let (shape, new_lengths) = (image_shape(image, &axes)?, std::array::from_fn(|axis| size[axis] as usize));
        validate::shape_is(&gradient, &with(&shape, &axes, &new_lengths))?;
        let lengths = std::array::from_fn(|axis| shape[axes.start + axis]);
        Ok(Resize {
            source: gradient,
            out,
            direction: Direction::Backward,
            axes,
            shape,
            lengths,
            new_lengths,
            scales: [0.0; N],
        })
    }

    /// For an operator that checks the shape of its output, which the others leave to planning.
    pub fn checked(self) -> Result<Self> {
        validate::shape_is(&self.out, &self.shape).map(|()| self)
    }

    /// The same for the number of samples and of channels alone.
    pub fn planes_checked(self) -> Result<Self> {
        validate::rank_within(&self.out, N + 2..=N + 2)?;
        validate::shape_is(&self.out, &with(&self.shape, &self.axes, &self.out.dims()[self.axes.clone()]))
            .map(|()| self)
    }

    /// For an operator that keeps lengths in 32 bits before Ascend950.
    pub fn short(self, card: &Card) -> Result<Self> {
        let limit = if card.is(P950) { usize::MAX } else { i32::MAX as usize };
        validate::lengths_at_most(&self.source, limit)?;
        validate::lengths_at_most(&self.out, limit).map(|()| self)
    }

    /// For an operator that on A2 also counts the rows of all its source's planes in 32 bits.
    pub fn few_rows(self, card: &Card) -> Result<Self> {
        if card.is(A2) {
            let rows = self.source.dims().iter().take(3).copied().fold(1, usize::saturating_mul);
            validate::within("N * C * H of the source", rows, 0..=i32::MAX as usize)?;
        }
        Ok(self)
    }

    /// For a result in the format of the source, where the operator has not compared the formats.
    pub fn keeping_format(self) -> Result<Self> {
        if self.source.is_empty() { Ok(self) } else { validate::format_kept(&self.source, &self.out).map(|()| self) }
    }

    /// Takes the `scales` if the card's kernel for this call `heeds` them.
    pub fn scaled(self, scales: [Scale; N], heeds: bool) -> Self {
        if heeds { Resize { scales: scales.map(|scale| *scale), ..self } } else { self }
    }

    /// For a kernel that, if this `applies`, ignores the scale of an axis that keeps its length.
    pub fn keeping_equal_axes(self, applies: bool) -> Self {
        let keeps = |axis: usize| applies && self.lengths[axis] == self.new_lengths[axis];
        let scales = std::array::from_fn(|axis| if keeps(axis) { 0.0 } else { self.scales[axis] });
        Resize { scales, ..self }
    }

    /// Whether each scale gives the new length, rounded down.
    pub fn follows(&self, scales: [Scale; N]) -> bool {
        (0..N).all(|axis| (self.lengths[axis] as f64 * *scales[axis]) as usize == self.new_lengths[axis])
    }

    /// Checks the same of each positive scale, to within `slack`.
    pub fn check_scales(&self, scales: [Scale; N], slack: f64) -> Result<()> {
        (0..N).filter(|&axis| *scales[axis] > 0.0).try_for_each(|axis| {
            let (Named { name, value }, length, new) = (scales[axis], self.lengths[axis], self.new_lengths[axis]);
            let [least, most] = [value - slack, value + slack].map(|scale| (length as f64 * scale) as usize);
            validate::require((least..=most).contains(&new), || {
                format!("{name} is {value}; it must take the length {length} to {new}, as outputSize does")
            })
        })
    }

    /// Checks that no axis shrinks by more than one factor, nor grows by more than the other.
    pub fn check_factors(&self, scales: [Scale; N], shrinking: f64, growth: f64) -> Result<()> {
        (0..N).try_for_each(|axis| {
            let (Named { name, value }, length, new) = (scales[axis], self.lengths[axis], self.new_lengths[axis]);
            let factor = if value > 0.0 { value } else { new as f64 / length as f64 };
            validate::require((shrinking.recip()..=growth).contains(&factor), || {
                let limit = if factor > 1.0 { format!("grow {growth}") } else { format!("shrink {shrinking}") };
                format!("{name} is {value} and outputSize takes {length} to {new}; an axis may {limit} times at most")
            })
        })
    }

    pub fn plan(self, card: &Card, filter: Filter, aligns_corners: bool) -> Result<Plan> {
        let scalings = (0..N).map(|axis| {
            let (length, new, scale) = (self.lengths[axis], self.new_lengths[axis], self.scales[axis]);
            let ratio = match aligns_corners {
                true if new == 1 => 0.0,
                true => (length - 1) as f64 / (new - 1) as f64,
                false if scale > 0.0 => scale.recip(),
                false => length as f64 / new as f64,
            };
            Scaling { filter, length, ratio, dtype: self.source.dtype(), aligns_corners }
        });
        let scalings = scalings.collect();
        plan(card, (self.source, self.out), &self.shape, self.axes, self.direction, scalings)
    }
}

impl Resize<3> {
    /// What the gradients of all resized volumes check. They take their scales only all together.
    pub fn backward_of_volume(
        card: &Card,
        gradient: In,
        size: &Ints,
        image: &Ints,
        out: Out,
        scales: [Scale; 3],
    ) -> Result<Self> {
        let resize = Resize::backward(gradient, size, image, out)?.checked()?.short(card)?.keeping_format()?;
        Ok(resize.scaled(scales, all_given(&scales)))
    }
}

fn plan(
    card: &Card,
    (source, out): (In, Out),
    shape: &[usize],
    axes: Range<usize>,
    direction: Direction,
    scalings: Vec<Scaling>,
) -> Result<Plan> {
    if source.is_empty() || out.is_empty() {
        return Ok(Plan::empty());
    }
    validate::result_fits(shape, &out)?;
    let out = out.broadcast_to(shape);
    if direction == Direction::Forward && matches!(scalings[0].filter, Filter::Nearest | Filter::NearestExact) {
        return whole(card, (source, out), move |(image, mut out)| {
            let dims = Dims::from_slice(out.dims());
            remap(&image, &dims, &mut out, &|axis, place| match axes.contains(&axis) {
                true => scalings[axis - axes.start].nearest(place),
                false => place,
            })
        });
    }
    let dtype = if source.dtype() == ACL_DOUBLE { ACL_DOUBLE } else { ACL_FLOAT };
    blend(
        card,
        dtype,
        (source, out),
        axes,
        direction,
        Box::new(move |axis, place, visit| scalings[axis].visit(place, visit)),
    )
}

fn resized_axes(source: &In, size: &Ints, count: usize) -> Result<Range<usize>> {
    validate::rank_within(source, count + 2..=count + 2)?;
    validate::count_in(size, &[count])?;
    validate::each_at_least(size, 1)?;
    let has_channels_last = matches!((source.format(), count), (ACL_FORMAT_NHWC, 2) | (ACL_FORMAT_NDHWC, 3));
    Ok(if has_channels_last { 1..count + 1 } else { 2..count + 2 })
}

fn image_shape(image: &Ints, axes: &Range<usize>) -> Result<Dims> {
    validate::count_in(image, &[axes.len() + 2])?;
    validate::each_at_least(image, 0)?;
    let mut shape: Dims = image.iter().map(|&length| length as usize).collect();
    if *axes == (1..4) {
        shape[1..].rotate_left(1);
    }
    validate::require(!shape[axes.clone()].contains(&0), || {
        format!("{} is {:?}; no resized length may be 0", image.name, **image)
    })?;
    Ok(shape)
}

fn with(dims: &[usize], axes: &Range<usize>, lengths: &[usize]) -> Dims {
    let mut dims = Dims::from_slice(dims);
    dims[axes.clone()].copy_from_slice(lengths);
    dims
}

/// Checks that both tensors have one of these types, the same.
pub fn check_types(source: &In, out: &Out, dtypes: Dtypes) -> Result<()> {
    validate::dtype_in(source, dtypes)?;
    validate::same_dtype(out, source)
}

/// The same for their format.
pub fn check_formats(source: &In, out: &Out, formats: &[Format]) -> Result<()> {
    validate::format_in(source, formats)?;
    validate::same_format(out, source)
}

pub fn none_negative(scales: &[Scale]) -> Result<()> {
    scales.iter().try_for_each(|scale| validate::at_least(scale.name, **scale, 0.0))
}

pub fn all_given(scales: &[Scale]) -> bool {
    scales.iter().all(|scale| **scale > 0.0)
}
