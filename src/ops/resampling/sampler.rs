//! Which pixels make the value of an image at a point of a grid.

use smallvec::{SmallVec, smallvec};

use super::filter::{SHARP, as_position, cubic, cubic_derivative};
use crate::ops::prelude::*;

/// The values of `interpolationMode`.
const LINEAR: i64 = 0;
const NEAREST: i64 = 1;
pub const CUBIC: i64 = 2;
/// Those of `paddingMode`. The third reflects.
const ZEROS: i64 = 0;
const BORDER: i64 = 1;

pub struct Sampler {
    pub interpolation: i64,
    pub padding: i64,
    pub aligns_corners: bool,
    pub dtype: DataType,
    /// The lengths of the image, without samples and channels.
    pub size: Dims,
}

/// One pixel's part in a point.
#[derive(Clone, Copy)]
pub struct Tap {
    /// In the image's row-major order.
    pub pixel: usize,
    pub weight: f64,
    /// The weight's derivative by each coordinate of the point.
    pub slopes: [f64; 3],
}

impl Sampler {
    /// The coordinates of `point` are in the reverse order of the axes. Pixels outside the image are left out.
    pub fn taps(&self, point: &[f64]) -> SmallVec<[Tap; 16]> {
        let mut taps: SmallVec<[Tap; 16]> = smallvec![Tap { pixel: 0, weight: 1.0, slopes: [1.0; 3] }];
        for (&length, (number, &coordinate)) in zip(&self.size, point.iter().enumerate().rev()) {
            let mut along = self.along(coordinate, length as f64);
            along.retain(|[place, ..]| (0.0..length as f64).contains(place));
            let joined = |tap: &Tap, &[place, weight, slope]: &[f64; 3]| Tap {
                pixel: tap.pixel * length + place as usize,
                weight: tap.weight * weight,
                slopes: std::array::from_fn(|by| tap.slopes[by] * if by == number { slope } else { weight }),
            };
            taps = taps.iter().flat_map(|tap| along.iter().map(move |next| joined(tap, next))).collect();
        }
        taps
    }

    /// Places on one axis, each with its weight and that weight's derivative by the coordinate.
    fn along(&self, coordinate: f64, length: f64) -> SmallVec<[[f64; 3]; 4]> {
        let rounded = |value: f64| as_position(value, self.dtype);
        let (span, shift) = if self.aligns_corners { (length - 1.0, 0.0) } else { (length, 0.5) };
        let (position, slope) = (rounded(rounded(rounded(coordinate + 1.0) * span) / 2.0 - shift), span / 2.0);
        let (inside, sign) = self.padded(position, length);
        match self.interpolation {
            LINEAR => {
                let (below, slope) = (inside.floor(), slope * sign);
                smallvec![[below, below + 1.0 - inside, -slope], [below + 1.0, inside - below, slope]]
            }
            NEAREST => smallvec![[inside.round_ties_even(), 1.0, 0.0]],
            _ => SmallVec::from_buf([-1.0, 0.0, 1.0, 2.0].map(|step| {
                let (place, distance) = (position.floor() + step, position - position.floor() - step);
                [self.padded(place, length).0, cubic(distance, SHARP), cubic_derivative(distance, SHARP) * slope]
            })),
        }
    }

    /// Where the padding takes a position, and the derivative of that.
    fn padded(&self, position: f64, length: f64) -> (f64, f64) {
        let (start, span) = if self.aligns_corners { (0.0, length - 1.0) } else { (-0.5, length) };
        let (position, sign) = match self.padding {
            ZEROS => return (position, 1.0),
            BORDER => (position, 1.0),
            _ if span == 0.0 => (0.0, 0.0),
            _ => match (position - start).rem_euclid(2.0 * span) {
                ahead if ahead < span => (start + ahead, 1.0),
                behind => (start + 2.0 * span - behind, -1.0),
            },
        };
        (position.clamp(0.0, length - 1.0), if position > 0.0 && position < length - 1.0 { sign } else { 0.0 })
    }
}
