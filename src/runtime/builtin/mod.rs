//! What a stream does without a kernel, other than copies: value writes and waits, reductions, random numbers and
//! the overflow status.

mod overflow;
mod random;
mod reduce;
mod values;

pub(super) use overflow::clear_overflow;
pub use random::{Distribution, Draw, Parameter};
pub use reduce::Reduction;

use super::State;
use super::memory::Region;
use crate::base::status::*;
use crate::base::{Access, Accesses, Error, Finding, Footprint, Kind, Result, StreamId};

/// Device memory that a task uses: the argument's name, the address, the length, and whether it is written.
type Span = (&'static str, usize, usize, bool);

impl State {
    /// A region and an access for each, and then the accesses' twins.
    fn bind_spans(&mut self, stream: StreamId, spans: &[Span]) -> Result<(Vec<Region>, Accesses)> {
        let (device, mut regions, mut accesses) = (self.streams[&stream].device, Vec::new(), Accesses::new());
        for &(name, address, length, writes) in spans {
            let region = self.bind(name, address, 0..length, device);
            let region = region.map_err(|error| error.with_status(ACL_ERROR_RT_PARAM_INVALID))?;
            let bytes = Footprint::contiguous(address, length);
            accesses.push(Access { name, bytes, writes, allocation: region.allocation(), part: None });
            regions.push(region);
        }
        let overlap = accesses.iter().filter(|written| written.writes).find_map(|written| {
            let other = accesses.iter().find(|it| it.bytes != written.bytes && it.bytes.overlaps(&written.bytes))?;
            let message = format!("{} shares bytes with {}; they must be apart", written.name, other.name);
            Some(Finding::new(Kind::Overlap, message))
        });
        if let Some(overlap) = overlap.or(self.complete_accesses(&mut accesses, &regions, |_, _| true)) {
            self.tolerate(overlap, ACL_ERROR_RT_PARAM_INVALID)?;
        }
        Ok((regions, accesses))
    }
}

fn check_aligned(name: &str, address: usize, alignment: usize) -> Result<()> {
    if !address.is_multiple_of(alignment) {
        let message = format!("{name} is {address:#x}; it must be a multiple of {alignment}");
        return Err(Error::new(ACL_ERROR_RT_ADDR_UNALIGNED, message));
    }
    Ok(())
}
