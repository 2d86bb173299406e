//! The exact set of bytes that a strided view touches.

use std::ops::Range;

use smallvec::SmallVec;

/// Steps after which the search for a shared byte gives up and answers no, so that nothing is reported on a guess.
const SEARCH_BUDGET: u32 = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Repeat {
    stride: usize,
    count: usize,
}

/// A run of adjacent bytes, repeated along any number of axes.
#[derive(Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Footprint {
    start: usize,
    run: usize,
    /// By rising stride; none has stride 0 or fewer than two steps.
    repeats: SmallVec<[Repeat; 1]>,
}

/// The derived one clones the repeats one by one, which shows in the time of a small launch.
impl Clone for Footprint {
    #[inline]
    fn clone(&self) -> Footprint {
        self.shifted(0)
    }
}

impl Footprint {
    pub fn contiguous(start: usize, length: usize) -> Footprint {
        Footprint { start, run: length, repeats: SmallVec::new() }
    }

    /// `run` bytes at each point of a grid of `(count, stride in bytes)` axes, whose end must fit a `usize`.
    pub fn strided(start: usize, run: usize, axes: impl IntoIterator<Item = (usize, usize)>) -> Footprint {
        let mut axes: SmallVec<[Repeat; 8]> =
            axes.into_iter().map(|(count, stride)| Repeat { stride, count }).collect();
        if run == 0 || axes.iter().any(|axis| axis.count == 0) {
            return Footprint::contiguous(start, 0);
        }
        axes.retain(|axis| axis.count > 1 && axis.stride > 0);
        axes.sort_unstable();
        let mut footprint = Footprint::contiguous(start, run);
        for axis in axes {
            match footprint.repeats.last_mut() {
                None if axis.stride == footprint.run => footprint.run *= axis.count,
                Some(last) if Some(axis.stride) == last.stride.checked_mul(last.count) => last.count *= axis.count,
                _ => footprint.repeats.push(axis),
            }
        }
        footprint
    }

    #[inline]
    pub fn shifted(&self, bytes: usize) -> Footprint {
        let repeats = if self.repeats.is_empty() { SmallVec::new() } else { SmallVec::from_slice(&self.repeats) };
        Footprint { start: self.start + bytes, run: self.run, repeats }
    }

    /// The same pattern where the address `from` is called `to`.
    pub fn translated(&self, from: usize, to: usize) -> Footprint {
        Footprint { start: self.start - from + to, ..self.clone() }
    }

    /// The bytes that lie in `window`, as a few footprints.
    pub fn clipped(&self, window: &Range<usize>) -> SmallVec<[Footprint; 1]> {
        let extent = self.extent();
        let common = extent.start.max(window.start)..extent.end.min(window.end);
        let (outer, inner) = match self.repeats.split_last() {
            _ if common.is_empty() => return SmallVec::new(),
            _ if common == extent => return [self.clone()].into(),
            None => return [Footprint::contiguous(common.start, common.len())].into(),
            Some(axes) => axes,
        };
        let steps = |steps: Range<usize>| {
            let axes = inner.iter().map(|axis| (axis.count, axis.stride)).chain([(steps.len(), outer.stride)]);
            Footprint::strided(self.start + steps.start * outer.stride, self.run, axes)
        };
        // How many steps of the outer axis have their byte `offset` before `address`.
        let before = |offset, address: usize| {
            address.saturating_sub(self.start + offset).div_ceil(outer.stride).min(outer.count)
        };
        let last = self.run + reach(inner) - 1;
        let (touching, first_whole) = (before(last, window.start)..before(0, window.end), before(0, window.start));
        let whole = first_whole..before(last, window.end).max(first_whole);
        let cut = (touching.start..whole.start).chain(whole.end..touching.end);
        let whole = (!whole.is_empty()).then(|| steps(whole));
        cut.flat_map(|step| steps(step..step + 1).clipped(window)).chain(whole).collect()
    }

    /// From the first byte to just past the last.
    #[inline(always)]
    pub fn extent(&self) -> Range<usize> {
        self.start..self.start + self.run + if self.repeats.is_empty() { 0 } else { reach(&self.repeats) }
    }

    pub fn is_empty(&self) -> bool {
        self.run == 0
    }

    pub fn run_length(&self) -> usize {
        self.run
    }

    pub fn run_count(&self) -> usize {
        self.repeats.iter().fold(1, |count, repeat| repeat.count.saturating_mul(count))
    }

    /// Bytes that several runs share count several times.
    pub fn byte_count(&self) -> usize {
        self.run.saturating_mul(self.run_count())
    }

