//! Which pixels of an axis make one pixel of its resized form, and with what weights.

use super::separable::Visit;
use crate::ops::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Filter {
    /// The pixel that the new one's corner lies in.
    Nearest,
    /// The pixel that its centre lies in.
    NearestExact,
    Linear,
    Cubic,
    /// The same two, widened to cover all that a new pixel stands for.
    SmoothLinear,
    SmoothCubic,
}

/// The slope at distance 1 of the cubic that interpolates, and of the one that smooths.
pub const SHARP: f64 = -0.75;
const SMOOTH: f64 = -0.5;

/// How one axis is resized.
#[derive(Clone, Copy)]
pub struct Scaling {
    pub filter: Filter,
    pub length: usize,
    /// Old pixels per new one.
    pub ratio: f64,
    pub dtype: DataType,
    pub aligns_corners: bool,
}

impl Scaling {
    /// The card scales in FLOAT, which decides the pixels that lie on an edge.
    pub fn nearest(self, place: usize) -> usize {
        let shift = if self.filter == Filter::NearestExact { 0.5 } else { 0.0 };
        (((place as f32 + shift) * self.ratio as f32) as usize).min(self.length - 1)
    }

    pub fn visit(self, place: usize, visit: Visit) {
        let (ratio, last) = (as_position(self.ratio, self.dtype), self.length - 1);
        let [corner, centre] = [0.0, 0.5].map(|shift| as_position((place as f64 + shift) * ratio, self.dtype));
        let position = if self.aligns_corners { corner } else { centre - 0.5 };
        // A pixel without weight must not spread its infinity as a NaN.
        let mut weighted = |pixel: usize, weight: f64| {
            if weight != 0.0 {
                visit(pixel.min(last), weight);
            }
        };
        match self.filter {
            Filter::Nearest | Filter::NearestExact => weighted(self.nearest(place), 1.0),
            Filter::Linear => {
                let position = position.clamp(0.0, last as f64);
                weighted(position as usize, 1.0 - position.fract());
                weighted(position as usize + 1, position.fract());
            }
            Filter::Cubic => {
                for pixel in [-1.0, 0.0, 1.0, 2.0].map(|step| position.floor() + step) {
                    weighted(pixel as usize, cubic(position - pixel, SHARP));
                }
            }
            Filter::SmoothLinear | Filter::SmoothCubic => {
                let (is_linear, width) = (self.filter == Filter::SmoothLinear, ratio.max(1.0));
                let reach = if is_linear { width } else { 2.0 * width };
                let pixels = (centre - reach + 0.5) as usize..((centre + reach + 0.5) as usize).min(self.length);
                let weight = |pixel: usize| {
                    let distance = (pixel as f64 + 0.5 - centre) / width;
                    if is_linear { (1.0 - distance.abs()).max(0.0) } else { cubic(distance, SMOOTH) }
                };
                let total: f64 = pixels.clone().map(weight).sum();
                pixels.for_each(|pixel| weighted(pixel, weight(pixel) / if total == 0.0 { 1.0 } else { total }));
            }
        }
    }
}

/// The card finds positions in FLOAT, unless the image is of `dtype` DOUBLE.
pub fn as_position(value: f64, dtype: DataType) -> f64 {
    if dtype == ACL_DOUBLE { value } else { f64::from(value as f32) }
}

/// The weight of cubic convolution at a `distance`.
pub fn cubic(distance: f64, slope: f64) -> f64 {
    match distance.abs() {
        x if x < 1.0 => ((slope + 2.0) * x - (slope + 3.0)) * x * x + 1.0,
        x if x < 2.0 => slope * (x - 1.0) * (x - 2.0) * (x - 2.0),
        _ => 0.0,
    }
}

/// Its derivative by the distance.
pub fn cubic_derivative(distance: f64, slope: f64) -> f64 {
    distance.signum()
        * match distance.abs() {
            x if x < 1.0 => (3.0 * (slope + 2.0) * x - 2.0 * (slope + 3.0)) * x,
            x if x < 2.0 => slope * (x - 2.0) * (3.0 * x - 4.0),
            _ => 0.0,
        }
}
