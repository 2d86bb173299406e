//! Queueing the nodes of a replay, each as soon as the tasks before it have their place in the order.
//!
//! All of this happens under the lock, so nothing changes in between.

use super::branches::{Branch, Course};
use super::nodes::{Node, Step, Template};
use super::progress::{Frame, Replay, Run};
use super::{Origin, misuse};
use crate::base::status::*;
use crate::base::{Error, Finding, Result, Site};
use crate::runtime::State;
use crate::runtime::memory::Detached;

impl State {
    /// For when a wait has got its record, or a branch its numbers. While it runs, a nested call finds nothing to do.
    #[inline]
    pub(in crate::runtime) fn resume_replays(&mut self) {
        if !self.graphs.unfinished.is_empty() {
            self.advance_replays();
        }
    }

    fn advance_replays(&mut self) {
        let (site, mut unfinished) = (self.site, std::mem::take(&mut self.graphs.unfinished));
        // One replay's record may release another.
        let mut has_moved = true;
        while std::mem::take(&mut has_moved) {
            unfinished.retain(|_, replays| {
                while let Some(replay) = replays.front_mut() {
                    has_moved |= self.advance_replay(replay);
                    if !replay.frame.as_ref().is_some_and(Frame::is_done) {
                        break;
                    }
                    replays.pop_front();
                }
                !replays.is_empty()
            });
        }
        (self.site, self.graphs.unfinished) = (site, unfinished);
    }

    /// Says whether anything was queued, as the next two do.
    fn advance_replay(&mut self, Replay { run, graph, frame }: &mut Replay) -> bool {
        self.site = run.site;
        let frame = frame.get_or_insert_with(|| {
            let base = if run.start.is_some() { self.take_stream(run) } else { run.owner };
            let frame = self.open_frame(run, *graph, base);
            if let Some(start) = &run.start {
                let heads = frame.strands.iter().filter(|strand| strand.next.is_some());
                heads.for_each(|strand| self.submit_wait(strand.stream, start.clone()));
            }
            frame
        });
        let has_moved = self.advance_frame(run, frame);
        // A model that has an end and never gets there hangs, as on the card.
        let has_own_end =
            || self.graphs.table.find(*graph).is_some_and(|it| it.origin == Origin::Built && it.has_end());
        if !frame.is_done() || run.end.is_none() || has_own_end() {
            return has_moved;
        }
        self.site = run.site;
        let base = frame.strands[0].stream;
        frame.strands[1..].iter().for_each(|strand| self.link(strand.stream, base));
        self.end_replay(run, base);
        true
    }

    fn advance_frame(&mut self, run: &mut Run, frame: &mut Frame) -> bool {
        let mut has_moved = false;
        loop {
            let mut steps = 0;
            for lane in 0..frame.strands.len() {
                while self.advance_strand(run, frame, lane) {
                    steps += 1;
                }
            }
            if steps == 0 {
                return has_moved;
            }
            has_moved = true;
        }
    }

    fn advance_strand(&mut self, run: &mut Run, frame: &mut Frame, lane: usize) -> bool {
        let strand = &mut frame.strands[lane];
        if let Some(inner) = &mut strand.inner {
            let has_moved = self.advance_frame(run, inner);
            let done = strand.inner.take_if(|inner| inner.is_done());
            run.spare.extend(done.iter().flat_map(|done| &done.strands[1..]).map(|strand| strand.stream));
            return has_moved || done.is_some();
        }
        let is_reading = strand.reading.as_ref().is_some_and(|(_, reading)| reading.get().is_none());
        let Some(position) = strand.next.filter(|_| !is_reading && self.is_ordered(strand.stream)) else {
            return false;
        };
        let graph = self.graphs.table.find(frame.graph);
        let Some(node) = graph.and_then(|graph| graph.lanes.get(lane)?.nodes.get(position).cloned()) else {
            (strand.next, strand.reading) = (None, None);
            return true;
        };
        (strand.next, strand.is_at_link) = (Some(position + 1), matches!(node.step, Step::Await(_)));
        // The serial lets a finding name the replay as well as the captured call.
        self.site = Site { serial: run.site.serial, ..node.site };
        if let Err(error) = self.submit_node(run, frame, lane, &node) {
            self.fail_replay(run, error);
            // There is no telling which way a built model would have gone, and only one of them may lead to its end.
            let is_built = self.graphs.table.find(frame.graph).is_some_and(|it| it.origin == Origin::Built);
            if is_built && matches!(node.step, Step::Branch(_)) {
                frame.strands[lane].next = None;
                self.end_replay(run, frame.strands[lane].stream);
            }
        }
        true
    }

