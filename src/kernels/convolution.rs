//! Convolutions as matrix products, a block of positions at a time.
//!
//! An *image* is what a plain convolution reads and a transposed one writes, and *features* are the other side. Both are
//! dense with the channels first: `[channels, batch, depth, height, width]`.

use std::array::from_fn;
use std::ops::Range;

use super::copy::view_of;
use super::matmul::{Matrix, Rounding, multiply};
use super::number::zeroed;
use super::pool::for_each_chunk;
use crate::base::DataType::ACL_FLOAT;
use crate::base::{Restride, Result, Tuning, ViewMut};

/// The windows of one block have about this many elements, unless that leaves it too few positions.
const BLOCK_ELEMENTS: usize = 1 << 19;
const FEWEST_POSITIONS: usize = 256;

/// Position `p` of the features and tap `t` of the kernel meet at `p * stride + t * dilation - padding` in the image.
#[derive(Clone, Copy, Debug)]
pub struct Axis {
    pub image: usize,
    pub features: usize,
    pub kernel: usize,
    pub stride: usize,
    pub dilation: usize,
    pub padding: usize,
}

impl Axis {
    pub const SINGLE: Axis = Axis { image: 1, features: 1, kernel: 1, stride: 1, dilation: 1, padding: 0 };

    /// The positions at which a tap lies inside the image, and where it lies at the first of them.
    fn inside(&self, tap: usize) -> (Range<usize>, usize) {
        let shift = tap as i128 * self.dilation as i128 - self.padding as i128;
        let reaching =
            |place: i128| ((place - shift).max(0) as u128).div_ceil(self.stride as u128).min(self.features as u128);
        let positions = reaching(0) as usize..reaching(self.image as i128) as usize;
        let first = if positions.is_empty() { 0 } else { positions.start as i128 * self.stride as i128 + shift };
        (positions, first as usize)
    }
}

/// The weights are `[feature channels, image channels of a group, taps]`.
#[derive(Clone, Copy, Debug)]
pub struct Convolution {
    pub batch: usize,
    pub groups: usize,
    /// In one group.
    pub image_channels: usize,
    pub feature_channels: usize,
    pub axes: [Axis; 3],
    pub rounding: Rounding,
}

impl Convolution {
    /// The plain convolution.
    pub fn features(&self, image: &[f32], weights: &[f32], tuning: Tuning) -> Result<Vec<f32>> {
        let (all, weights) = (self.positions(), self.matrices(weights, [self.feature_channels, self.window()]));
        let mut features = zeroed(self.groups * self.feature_channels * all)?;
        self.for_each_block(|block, windows| {
            self.unfold(image, &block, windows, tuning);
            let out = view_of(&mut features, &[self.groups, self.feature_channels, all]).narrowed(2, block.clone());
            product(&weights, &self.matrices(windows, [self.window(), block.len()]), &out, tuning)
        })?;
        Ok(features)
    }

    /// The transposed convolution, which is also the gradient of the image.
    pub fn image(&self, features: &[f32], weights: &[f32], tuning: Tuning) -> Result<Vec<f32>> {
        let weights = self.matrices(weights, [self.feature_channels, self.window()]).transposed();
        let mut image = zeroed(self.groups * self.image_channels * self.pixels())?;
        self.for_each_block(|block, windows| {
            let out = view_of(windows, &[self.groups, self.window(), block.len()]);
            product(&weights, &self.block_of(features, &block), &out, tuning)?;
            drop(out);
            self.fold(windows, &block, &mut image, tuning);
            Ok(())
        })?;
        Ok(image)
    }

    /// The gradient of the weights.
    pub fn weights(&self, image: &[f32], features: &[f32], tuning: Tuning) -> Result<Vec<f32>> {
        let dims = [self.groups, self.feature_channels, self.window()];
        let (mut weights, mut part) = (zeroed::<f32>(dims.iter().product())?, zeroed::<f32>(dims.iter().product())?);
        self.for_each_block(|block, windows| {
            self.unfold(image, &block, windows, tuning);
            let windows = self.matrices(windows, [self.window(), block.len()]).transposed();
            product(&self.block_of(features, &block), &windows, &view_of(&mut part, &dims), tuning)?;
            weights.iter_mut().zip(&part).for_each(|(sum, part)| *sum += part);
            Ok(())
        })?;
        Ok(weights)
    }

    fn taps(&self) -> usize {
        self.axes.iter().map(|axis| axis.kernel).product()
    }

    /// The elements that one position sees in one group.
    fn window(&self) -> usize {
        self.image_channels * self.taps()
    }

    /// Of one channel of the features, and of the image.
    fn positions(&self) -> usize {
        self.axes.iter().fold(self.batch, |count, axis| count * axis.features)
    }

    fn pixels(&self) -> usize {
        self.axes.iter().fold(self.batch, |count, axis| count * axis.image)
    }

