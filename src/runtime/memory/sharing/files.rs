//! This process's file of shares, and the files that it has opened of others.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io;
use std::ops::Range;
use std::os::fd::AsRawFd;
use std::os::unix::fs::MetadataExt;
use std::sync::{Arc, Weak};

use crate::runtime::memory::mapping::SharedFile;

#[derive(Default)]
pub struct Files {
    own: Option<Arc<SharedFile>>,
    /// By inode, so that any number of imports from one process take two descriptors.
    opened: BTreeMap<u64, Weak<SharedFile>>,
}

impl Files {
    /// Fresh zeros, among the first `limit` bytes of a file.
    pub(super) fn append(&mut self, length: usize, limit: usize) -> io::Result<(Arc<SharedFile>, Range<usize>)> {
        loop {
            let file = match &self.own {
                Some(file) => file.clone(),
                None => self.own.insert(Arc::new(SharedFile::new()?)).clone(),
            };
            match file.append(length)? {
                offsets if offsets.end <= limit => return Ok((file, offsets)),
                _ => self.own = None,
            }
        }
    }

    /// Opens nothing but a file of this library that reaches to `end`.
    pub(super) fn open(&mut self, process: u32, descriptor: u64, end: usize) -> io::Result<Arc<SharedFile>> {
        let check = |link: &str| match fs::read_link(link)?.to_str() {
            Some("/memfd:aclsim (deleted)") => Ok(()),
            _ => Err(io::Error::from(io::ErrorKind::NotFound)),
        };
        let link = format!("/proc/{process}/fd/{descriptor}");
        check(&link)?;
        let file = File::options().read(true).write(true).open(&link)?;
        // The other process may have put something else there meanwhile.
        check(&format!("/proc/self/fd/{}", file.as_raw_fd()))?;
        let facts = file.metadata()?;
        if facts.len() < end as u64 {
            return Err(io::ErrorKind::NotFound.into());
        }
        self.opened.retain(|_, file| file.strong_count() > 0);
        let known = self.opened.get(&facts.ino()).and_then(Weak::upgrade);
        let file = known.unwrap_or_else(|| Arc::new(SharedFile::of(file)));
        self.opened.insert(facts.ino(), Arc::downgrade(&file));
        Ok(file)
    }
}
