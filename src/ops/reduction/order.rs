//! Extremes and ranks of a row. Of equal values the first wins.

use std::cmp::Ordering;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum First {
    Smallest,
    Largest,
}

impl First {
    pub fn largest_if(condition: bool) -> First {
        if condition { First::Largest } else { First::Smallest }
    }

    /// The position of the first NaN, or else of the extreme.
    pub fn position<T: PartialOrd + Copy>(self, row: &[T]) -> usize {
        let mut best = (0, row[0]);
        for (at, &value) in row.iter().enumerate() {
            match (value.partial_cmp(&best.1), self) {
                (None, _) => return at,
                (Some(Ordering::Less), First::Smallest) | (Some(Ordering::Greater), First::Largest) => {
                    best = (at, value)
                }
                _ => {}
            }
        }
        best.0
    }

    /// Fills `positions` with those of `row`, the first `count` of them in order. NaN is larger than every number.
    pub fn rank<T: PartialOrd>(self, row: &[T], count: usize, positions: &mut [i64]) {
        let compare = |a: &i64, b: &i64| {
            let (x, y) = (&row[*a as usize], &row[*b as usize]);
            let rising = x.partial_cmp(y).unwrap_or_else(|| is_nan(x).cmp(&is_nan(y)));
            if self == First::Largest { rising.reverse() } else { rising }.then(a.cmp(b))
        };
        positions.iter_mut().zip(0..).for_each(|(place, position)| *place = position);
        if count < positions.len() {
            positions.select_nth_unstable_by(count, compare);
        }
        positions[..count].sort_unstable_by(compare);
    }
}

pub fn is_nan<T: PartialOrd>(value: &T) -> bool {
    value.partial_cmp(value).is_none()
}
