//! A map of footprints, searched for those that share a byte with another.
//!
//! The columns of a matrix all have much the same extent. So strided footprints of like extent and one period are kept
//! together, and told apart by where they lie within the period.

use std::ops::Range;

use crate::base::{Footprint, IntervalMap};

pub struct FootprintMap<V> {
    by_extent: IntervalMap<(Footprint, V)>,
    groups: IntervalMap<Group<V>>,
    length: usize,
}

struct Group<V> {
    period: usize,
    /// Around the extents of all its members.
    hull: Range<usize>,
    by_phase: IntervalMap<(Footprint, V)>,
}

impl<V> Default for FootprintMap<V> {
    fn default() -> Self {
        FootprintMap { by_extent: IntervalMap::default(), groups: IntervalMap::default(), length: 0 }
    }
}

impl<V: Default> FootprintMap<V> {
    pub fn len(&self) -> usize {
        self.length
    }

    pub fn entry(&mut self, bytes: &Footprint) -> &mut V {
        let extent = bytes.extent();
        let entries = match bytes.period() {
            None => self.by_extent.values_mut(extent.into()),
            Some(period) => {
                let size = extent.len().next_power_of_two();
                let start = extent.start - extent.start % size;
                let groups = self.groups.values_mut((start..start + 2 * size).into());
                let position = groups.iter().position(|group| group.period == period).unwrap_or_else(|| {
                    groups.push(Group { period, hull: extent.clone(), by_phase: IntervalMap::default() });
                    groups.len() - 1
                });
                let Group { hull, by_phase, .. } = &mut groups[position];
                *hull = hull.start.min(extent.start)..hull.end.max(extent.end);
                by_phase.values_mut(bytes.phases(period).into())
            }
        };
        let position = entries.iter().position(|(other, _)| other == bytes).unwrap_or_else(|| {
            self.length += 1;
            entries.push((bytes.clone(), V::default()));
            entries.len() - 1
        });
        &mut entries[position].1
    }

    /// All that share a byte with `bytes`, and some that only come close. One may come twice.
    pub fn near<'a>(&'a self, bytes: &Footprint) -> impl Iterator<Item = &'a (Footprint, V)> {
        let extent = bytes.extent();
        let plain = self.by_extent.overlapping(extent.clone());
        let groups = self.groups.overlapping(extent.clone());
        let groups = groups.filter(move |group| group.hull.start < extent.end && extent.start < group.hull.end);
        plain.chain(groups.flat_map(|Group { period, by_phase, .. }| {
            // Phases run on into a second period rather than wrap.
            let Range { start, end } = bytes.phases(*period);
            let ranges = match end - start >= *period {
                true => [0..2 * period, 0..0, 0..0],
                false => [start..end, start + period..end + period, 0..end.saturating_sub(*period)],
            };
            ranges.into_iter().filter(|range| !range.is_empty()).flat_map(|range| by_phase.overlapping(range))
        }))
    }

    pub fn keys(&self) -> impl Iterator<Item = &Footprint> {
        let grouped = self.groups.values().flat_map(|group| group.by_phase.values());
        self.by_extent.values().chain(grouped).map(|(bytes, _)| bytes)
    }

    pub fn retain(&mut self, mut keep: impl FnMut(&mut V) -> bool) {
        let mut keep = |(_, value): &mut (Footprint, V)| keep(value);
        self.by_extent.retain(&mut keep);
        self.groups.retain(|group| {
            group.by_phase.retain(&mut keep);
            group.by_phase.range_count() > 0
        });
        self.length = self.keys().count();
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    #[test]
    fn finds_every_footprint_that_shares_a_byte() {
        let mut rng = fastrand::Rng::with_seed(4);
        let mut random = || {
            let axes: Vec<_> = (0..rng.usize(..3)).map(|_| (rng.usize(1..6), 6 * rng.usize(1..12))).collect();
            Footprint::strided(rng.usize(..600), rng.usize(1..14), axes)
        };
        let (stored, mut map) = ((0..400).map(|_| random()).collect::<BTreeSet<_>>(), FootprintMap::<()>::default());
        stored.iter().chain(&stored).for_each(|bytes| *map.entry(bytes) = ());
        assert_eq!(map.len(), stored.len());
        let listed = |bytes: &Footprint| bytes.runs().flatten().collect::<BTreeSet<_>>();
        let stored: Vec<_> = stored.iter().map(|bytes| (bytes, listed(bytes))).collect();
        for query in (0..300).map(|_| random()) {
            let (found, ours) = (map.near(&query).map(|(bytes, ())| bytes).collect::<BTreeSet<_>>(), listed(&query));
            let missed = stored.iter().find(|(bytes, theirs)| !found.contains(bytes) && !ours.is_disjoint(theirs));
            assert_eq!(missed, None, "{query:?}");
        }
    }

    #[test]
    fn a_column_is_not_compared_with_the_other_columns() {
        let (column, mut map) =
            (|at: usize| Footprint::strided(4096 + 64 * at, 64, [(8, 64_000)]), FootprintMap::default());
        (0..1000).for_each(|at| *map.entry(&column(at)) = at);
        assert!((0..1000).all(|at| map.near(&column(at)).map(|&(_, found)| found).eq([at])));
    }
}
