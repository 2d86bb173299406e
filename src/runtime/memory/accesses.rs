//! What follows from the memory that a call is about to use, once each of its arguments has been found.
//!
//! Physical memory can be mapped at several addresses. So each access to it gets a twin in physical addresses, and
//! whatever compares accesses, from the scheduler to the search for races, sees through the mappings.

use super::region::Region;
use crate::base::{Access, Accesses, Finding, Kind, Part, Role};
use crate::runtime::State;

/// A twin of memory that has been mapped more than once.
struct Alias {
    twin: usize,
    original: usize,
    /// From the program's address to the physical one.
    distance: usize,
}

impl State {
    /// `regions` are those of `accesses`. Reports any use of padding or misuse of a block, and appends the twins.
    ///
    /// Returns the mistake if a write shares bytes with an access through another mapping, unless the two are the
    /// same bytes and `may_coincide` allows that for their positions, the earlier first.
    pub(in crate::runtime) fn complete_accesses<'a>(
        &mut self,
        accesses: &mut Accesses,
        regions: impl IntoIterator<Item = &'a Region>,
        may_coincide: impl Fn(usize, usize) -> bool,
    ) -> Option<Finding> {
        self.add_twins(accesses, regions, may_coincide, true)
    }

    /// Without `is_new`, the regions are those of an earlier call, at which their padding and blocks were judged.
    #[inline(always)]
    pub(in crate::runtime) fn add_twins<'a>(
        &mut self,
        accesses: &mut Accesses,
        regions: impl IntoIterator<Item = &'a Region>,
        may_coincide: impl Fn(usize, usize) -> bool,
        is_new: bool,
    ) -> Option<Finding> {
        let mut aliases = Vec::new();
        for (original, region) in regions.into_iter().enumerate().filter(|(_, region)| !region.is_plain()) {
            let name = accesses[original].name;
            if is_new && let Some(finding) = region.misuse_of_block(name).or_else(|| region.use_of_padding(name)) {
                self.report(self.site, &finding);
            }
            region.storage.add_host_twin(accesses, original);
            // Memory that was allocated in order and is mapped in order needs only one twin.
            let placements = region.placements.chunk_by(|a, b| a.pages.offsets.end == b.pages.offsets.start);
            let is_shared = region.may_have_aliases();
            for run in placements {
                let (start, physical) = (run[0].addresses.start, run[0].physical());
                for piece in accesses[original].bytes.clipped(&(start..run[run.len() - 1].addresses.end)) {
                    aliases.extend(is_shared.then(|| Alias {
                        twin: accesses.len(),
                        original,
                        distance: physical - start,
                    }));
                    let part =
                        accesses[original].part.map(|part| Part { origin: part.origin + physical - start, ..part });
                    accesses.push(Access {
                        bytes: piece.translated(start, physical),
                        part,
                        ..accesses[original].clone()
                    });
                }
            }
        }
        if aliases.is_empty() { None } else { find_overlap(accesses, &aliases, may_coincide) }
    }
}

fn find_overlap(
    accesses: &[Access],
    aliases: &[Alias],
    may_coincide: impl Fn(usize, usize) -> bool,
) -> Option<Finding> {
    let mut pairs = aliases.iter().enumerate().flat_map(|(count, b)| aliases[..count].iter().map(move |a| (a, b)));
    let (a, b) = pairs.find(|(a, b)| {
        let (first, second) = (&accesses[a.twin], &accesses[b.twin]);
        a.distance != b.distance
            && (first.writes || second.writes)
            && first.bytes.overlaps(&second.bytes)
            && !(a.original != b.original && coincide(accesses, a, b) && may_coincide(a.original, b.original))
    })?;
    let (first, second) = (&accesses[a.original], &accesses[b.original]);
    let message = format!(
        "{} (at {:#x?}) shares bytes with {} (at {:#x?}) through two mappings of one physical allocation; they must \
         be apart",
        second.name,
        second.bytes.extent(),
        first.name,
        first.bytes.extent()
    );
    Some(Finding::new(Kind::Overlap, message).with(Role::Allocation, second.allocation))
}

/// Whether the two mappings put each byte of one original on the same byte of the other.
fn coincide(accesses: &[Access], a: &Alias, b: &Alias) -> bool {
    accesses[a.original].bytes.shifted(a.distance) == accesses[b.original].bytes.shifted(b.distance)
}