    pub fn runs(&self) -> impl Iterator<Item = Range<usize>> + '_ {
        (0..self.run_count()).map(|mut number| {
            let start = self.repeats.iter().fold(self.start, |start, repeat| {
                let step = number % repeat.count;
                number /= repeat.count;
                start + step * repeat.stride
            });
            start..start + self.run
        })
    }

    /// Whether the two share a byte. Interleaved views, such as the halves of each row of a matrix, do not.
    pub fn overlaps(&self, other: &Footprint) -> bool {
        let (ours, theirs) = (self.extent(), other.extent());
        if self.is_empty() || other.is_empty() || ours.start >= theirs.end || theirs.start >= ours.end {
            return false;
        }
        // Walking up from our first byte and down from their last, the walks meet where their steps add up to the gap.
        let mut steps: SmallVec<[Repeat; 8]> = self.repeats.iter().chain(&other.repeats).copied().collect();
        steps.sort_unstable();
        steps.dedup_by(|next, kept| {
            let same = next.stride == kept.stride;
            kept.count += if same { next.count - 1 } else { 0 };
            same
        });
        let slack = self.run + other.run - 2;
        can_reach(&steps, slack, theirs.end - 1 - ours.start, &mut { SEARCH_BUDGET })
    }

    /// Whether it is one run that holds all of the other.
    pub fn spans(&self, other: &Footprint) -> bool {
        self.repeats.is_empty() && self.start <= other.start && other.extent().end <= self.extent().end
    }

    /// Takes in a run that starts within or right behind this one, if both are single runs. Says whether it did.
    pub fn absorb(&mut self, next: &Footprint) -> bool {
        let joins = self.repeats.is_empty()
            && next.repeats.is_empty()
            && (self.start..=self.start + self.run).contains(&next.start);
        if joins {
            self.run = self.run.max(next.start + next.run - self.start);
        }
        joins
    }

    /// The distance at which the bytes recur that leaves the largest share of it free, if any leaves some.
    pub fn period(&self) -> Option<usize> {
        let periods = self.repeats.iter().rev().scan(0, |period, repeat| {
            *period = gcd(*period, repeat.stride);
            Some(*period)
        });
        let share = |period: usize| self.phases(period).len() as f64 / period as f64;
        periods.filter(|&period| share(period) < 1.0).min_by(|&a, &b| share(a).total_cmp(&share(b)))
    }

    /// A range that starts within the first period, and that holds each byte once whole periods are taken off.
    pub fn phases(&self, period: usize) -> Range<usize> {
        let drift = self.repeats.iter().map(|repeat| (repeat.count - 1) * (repeat.stride % period));
        let start = self.start % period;
        start..start + self.run + drift.sum::<usize>()
    }

    /// Whether two runs share a byte.
    pub fn overlaps_itself(&self) -> bool {
        self.repeats.iter().enumerate().any(|(axis, repeat)| {
            let first = Footprint { start: 0, run: self.run, repeats: SmallVec::from_slice(&self.repeats[..axis]) };
            let mut rest = first.shifted(repeat.stride);
            rest.repeats.push(Repeat { count: repeat.count - 1, ..*repeat });
            first.overlaps(&rest)
        })
    }
}

#[inline(never)]
fn reach(repeats: &[Repeat]) -> usize {
    repeats.iter().map(|repeat| (repeat.count - 1) * repeat.stride).sum()
}

/// Whether some steps along each axis, and up to `slack` single bytes, add up to `distance`.
fn can_reach(steps: &[Repeat], slack: usize, distance: usize, budget: &mut u32) -> bool {
    let Some((widest, rest)) = steps.split_last() else {
        return distance <= slack;
    };
    if distance % steps.iter().fold(0, |divisor, step| gcd(divisor, step.stride)) > slack {
        return false;
    }
    let fewest = distance.saturating_sub(reach(rest) + slack).div_ceil(widest.stride);
    let most = (distance / widest.stride).min(widest.count - 1);
    for taken in fewest..=most {
        if *budget == 0 {
            return false;
        }
        *budget -= 1;
        if can_reach(rest, slack, distance - taken * widest.stride, budget) {
            return true;
        }
    }
    false
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// A random footprint, with every byte that its grid names, repeats included.
    fn random(rng: &mut fastrand::Rng) -> (Footprint, Vec<usize>) {
        let (start, run) = (rng.usize(..40), rng.usize(1..5));
        let axes: Vec<_> = (0..rng.usize(..4)).map(|_| (rng.usize(1..5), rng.usize(1..25))).collect();
        let mut bytes: Vec<_> = (start..start + run).collect();
        for &(count, stride) in &axes {
            bytes = (0..count).flat_map(|step| bytes.iter().map(move |byte| byte + step * stride)).collect();
        }
        (Footprint::strided(start, run, axes), bytes)
    }

    #[test]
    fn agrees_with_listing_every_byte() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let ((a, a_bytes), (b, b_bytes)) = (random(&mut rng), random(&mut rng));
            let set: BTreeSet<_> = a_bytes.iter().copied().collect();
            assert_eq!(a.overlaps(&b), b_bytes.iter().any(|byte| set.contains(byte)), "{a:?} {b:?}");
            assert_eq!(a.overlaps_itself(), set.len() < a_bytes.len(), "{a:?}");
            assert_eq!(a.runs().flatten().collect::<BTreeSet<_>>(), set, "{a:?}");
            let clipped = a.clipped(&b.extent());
            let inside: BTreeSet<_> = clipped.iter().flat_map(Footprint::runs).flatten().collect();
            assert!(inside.iter().eq(set.range(b.extent())), "{a:?} {b:?}");
            assert_eq!(a.extent().end, set.last().unwrap() + 1);
        }
    }

    #[test]
    fn halves_of_a_huge_matrix_are_told_apart() {
        let half = |start| Footprint::strided(start, 4, [(1 << 30, 4096), (512, 4)]);
        assert!(!half(0).overlaps(&half(2048)));
        assert!(half(0).overlaps(&half(2044)));
    }
}
