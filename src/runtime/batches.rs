//! Batches of copies between the host and a device. All are checked before the first is done.

use super::memory::{Buffer, Direction, Shape, check_host_pages};
use super::{Handle, Session, State};
use crate::base::status::*;
use crate::base::{Error, Finding, IntervalMap, Kind, Result};

#[derive(Clone, Copy)]
pub struct BatchedCopy {
    pub to: Buffer,
    pub from: Buffer,
    pub size: usize,
    /// The devices that its attributes name for the two; `None` is the host.
    pub claimed: [Option<usize>; 2],
}

impl BatchedCopy {
    fn direction(&self) -> Direction {
        if self.claimed[0].is_some() { Direction::HostToDevice } else { Direction::DeviceToHost }
    }
}

fn invalid(message: String) -> Error {
    Error::new(ACL_ERROR_RT_PARAM_INVALID, message)
}

impl State {
    fn check_end(&self, name: &str, end: Buffer, size: usize, claimed: Option<usize>, writes: bool) -> Result<()> {
        let (address, refuse) = (end.address(), |finding: Finding| finding.refuse(ACL_ERROR_RT_PARAM_INVALID));
        if address == 0 {
            return Err(invalid(format!("{name} is null; it must point to memory")));
        }
        // With `--keep-going`, the copy itself reports an overrun and does what it can.
        let checked = if self.config.keep_going { 1 } else { size };
        let is_usable = |end| end <= isize::MAX as usize && check_host_pages(address..end, writes);
        if self.memory.resolve(name, address, 0..checked).map_err(refuse)?.is_none()
            && !address.checked_add(size).is_some_and(is_usable)
        {
            let message = format!("{name} ({address:#x}) is not device memory, nor {size} usable bytes of host memory");
            return Err(refuse(Finding::new(Kind::OutOfBounds, message)));
        }
        let actual = self.allocation_at(name, address)?.and_then(|(_, device)| device);
        if actual != claimed {
            let place = |device: Option<usize>| device.map_or("the host".to_owned(), |id| format!("device {id}"));
            return Err(invalid(format!("{name} is on {}, but its attributes say {}", place(actual), place(claimed))));
        }
        Ok(())
    }

    pub fn check_batched_copy(
        &self,
        index: usize,
        &BatchedCopy { to, from, size, claimed }: &BatchedCopy,
    ) -> Result<()> {
        if size == 0 {
            return Err(invalid(format!("sizes[{index}] is 0; either all sizes must be, or none")));
        }
        self.check_end(&format!("dsts[{index}]"), to, size, claimed[0], true)?;
        self.check_end(&format!("srcs[{index}]"), from, size, claimed[1], false)?;
        if claimed[0].is_some() == claimed[1].is_some() {
            let message =
                format!("dsts[{index}] and srcs[{index}] are alike; one must be on the host, one on a device");
            return Err(invalid(message));
        }
        Ok(())
    }

    /// The copies of a batch have no order, and by the manual one direction.
    fn review_batch(&mut self, copies: &[BatchedCopy]) {
        if let Some(other) = copies.iter().position(|copy| copy.direction() != copies[0].direction()) {
            let message = format!("copy {other} goes the other way than copy 0, and the manual allows one direction");
            self.report(self.site, &Finding::new(Kind::Undocumented, message));
        }
        let bytes = |end: Buffer, size: usize| end.address()..end.address().saturating_add(size);
        let distance = |copy: &BatchedCopy| copy.to.address().wrapping_sub(copy.from.address());
        let mut written = IntervalMap::default();
        for (index, copy) in copies.iter().enumerate() {
            let same = written.values_mut(bytes(copy.to, copy.size).into());
            // A repeat of a copy changes nothing, and need not be compared again.
            if same.last().is_none_or(|&last: &usize| distance(&copies[last]) != distance(copy)) {
                same.push(index);
            }
        }
        let clash = copies.iter().enumerate().find_map(|(index, copy)| {
            let differs = |other: &&usize| distance(&copies[**other]) != distance(copy);
            let overwriter = written.overlapping(bytes(copy.to, copy.size)).find(differs).map(|other| ("dsts", other));
            let found = overwriter.or_else(|| Some(("srcs", written.overlapping(bytes(copy.from, copy.size)).next()?)));
            found.map(|(name, other)| format!("{name}[{index}] shares bytes with dsts[{other}]"))
        });
        if let Some(clash) = clash {
            let message = format!("{clash}; the card copies a batch in any order, so these bytes may hold either");
            self.report(self.site, &Finding::new(Kind::Overlap, message).into_warning());
        }
    }
}

impl Session {
    /// Each has passed [`State::check_batched_copy`]. Without a stream they are done at once.
    pub fn copy_batch(&mut self, copies: &[BatchedCopy], stream: Option<Handle>) -> Result<()> {
        self.current_context()?;
        stream.map(|stream| self.own_stream(stream)).transpose()?;
        if self.config.checks {
            self.review_batch(copies);
        }
        copies.iter().try_for_each(|copy| {
            let shape = Shape::linear(copy.size);
            match stream {
                Some(stream) => self.copy_on_stream([copy.to, copy.from], shape, copy.direction(), stream, |_| Ok(())),
                None => self.copy_now(copy.to, copy.from, shape),
            }
        })
    }
}
