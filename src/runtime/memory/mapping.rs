//! Memory from the kernel.

use std::fs::File;
use std::io;
use std::ops::Range;
use std::os::fd::{AsRawFd, FromRawFd};
use std::ptr::null_mut;
use std::sync::Mutex;

use once_cell::sync::Lazy;

use crate::base::lock;

pub(super) const HUGE_PAGE: usize = 2 << 20;

// SAFETY: sysconf only reads a constant of the system.
pub(super) static PAGE: Lazy<usize> = Lazy::new(|| unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as usize);

/// Zeroed pages that cost nothing until they are touched.
pub(super) struct Mapping {
    start: usize,
    length: usize,
}

impl Mapping {
    pub fn new(length: usize, is_accessible: bool) -> io::Result<Mapping> {
        let protection = if is_accessible { libc::PROT_READ | libc::PROT_WRITE } else { libc::PROT_NONE };
        let flags = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;
        // SAFETY: a new anonymous mapping at an address of the kernel's choice affects no existing memory.
        match unsafe { libc::mmap(null_mut(), length, protection, flags, -1, 0) } {
            libc::MAP_FAILED => Err(io::Error::last_os_error()),
            start => Ok(Mapping { start: start.expose_provenance(), length }),
        }
    }

    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.length
    }

    /// Many kernels give huge pages only on request. Without them a gather spends its time on address translation.
    pub fn prefer_huge_pages(&self) {
        // SAFETY: the range is this mapping, and the advice leaves its contents alone.
        unsafe { libc::madvise(pointer(self.start), self.length, libc::MADV_HUGEPAGE) };
    }

    /// Gives whole pages back to the system; they read as zeros afterwards.
    pub fn discard(&self, pages: Range<usize>) {
        self.assert_holds(&pages);
        // SAFETY: the pages are this mapping's and stay mapped, and their bytes are only ever seen as atomics.
        unsafe { libc::madvise(pointer(pages.start), pages.len(), libc::MADV_DONTNEED) };
    }

    /// Makes `pages` show the file's bytes from `offset`.
    pub fn show(&self, pages: Range<usize>, file: &SharedFile, offset: usize) -> io::Result<()> {
        self.assert_holds(&pages);
        let (protection, flags) = (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_SHARED | libc::MAP_FIXED);
        let descriptor = file.file.as_raw_fd();
        // SAFETY: only pages of this mapping are replaced, in one step, by pages that can be read and written.
        match unsafe { libc::mmap(pointer(pages.start), pages.len(), protection, flags, descriptor, offset as i64) } {
            libc::MAP_FAILED => Err(io::Error::last_os_error()),
            _ => Ok(()),
        }
    }

    fn assert_holds(&self, pages: &Range<usize>) {
        assert!(self.start <= pages.start && pages.end <= self.start + self.length);
    }
}

impl Drop for Mapping {
    fn drop(&mut self) {
        // SAFETY: the range is this mapping, and all who use its bytes hold it alive.
        unsafe { libc::munmap(pointer(self.start), self.length) };
    }
}

fn pointer(address: usize) -> *mut libc::c_void {
    std::ptr::with_exposed_provenance_mut(address)
}

/// A sparse file in memory, whose parts can be mapped at several addresses. One serves all, to spare descriptors.
pub(super) struct SharedFile {
    file: File,
    length: Mutex<usize>,
}

impl SharedFile {
    pub fn new() -> io::Result<SharedFile> {
        // SAFETY: the name is a C string.
        let descriptor = unsafe { libc::memfd_create(c"aclsim".as_ptr(), libc::MFD_CLOEXEC) };
        if descriptor < 0 {
            return Err(io::Error::last_os_error());
        }
        // SAFETY: the descriptor is new, and nothing else owns it.
        Ok(SharedFile { file: unsafe { File::from_raw_fd(descriptor) }, length: Mutex::new(0) })
    }

    pub fn append(&self, length: usize) -> io::Result<Range<usize>> {
        let mut used = lock(&self.length);
        let end = used.checked_add(length).ok_or(io::ErrorKind::FileTooLarge)?;
        self.file.set_len(end as u64)?;
        Ok(std::mem::replace(&mut *used, end)..end)
    }

    /// Gives the bytes back to the system. Mappings of them stay valid and read as zeros.
    pub fn discard(&self, bytes: Range<usize>) {
        let mode = libc::FALLOC_FL_PUNCH_HOLE | libc::FALLOC_FL_KEEP_SIZE;
        // SAFETY: the descriptor is open, and the call takes no pointer.
        unsafe { libc::fallocate(self.file.as_raw_fd(), mode, bytes.start as i64, bytes.len() as i64) };
    }
}

/// Whether the program's own memory can be read, or written. Kernels before 5.14 cannot tell, and then it passes.
pub fn check_host_pages(bytes: Range<usize>, writes: bool) -> bool {
    fn populate(bytes: Range<usize>, advice: i32) -> bool {
        let start = bytes.start - bytes.start % *PAGE;
        // SAFETY: this advice only faults pages in, as the access that follows would, and fails where that would crash.
        unsafe { libc::madvise(pointer(start), bytes.end - start, advice) == 0 }
    }
    static IS_SUPPORTED: Lazy<bool> = Lazy::new(|| {
        let address = std::ptr::from_ref(&PAGE).addr();
        populate(address..address + 1, libc::MADV_POPULATE_READ)
    });
    let advice = if writes { libc::MADV_POPULATE_WRITE } else { libc::MADV_POPULATE_READ };
    bytes.start >= *PAGE && (!*IS_SUPPORTED || populate(bytes, advice))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_refused_length_takes_no_room() {
        let file = SharedFile::new().unwrap();
        assert_eq!(file.append(HUGE_PAGE).unwrap(), 0..HUGE_PAGE);
        assert!(file.append(1 << 63).is_err() && file.append(usize::MAX).is_err());
        assert_eq!(file.append(HUGE_PAGE).unwrap(), HUGE_PAGE..2 * HUGE_PAGE);
    }
}
