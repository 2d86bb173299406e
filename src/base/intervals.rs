//! A map of address ranges that may overlap, searched by overlap.

use std::collections::BTreeMap;
use std::ops::Range;

use smallvec::SmallVec;

/// A range that is not empty. Keys sort by size class first: within a class, a search knows how far back an
/// overlapping range can start, so one huge range does not slow the search among small ones.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct IntervalKey {
    class: u32,
    start: usize,
    end: usize,
}

impl From<Range<usize>> for IntervalKey {
    fn from(range: Range<usize>) -> IntervalKey {
        IntervalKey { class: range.len().max(1).ilog2(), start: range.start, end: range.end }
    }
}

/// Each range holds any number of values.
pub struct IntervalMap<V> {
    entries: BTreeMap<IntervalKey, SmallVec<[V; 1]>>,
    /// One bit for each class that may have entries.
    classes: u64,
}

impl<V> Default for IntervalMap<V> {
    fn default() -> Self {
        IntervalMap { entries: BTreeMap::new(), classes: 0 }
    }
}

impl<V> IntervalMap<V> {
    pub fn range_count(&self) -> usize {
        self.entries.len()
    }

    pub fn values(&self) -> impl Iterator<Item = &V> {
        self.entries.values().flatten()
    }

    pub fn values_mut(&mut self, key: IntervalKey) -> &mut SmallVec<[V; 1]> {
        self.classes |= 1 << key.class;
        self.entries.entry(key).or_default()
    }

    /// Removes the values of one range that `keep` rejects.
    pub fn retain_at(&mut self, key: IntervalKey, keep: impl FnMut(&mut V) -> bool) {
        if let Some(values) = self.entries.get_mut(&key) {
            values.retain(keep);
            if values.is_empty() {
                self.entries.remove(&key);
            }
        }
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&mut V) -> bool) {
        self.entries.retain(|_, values| {
            values.retain(&mut keep);
            !values.is_empty()
        });
    }

    pub fn overlapping(&self, range: Range<usize>) -> impl Iterator<Item = &V> {
        let mut classes = if self.entries.is_empty() { 0 } else { self.classes };
        let next_class = move || {
            let class = (classes != 0).then(|| classes.trailing_zeros());
            classes &= classes.wrapping_sub(1);
            class
        };
        std::iter::from_fn(next_class)
            .flat_map(move |class| {
                let earliest = range.start.saturating_sub((1usize << class).saturating_mul(2));
                let key = |start| IntervalKey { class, start, end: 0 };
                self.entries.range(key(earliest)..key(range.end))
            })
            .filter(move |(key, _)| key.end > range.start)
            .flat_map(|(_, values)| values)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_what_a_scan_finds() {
        let mut rng = fastrand::Rng::with_seed(2);
        let mut random = || {
            let (start, longest) = (rng.usize(..5000), 2 << rng.usize(..11));
            start..start + rng.usize(1..longest)
        };
        let ranges: Vec<_> = (0..500).map(|_| random()).collect();
        let mut map = IntervalMap::default();
        ranges.iter().enumerate().for_each(|(number, range)| map.values_mut(range.clone().into()).push(number));
        for query in (0..500).map(|_| random()) {
            let mut found: Vec<_> = map.overlapping(query.clone()).copied().collect();
            found.sort_unstable();
            let meets = |&number: &usize| ranges[number].start < query.end && query.start < ranges[number].end;
            assert_eq!(found, (0..500).filter(meets).collect::<Vec<_>>());
        }
    }
}
