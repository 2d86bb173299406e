//! Where the windows of a pooling lie.

use std::iter::StepBy;
use std::ops::Range;

use crate::ops::prelude::*;

/// The values of an argument for the height and the width: one serves both, and none leaves the `default`.
pub fn pair(array: &[i64], default: [i64; 2]) -> [i64; 2] {
    match *array {
        [] => default,
        [both] => [both; 2],
        [height, width, ..] => [height, width],
    }
}

/// Windows of one size at even steps. Each member has a value for each of the last `N` axes.
#[derive(Clone, Copy)]
pub struct Sliding<const N: usize = 2> {
    pub kernel: [i64; N],
    pub stride: [i64; N],
    pub dilation: [i64; N],
    pub before: [i64; N],
    pub after: [i64; N],
    /// Whether a last window may reach past the padding.
    pub ceil: bool,
}

impl<const N: usize> Sliding<N> {
    /// Checks the kernel, the stride and the padding, which is the same on both sides. Each has one value or `N`, and
    /// an empty stride is the kernel.
    pub fn checked([kernel, stride, padding]: [&Ints; 3], dilation: Option<&Ints>, ceil: bool) -> Result<Self> {
        let values = |array: &Ints, counts: &[usize], least: i64| -> Result<[i64; N]> {
            validate::count_in(array, counts)?;
            validate::each_at_least(array, least)?;
            Ok(std::array::from_fn(|axis| array[axis % array.len()]))
        };
        let (kernel, before) = (values(kernel, &[1, N], 1)?, values(padding, &[1, N], 0)?);
        let stride = if stride.is_empty() { kernel } else { values(stride, &[0, 1, N], 1)? };
        let dilation = dilation.map_or(Ok([1; N]), |dilation| values(dilation, &[1, N], 1))?;
        let sliding = Sliding { kernel, stride, dilation, before, after: before, ceil };
        check_padding(padding.name, sliding).map(|()| sliding)
    }

    /// Places them on the last axes of `image`. The kernel, the stride and the dilation are positive.
    pub fn over(self, image: &Operand) -> Result<Windows<N>> {
        validate::last_axes_filled(image, N + 1)?;
        self.over_any(image)
    }

    /// The same for an image that may be empty.
    pub fn over_any(self, image: &Operand) -> Result<Windows<N>> {
        let (leading, size) = image.dims().split_last_chunk::<N>().expect("the rank has been checked");
        let counts: [usize; N] = std::array::from_fn(|axis| {
            let [reach, stride, before, after] = self.along(axis);
            let (length, slack) = (size[axis] as i128, if self.ceil { stride - 1 } else { 0 });
            let last = (length + before + after - reach + slack).div_euclid(stride);
            let starts_in_padding = self.ceil && last * stride >= length + before;
            (last + 1 - i128::from(starts_in_padding)).clamp(0, usize::MAX as i128) as usize
        });
        if counts.contains(&0) {
            let (name, dims, kernel) = (image.name, image.dims(), self.kernel);
            return Err(Error::invalid(format!(
                "{name} has shape {dims:?}; with its padding it must hold a kernel of {kernel:?}"
            )));
        }
        Ok(Windows { sliding: self, size: *size, counts, shape: leading.iter().copied().chain(counts).collect() })
    }

    /// The length that a window reaches over, the stride and the padding, wide enough for any argument.
    fn along(&self, axis: usize) -> [i128; 4] {
        let [kernel, dilation, stride, before, after] =
            [self.kernel, self.dilation, self.stride, self.before, self.after].map(|pair| i128::from(pair[axis]));
        [(kernel - 1) * dilation + 1, stride, before, after]
    }
}

#[derive(Clone)]
pub struct Windows<const N: usize = 2> {
    pub sliding: Sliding<N>,
    /// The lengths of the image on the pooled axes, and the same of the result.
    pub size: [usize; N],
    pub counts: [usize; N],
    /// The shape of the result.
    pub shape: Dims,
}

impl Windows {
    /// In row-major order.
    pub fn iter(&self) -> impl Iterator<Item = Window> {
        self.spans(0)
            .flat_map(move |rows| self.spans(1).map(move |columns| Window { rows, columns, width: self.size[1] }))
    }

    fn spans(&self, axis: usize) -> impl Iterator<Item = Span> {
        (0..self.counts[axis]).map(move |number| self.span(axis, number))
    }
}

impl<const N: usize> Windows<N> {
    pub fn span(&self, axis: usize, number: usize) -> Span {
        let ([reach, stride, before, after], length) = (self.sliding.along(axis), self.size[axis] as i128);
        let step = self.sliding.dilation[axis];
        let (start, inside) = (number as i128 * stride - before, |place: i128| place.clamp(0, length) as usize);
        let first = if start < 0 { start.rem_euclid(step.into()) } else { start };
        let padded = reach.min(length + after - start) as usize;
        Span { start: inside(first), end: inside(start + reach), step: step as usize, padded }
    }
}

/// The pixels of one window along one axis.
#[derive(Clone, Copy)]
pub struct Span {
    start: usize,
    end: usize,
    step: usize,
    /// The window's length inside the image and its padding.
    pub padded: usize,
}

impl Span {
    pub fn pixels(self) -> StepBy<Range<usize>> {
        (self.start..self.end).step_by(self.step)
    }
}

impl From<Range<usize>> for Span {
    fn from(pixels: Range<usize>) -> Span {
        Span { start: pixels.start, end: pixels.end, step: 1, padded: pixels.len() }
    }
}

/// The part of one window that lies inside an image of this `width`.
#[derive(Clone, Copy)]
pub struct Window {
    pub rows: Span,
    pub columns: Span,
    pub width: usize,
}

impl Window {
    pub fn area(self) -> usize {
        self.rows.pixels().len() * self.columns.pixels().len()
    }

    /// Of its pixels, in the image's row-major order.
    pub fn positions(self) -> impl Iterator<Item = usize> {
        self.rows.pixels().flat_map(move |row| self.columns.pixels().map(move |column| row * self.width + column))
    }

    pub fn sum(self, image: &[f32]) -> f32 {
        self.positions().map(|at| f64::from(image[at])).sum::<f64>() as f32
    }

    /// The position of its last NaN, or else of the first of its largest pixels.
    pub fn largest<T: PartialOrd>(self, image: &[T]) -> Option<usize> {
        largest_at(self.positions(), image)
    }
}

/// The same among any `positions`.
pub fn largest_at<T: PartialOrd>(positions: impl Iterator<Item = usize>, image: &[T]) -> Option<usize> {
    let is_nan = |at: usize| image[at].partial_cmp(&image[at]).is_none();
    positions.reduce(|best, at| if image[at] > image[best] || is_nan(at) { at } else { best })
}

/// Checks that the padding of each axis, before and after together, is at most the kernel's length.
pub fn check_padding<const N: usize>(name: &str, Sliding { kernel, before, after, .. }: Sliding<N>) -> Result<()> {
    if (0..N).any(|axis| before[axis].saturating_add(after[axis]) > kernel[axis]) {
        return Err(Error::invalid(format!(
            "{name} gives {before:?} before the image and {after:?} after it; together they may be at most the \
             kernel, {kernel:?}"
        )));
    }
    Ok(())
}
