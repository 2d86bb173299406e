//! Which bytes of an allocation have been written. Kept as ranges, so that fresh memory need not be touched.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use crate::base::{Footprint, lock};

/// A strided write of more runs than this counts as filling its padding too, which keeps launches cheap.
const MOST_RUNS: usize = 256;
/// A look at more gaps than this would slow every launch on a fragmented table.
const MOST_GAPS: usize = 1024;

pub(super) struct Written {
    /// The end of each unwritten range, by its start.
    gaps: Mutex<BTreeMap<usize, usize>>,
    /// Spares the usual launch the lock.
    is_complete: AtomicBool,
}

impl Written {
    pub fn new(addresses: Range<usize>) -> Written {
        Written { gaps: Mutex::new([(addresses.start, addresses.end)].into()), is_complete: AtomicBool::new(false) }
    }

    pub fn mark(&self, bytes: &Footprint) {
        if self.is_complete.load(Relaxed) {
            return;
        }
        let mut gaps = lock(&self.gaps);
        let mut fill = |run: Range<usize>| {
            while let Some((&start, &end)) = gaps.range(..run.end).next_back().filter(|&(_, &end)| end > run.start) {
                gaps.remove(&start);
                gaps.extend([(start, run.start), (run.end, end)].into_iter().filter(|(start, end)| start < end));
            }
        };
        if bytes.run_count() > MOST_RUNS {
            fill(bytes.extent())
        } else {
            bytes.runs().for_each(fill)
        }
        self.is_complete.store(gaps.is_empty(), Relaxed);
    }

    pub fn gaps(&self, within: Range<usize>) -> Vec<Range<usize>> {
        if self.is_complete.load(Relaxed) {
            return Vec::new();
        }
        let gaps = lock(&self.gaps);
        let candidates = gaps.range(..within.start).next_back().into_iter().chain(gaps.range(within.clone()));
        let clipped = candidates.map(|(&start, &end)| start.max(within.start)..end.min(within.end));
        clipped.filter(|gap| !gap.is_empty()).take(MOST_GAPS).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn agrees_with_a_flag_per_byte() {
        let mut rng = fastrand::Rng::with_seed(3);
        for _ in 0..200 {
            let (written, mut flags) = (Written::new(0..200), [false; 200]);
            for _ in 0..30 {
                let (start, run, count, stride) =
                    (rng.usize(..150), rng.usize(1..21), rng.usize(1..4), rng.usize(1..16));
                written.mark(&Footprint::strided(start, run, [(count, stride)]));
                (0..count).for_each(|step| flags[start + step * stride..][..run].fill(true));
                let within = rng.usize(..100)..rng.usize(100..=200);
                let expected: Vec<_> = within.clone().filter(|&byte| !flags[byte]).collect();
                assert_eq!(written.gaps(within).into_iter().flatten().collect::<Vec<_>>(), expected);
            }
        }
    }
}