    fn submit_node(&mut self, run: &mut Run, frame: &mut Frame, lane: usize, node: &Node) -> Result<()> {
        let (stream, orphaned) = (frame.strands[lane].stream, |error| node.orphaned(error));
        match &node.step {
            Step::Task(template, group) => {
                if let Template::Builtin(kept) = template
                    && let Some(notify) = kept.notify()
                {
                    self.notifies.table.get("notify", notify).map_err(orphaned)?;
                }
                let task = self.instantiate(template, stream).map_err(|finding| stale(node, finding))?;
                self.report_lost_block(run, node, template.memory());
                self.submit(stream, task);
                group.iter().for_each(|&group| self.note_use_of_group(group, stream, false));
            }
            &Step::Signal(link) => self.submit_record(stream, frame.links[link].clone()),
            &Step::Await(link) => self.submit_wait(stream, frame.links[link].clone()),
            &Step::Record(event) => self.replay_record(event, stream).map_err(orphaned)?,
            &Step::Wait(event) => self.replay_wait(event, stream).map_err(orphaned)?,
            &Step::Reset(event) => self.replay_reset(event, stream).map_err(orphaned)?,
            Step::SharedRecord(event) => self.submit_record(stream, run.shared[event].clone()),
            Step::SharedWait(event) => {
                run.shared.get(event).into_iter().for_each(|it| self.submit_wait(stream, it.clone()))
            }
            Step::Branch(branch) => self.submit_branch(run, frame, lane, (node, branch))?,
            Step::Exchange(requests) => {
                self.check_kept_memory(requests).map_err(|finding| stale(node, finding))?;
                self.report_lost_block(run, node, &requests.memory);
                self.replay_requests(requests, stream, &mut run.reservations).map_err(orphaned)?;
            }
            Step::End => self.end_replay(run, stream),
        }
        Ok(())
    }

    /// A card knows nothing of blocks, so the task runs.
    fn report_lost_block<'a>(&mut self, run: &Run, node: &Node, memory: impl IntoIterator<Item = &'a Detached>) {
        if let Some(finding) = memory.into_iter().find_map(|memory| self.memory.lost_block(memory, run.begun)) {
            self.report(run.site, &node.stale(finding));
        }
    }

    /// A strand comes to a branch twice: to queue the reading of its numbers, and when they have been read.
    fn submit_branch(
        &mut self,
        run: &mut Run,
        frame: &mut Frame,
        lane: usize,
        (node, branch): (&Node, &Branch),
    ) -> Result<()> {
        let strand = &mut frame.strands[lane];
        let (stream, here) = (strand.stream, strand.next.map(|next| next - 1));
        let Some((_, reading)) = strand.reading.take() else {
            let reading = self.submit_reading(stream, &branch.operands).map_err(|finding| stale(node, finding))?;
            (strand.next, strand.reading) = (here, Some((self.streams[&stream].last, reading)));
            return Ok(());
        };
        let numbers = reading.get().and_then(Option::as_ref);
        let numbers = numbers.ok_or_else(|| Error::new(ACL_ERROR_RT_MODEL_EXECUTE, "the context has stopped"))?;
        match branch.rule.course(frame.graph, numbers) {
            None => {
                let message = "this model jumps to a label that aclrtSetLabel has not set in it";
                return Err(node.orphaned(misuse(ACL_ERROR_RT_MODEL_EXECUTE, message)));
            }
            Some(Course::Onward) => {}
            Some(Course::Into { graph, repeats }) => {
                strand.next = if repeats { here } else { strand.next };
                strand.inner = Some(self.open_frame(run, graph, stream));
            }
            Some(Course::To { lane, node, beside }) => {
                strand.next = strand.next.filter(|_| beside);
                // One that is still running takes no notice.
                if let Some(target) = frame.strands.get_mut(lane).filter(|target| target.next.is_none()) {
                    target.next = Some(node);
                    self.link(stream, target.stream);
                }
            }
        }
        Ok(())
    }

    /// The launch may have returned, so the failure comes out of a synchronisation.
    fn fail_replay(&mut self, run: &Run, mut error: Error) {
        let Some(finding) = error.finding.take() else { return };
        self.report(run.site, &finding);
        if !self.config.keep_going {
            let fault = error.with_status(ACL_ERROR_RT_MODEL_EXECUTE).launched_at(run.site);
            self.stream_mut(run.owner).fault = Some(fault);
        }
    }
}

fn stale(node: &Node, finding: Finding) -> Error {
    node.stale(finding).refuse(ACL_ERROR_RT_PARAM_INVALID)
}
