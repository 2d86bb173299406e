//! The calls with which an allocator marks its blocks.

use super::region::{Pool, Region};
use crate::base::status::ACL_ERROR_INVALID_PARAM;
use crate::base::{Error, Result};
use crate::runtime::State;

impl State {
    fn pool_region(&self, address: usize, size: usize) -> Result<Region> {
        let refuse = |problem: String| {
            Error::new(ACL_ERROR_INVALID_PARAM, format!("{problem}; a block must lie inside live device memory"))
        };
        if size == 0 {
            return Err(refuse("size is 0".to_owned()));
        }
        let region = self.memory.resolve("ptr", address, 0..size).map_err(|finding| refuse(finding.message))?;
        region.filter(|region| region.pool != Pool::Pinned).ok_or_else(|| refuse(format!("ptr is {address:#x}")))
    }

    pub(in crate::runtime) fn mark(&mut self, address: usize, size: usize, is_bounded: bool) -> Result<Region> {
        let region = self.pool_region(address, size)?;
        if self.config.checks {
            region.storage.marks.allocate(address..address + size, self.site, is_bounded);
        }
        Ok(region)
    }

    pub fn mark_freed(&mut self, address: usize) -> Result<()> {
        let region = self.pool_region(address, 1)?;
        let freed = if self.config.checks { region.storage.marks.free(address, self.site) } else { Ok(()) };
        freed.map_err(|finding| finding.refuse(ACL_ERROR_INVALID_PARAM))
    }
}
