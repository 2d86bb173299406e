//! Which bytes of an allocation have been written. Kept as ranges, so that fresh memory need not be touched.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rangemap::RangeSet;

use crate::base::{Footprint, lock};

/// A write of more runs than this, each shorter than this, takes much longer to note than to do.
const FINE_GRAIN: usize = 256;
/// The runs of such writes that one allocation notes. Past them, such a write counts as filling its holes too.
const MOST_FINE_RUNS: usize = 1 << 18;

pub(super) struct Written {
    account: Mutex<Account>,
    /// Spares the usual launch the lock.
    is_complete: AtomicBool,
}

#[derive(Default)]
struct Account {
    gaps: RangeSet<usize>,
    /// Fine-grained writes that have been noted, so that a loop pays for each only once.
    fine_writes: BTreeSet<Footprint>,
    fine_runs: usize,
}

impl Written {
    pub fn new(addresses: Range<usize>) -> Written {
        let written = Written { account: Mutex::default(), is_complete: AtomicBool::new(true) };
        written.forget(addresses);
        written
    }

    pub fn is_complete(&self) -> bool {
        self.is_complete.load(Relaxed)
    }

    pub fn mark(&self, bytes: &Footprint) {
        if self.is_complete() || bytes.is_empty() {
            return;
        }
        let (account, runs) = (&mut *lock(&self.account), bytes.run_count());
        if !account.gaps.overlaps(&bytes.extent()) || account.fine_writes.contains(bytes) {
            return;
        }
        let is_fine = runs > FINE_GRAIN && bytes.run_length() < FINE_GRAIN;
        if is_fine && runs > MOST_FINE_RUNS - account.fine_runs {
            account.gaps.remove(bytes.extent());
        } else {
            bytes.runs().for_each(|run| account.gaps.remove(run));
            account.fine_runs += if is_fine { runs } else { 0 };
            account.fine_writes.extend(is_fine.then(|| bytes.clone()));
        }
        self.is_complete.store(account.gaps.is_empty(), Relaxed);
    }

    /// Counts the addresses as unwritten again.
    pub fn forget(&self, addresses: Range<usize>) {
        if !addresses.is_empty() {
            let mut account = lock(&self.account);
            account.gaps.insert(addresses);
            account.fine_writes.clear();
            self.is_complete.store(false, Relaxed);
        }
    }

    /// The first `most` unwritten ranges.
    pub fn gaps(&self, within: Range<usize>, most: usize) -> Vec<Range<usize>> {
        if self.is_complete() || within.is_empty() {
            return Vec::new();
        }
        lock(&self.account).gaps.overlapping(&within).take(most).map(|gap| common(gap, &within)).collect()
    }

    /// An unwritten range that holds one of the bytes, cut to their extent.
    pub fn first_gap(&self, bytes: &Footprint) -> Option<Range<usize>> {
        if self.is_complete() || bytes.is_empty() {
            return None;
        }
        let (account, extent) = (lock(&self.account), bytes.extent());
        if account.fine_writes.contains(bytes) {
            return None;
        }
        // Goes through the gaps or through the runs, whichever are fewer.
        let mut gaps = account.gaps.overlapping(&extent);
        let is_read = |gap: &&Range<usize>| bytes.overlaps(&Footprint::contiguous(gap.start, gap.len()));
        let found = gaps.by_ref().take(bytes.run_count()).find(is_read).or_else(|| {
            gaps.next()?;
            bytes.runs().find_map(|run| account.gaps.overlapping(run).next())
        });
        found.map(|gap| common(gap, &extent))
    }
}

fn common(a: &Range<usize>, b: &Range<usize>) -> Range<usize> {
    a.start.max(b.start)..a.end.min(b.end)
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
                let forgotten = rng.usize(..190);
                written.forget(forgotten..forgotten + 3);
                flags[forgotten..][..3].fill(false);
                let read = Footprint::strided(rng.usize(..100), rng.usize(1..6), [(rng.usize(1..9), rng.usize(6..12))]);
                let first = read.runs().flatten().find(|&byte| !flags[byte]);
                let gap = written.first_gap(&read);
                assert!(gap.is_some() == first.is_some() && gap.zip(first).is_none_or(|(gap, at)| gap.contains(&at)));
                let within = rng.usize(..100)..rng.usize(100..=200);
                let expected: Vec<_> = within.clone().filter(|&byte| !flags[byte]).collect();
                assert_eq!(written.gaps(within, usize::MAX).into_iter().flatten().collect::<Vec<_>>(), expected);
            }
        }
    }

    #[test]
    fn a_column_leaves_the_other_columns_unwritten_however_often_it_is_written() {
        let (written, column) = (Written::new(0..80_000), |start| Footprint::strided(start, 4, [(10_000, 8)]));
        (0..200).for_each(|_| written.mark(&column(0)));
        assert_eq!(written.first_gap(&column(0)), None);
        assert_eq!(written.first_gap(&Footprint::strided(0, 4, [(2, 79_996)])), Some(79_996..80_000));
    }
}
