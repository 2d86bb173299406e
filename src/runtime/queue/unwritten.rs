//! Which bytes a launch finds unwritten, and which it writes.
//!
//! This is worked out when the task gets its place. But where indices decide, only the run shows it, and until that
//! task has run, all that are ordered later are tracked at their own runs too.

use std::ops::Range;

use super::compute::Compute;
use super::handed_on::{Block, first_gap_in};
use super::{Action, Activity, Task};
use crate::base::{Access, Finding, Footprint, Kind, Launch, Result, Role, StreamId, Use};
use crate::runtime::State;
use crate::runtime::memory::Region;

/// An indexed write of more pieces than this counts as filling its operand.
const MOST_PIECES: usize = 1 << 18;

/// What the operands' unwritten bytes ask for.
#[derive(Default)]
struct Outlook {
    depends_on_indices: bool,
    may_read_unwritten: bool,
}

impl State {
    /// For the task at that position of the stream's queue, which has just got its place.
    pub(super) fn track_writes(&mut self, id: StreamId, position: usize) {
        let stream = self.streams.get_mut(&id).expect("the task is in its queue");
        let runs_next = position == 0 && stream.activity == Activity::Idle;
        let Task { id: task, accesses, action, tracked_late } = &mut *stream.queue[position];
        if let Action::Compute(Compute { work, regions, .. }) = action
            && self.scheduler.tracked_late == 0
            && regions.iter().take(work.operands.all().len()).all(Region::is_in_written_allocation)
        {
            return;
        }
        let outlook =
            if let Action::Compute(compute) = action { compute.outlook(accesses) } else { Outlook::default() };
        let mut site = task.site;
        if self.scheduler.tracked_late > 0 || outlook.depends_on_indices {
            if outlook.may_read_unwritten {
                self.scheduler.wanted.push((id, task.ticket));
                site = if runs_next { site } else { self.observer.trace_back(site) };
            }
            *tracked_late = Some(site);
            self.scheduler.tracked_late += 1;
            return;
        }
        let finding = match action {
            Action::Compute(compute) if outlook.may_read_unwritten => compute.find_unwritten(accesses, None),
            Action::Exchange(step) => step.find_unwritten(),
            _ => None,
        };
        stream.queue[position].mark_written();
        finding.inspect(|finding| self.report(site, finding));
    }

    /// For a block that an allocator hands out: what was in it counts as unwritten again.
    pub fn mark_block(&mut self, address: usize, size: usize, is_bounded: bool) -> Result<()> {
        let region = self.mark(address, size, is_bounded)?;
        // A task whose reads are still to be judged may have been queued for the earlier contents.
        if self.config.checks && self.scheduler.tracked_late == 0 && self.streams.values().all(|it| it.unordered == 0) {
            region.forget_contents();
        }
        Ok(())
    }

    /// It might have run, so it counts as if it had.
    pub(super) fn track_dropped(&mut self, task: &Task) {
        if task.tracked_late.is_some() {
            self.scheduler.tracked_late -= 1;
            task.mark_written();
        }
    }
}

impl Task {
    fn mark_written(&self) {
        match &self.action {
            Action::Compute(compute) => compute.mark_written(&self.accesses, None),
            Action::Transfer(transfer) => transfer.track_writes(),
            Action::Builtin(builtin) => builtin.mark_written(),
            Action::Exchange(step) => step.mark_written(),
            _ => {}
        }
    }
}

impl Compute {
    fn operands<'a>(&'a self, accesses: &'a [Access]) -> impl Iterator<Item = (&'a Use, &'a Access, &'a Region)> {
        let bound = self.work.operands.in_memory().zip(accesses.iter().zip(&self.regions));
        bound.map(|((.., usage), (access, region))| (usage, access, region))
    }

    fn outlook(&self, accesses: &[Access]) -> Outlook {
        let mut outlook = Outlook::default();
        for (usage, access, region) in self.operands(accesses) {
            if (usage.reads() || usage.is_partial()) && region.first_unwritten(&access.bytes).is_some() {
                outlook.depends_on_indices |= usage.is_partial();
                outlook.may_read_unwritten |= usage.reads();
            }
        }
        outlook
    }

    /// Without the launch, an operand that is read in part is taken to be fine.
    pub(super) fn find_unwritten(&self, accesses: &[Access], launch: Option<&Launch>) -> Option<Finding> {
        if self.hands_on() {
            return None;
        }
        self.operands(accesses).filter(|(usage, ..)| usage.reads()).find_map(|(usage, access, region)| {
            let mut gap = region.first_unwritten(&access.bytes)?;
            if usage.is_partial() {
                gap = self.touched_gap(launch?, access, region)?;
            }
            let (name, first, end) = (access.name, region.offset_of(gap.start), region.offset_of(gap.end));
            let message = format!("{name} is read where nothing has written: bytes {first}..{end} of its allocation");
            Some(Finding::new(Kind::UninitializedRead, message).with(Role::Allocation, access.allocation))
        })
    }

    fn touched_gap(&self, launch: &Launch, access: &Access, region: &Region) -> Option<Range<usize>> {
        // A list is quicker to search than the region's own account, but holds only the first gaps.
        let (gaps, mut hit) = (region.unwritten(), None);
        let unlisted = gaps.last()?.end..access.bytes.extent().end;
        let has_more = region.first_unwritten(&Footprint::contiguous(unlisted.start, unlisted.len())).is_some();
        self.visit_touched(launch, access, &mut |piece| {
            let is_beyond = has_more && piece.extent().end > unlisted.start;
            hit = hit
                .take()
                .or_else(|| if is_beyond { region.first_unwritten(&piece) } else { first_gap_in(&piece, &gaps) });
        });
        hit
    }

    /// Without the launch, an operand that is written in part counts as filled.
    pub(super) fn mark_written(&self, accesses: &[Access], launch: Option<&Launch>) {
        let handed_on = self.handed_on(accesses);
        for (usage, access, region) in self.operands(accesses).filter(|(usage, ..)| usage.writes()) {
            let mut budget = MOST_PIECES;
            match launch.filter(|_| usage.is_partial() && region.first_unwritten(&access.bytes).is_some()) {
                Some(launch) => self.visit_touched(launch, access, &mut |piece| {
                    budget = budget.saturating_sub(1);
                    if budget > 0 {
                        region.mark_written(&piece);
                    }
                }),
                None => budget = 0,
            }
            if budget == 0 {
                region.mark_written(&access.bytes);
            }
        }
        handed_on.into_iter().for_each(|gap| self.regions[1].mark_unwritten(gap));
    }

    fn hands_on(&self) -> bool {
        self.work.hands_on_unwritten && !self.is_staged
    }

    /// The bytes that a copy leaves unwritten in its target.
    fn handed_on(&self, accesses: &[Access]) -> Vec<Range<usize>> {
        match (self.work.operands.all(), accesses) {
            ([(source, _), (target, _)], [from, to, ..]) if self.hands_on() => {
                let starts = [from, to].map(|access| access.bytes.extent().start);
                Block::new([source, target], starts).targets_of(&self.regions[0].unwritten())
            }
            _ => Vec::new(),
        }
    }
}