    /// A matrix for each group.
    fn matrices<'a>(&self, values: &'a [f32], [rows, columns]: [usize; 2]) -> Matrix<'a> {
        Matrix::strided(values, &[self.groups, rows, columns], &[rows * columns, columns, 1]).rounded(self.rounding)
    }

    fn block_of<'a>(&self, features: &'a [f32], block: &Range<usize>) -> Matrix<'a> {
        let (rows, all) = (self.feature_channels, self.positions());
        Matrix::strided(&features[block.start..], &[self.groups, rows, block.len()], &[rows * all, all, 1])
            .rounded(self.rounding)
    }

    /// Gives `work` each block in turn, with room for its windows: `[image channels, taps, positions]`.
    fn for_each_block(&self, mut work: impl FnMut(Range<usize>, &mut [f32]) -> Result<()>) -> Result<()> {
        let (all, rows) = (self.positions(), self.window().saturating_mul(self.groups));
        if all == 0 || rows == 0 || self.feature_channels == 0 {
            return Ok(());
        }
        let length = (BLOCK_ELEMENTS / rows).max(FEWEST_POSITIONS).next_multiple_of(FEWEST_POSITIONS).min(all);
        let mut windows = zeroed(rows.saturating_mul(length))?;
        let mut blocks = (0..all).step_by(length).map(|start| start..all.min(start + length));
        blocks.try_for_each(|block| work(block.clone(), &mut windows[..rows * block.len()]))
    }

    fn unfold(&self, image: &[f32], block: &Range<usize>, windows: &mut [f32], tuning: Tuning) {
        let (runs, length, step) = (self.runs(block), self.taps() * block.len(), self.axes[2].stride);
        for_each_chunk(tuning, windows, length, 8 * length, |channel, windows| {
            windows.fill(0.0);
            for (places, first) in &runs {
                let (places, pixels) = (&mut windows[places.clone()], &image[channel * self.pixels() + first..]);
                match step {
                    1 => places.copy_from_slice(&pixels[..places.len()]),
                    _ => places.iter_mut().zip(pixels.iter().step_by(step)).for_each(|(place, pixel)| *place = *pixel),
                }
            }
        });
    }

    /// Adds each element of the windows to its pixel.
    fn fold(&self, windows: &[f32], block: &Range<usize>, image: &mut [f32], tuning: Tuning) {
        let (runs, length, step) = (self.runs(block), self.taps() * block.len(), self.axes[2].stride);
        for_each_chunk(tuning, image, self.pixels(), 12 * length, |channel, pixels| {
            for (places, first) in &runs {
                let (terms, pixels) = (&windows[channel * length..][places.clone()], &mut pixels[*first..]);
                match step {
                    1 => pixels.iter_mut().zip(terms).for_each(|(pixel, term)| *pixel += term),
                    _ => pixels.iter_mut().step_by(step).zip(terms).for_each(|(pixel, term)| *pixel += term),
                }
            }
        });
    }

    /// The parts of one channel's windows that lie along a line of the image, each with its first pixel.
    fn runs(&self, block: &Range<usize>) -> Vec<(Range<usize>, usize)> {
        let ([deep, high, wide], mut runs) = (&self.axes, Vec::new());
        for tap in 0..self.taps() {
            let taps = [tap / wide.kernel / high.kernel, tap / wide.kernel % high.kernel, tap % wide.kernel];
            let inside: [_; 3] = from_fn(|axis| self.axes[axis].inside(taps[axis]));
            let place = |axis: usize, position: usize| {
                let (positions, first) = &inside[axis];
                positions.contains(&position).then(|| first + (position - positions.start) * self.axes[axis].stride)
            };
            for line in block.start / wide.features..block.end.div_ceil(wide.features) {
                let (plane, line_start) = (line / high.features, line * wide.features);
                let start = block.start.max(line_start + inside[2].0.start);
                let end = block.end.min(line_start + inside[2].0.end);
                let point =
                    (place(0, plane % deep.features), place(1, line % high.features), place(2, start - line_start));
                if let (Some(z), Some(y), Some(x)) = point
                    && start < end
                {
                    let at = tap * block.len() + start - block.start;
                    let first = ((plane / deep.features * deep.image + z) * high.image + y) * wide.image + x;
                    runs.push((at..at + end - start, first));
                }
            }
        }
        runs
    }
}

fn product(a: &Matrix, b: &Matrix, out: &ViewMut, tuning: Tuning) -> Result<()> {
    multiply([a, b], out, &|_, _| {}, ACL_FLOAT, tuning)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The stored cases fit into one block. This has three, which begin in the middle of lines.
    #[test]
    fn blocks_join_without_a_seam() {
        let high = Axis { image: 9, features: 5, kernel: 3, stride: 2, dilation: 1, padding: 1 };
        let wide = Axis { image: 61, features: 59, kernel: 3, stride: 1, dilation: 2, padding: 1 };
        let (channels, axes) = (BLOCK_ELEMENTS / FEWEST_POSITIONS / 9, [Axis::SINGLE, high, wide]);
        let convolution = Convolution {
            batch: 2,
            groups: 1,
            image_channels: channels,
            feature_channels: 1,
            axes,
            rounding: Rounding::Exact,
        };
        let numbers = |count: usize, period: usize| (0..count).map(|at| (at % period) as f32 - 2.0).collect::<Vec<_>>();
        let (image, features, weights) =
            (numbers(channels * 2 * 9 * 61, 7), numbers(2 * 5 * 59, 4), numbers(channels * 9, 5));
        let [mut to_image, mut to_features, mut to_weights] =
            [&image, &features, &weights].map(|it| vec![0.0; it.len()]);
        for (weight, position) in (0..weights.len()).flat_map(|weight| (0..590).map(move |position| (weight, position)))
        {
            let (y, x) = (position / 59 % 5 * 2 + weight / 3 % 3, position % 59 + weight % 3 * 2);
            if (1..=9).contains(&y) && (1..=61).contains(&x) {
                let pixel = ((weight / 9 * 2 + position / 295) * 9 + y - 1) * 61 + x - 1;
                to_features[position] += image[pixel] * weights[weight];
                to_image[pixel] += features[position] * weights[weight];
                to_weights[weight] += image[pixel] * features[position];
            }
        }
        let tuning = Tuning { threads: 2, isa: None };
        assert!(convolution.features(&image, &weights, tuning).unwrap() == to_features);
        assert!(convolution.image(&features, &weights, tuning).unwrap() == to_image);
        assert!(convolution.weights(&image, &features, tuning).unwrap() == to_weights);
    }
}
