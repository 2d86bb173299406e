//! Memory from the kernel.

use std::fs::{File, Permissions};
use std::io;
use std::ops::Range;
use std::os::fd::{AsRawFd, FromRawFd};
use std::os::unix::fs::PermissionsExt;
use std::sync::Mutex;

use once_cell::sync::Lazy;

use super::bytes::{are_zero, fill_bytes};
use crate::base::lock;

pub(super) const HUGE_PAGE: usize = 2 << 20;
const ANONYMOUS: i32 = libc::MAP_PRIVATE | libc::MAP_ANONYMOUS | libc::MAP_NORESERVE;

// SAFETY: sysconf only reads a constant of the system.
pub(super) static PAGE: Lazy<usize> = Lazy::new(|| unsafe { libc::sysconf(libc::_SC_PAGESIZE) } as usize);

/// Zeroed pages that cost nothing until they are touched.
pub(super) struct Mapping {
    start: usize,
    length: usize,
    is_accessible: bool,
}

impl Mapping {
    pub fn new(length: usize, is_accessible: bool) -> io::Result<Mapping> {
        Mapping::near(0, length, is_accessible)
    }

    pub fn inaccessible_at(addresses: Range<usize>) -> io::Result<Mapping> {
        let mapping = Mapping::near(addresses.start, addresses.len(), false)?;
        if mapping.start == addresses.start { Ok(mapping) } else { Err(io::ErrorKind::AddrInUse.into()) }
    }

    /// The kernel takes `hint` if it is free.
    fn near(hint: usize, length: usize, is_accessible: bool) -> io::Result<Mapping> {
        let protection = if is_accessible { libc::PROT_READ | libc::PROT_WRITE } else { libc::PROT_NONE };
        // SAFETY: a new anonymous mapping at an address of the kernel's choice affects no existing memory.
        match unsafe { libc::mmap(pointer(hint), length, protection, ANONYMOUS, -1, 0) } {
            libc::MAP_FAILED => Err(io::Error::last_os_error()),
            start => Ok(Mapping { start: start.expose_provenance(), length, is_accessible }),
        }
    }

    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.length
    }

    /// Kernels differ in whether they give huge pages unasked.
    pub fn use_huge_pages(&self, pages: Range<usize>, are_wanted: bool) {
        self.assert_holds(&pages);
        let advice = if are_wanted { libc::MADV_HUGEPAGE } else { libc::MADV_NOHUGEPAGE };
        // SAFETY: the pages are this mapping's, and the advice leaves their contents alone.
        unsafe { libc::madvise(pointer(pages.start), pages.len(), advice) };
    }

    /// Lets the pages be read and written.
    pub fn open(&self, pages: Range<usize>) -> io::Result<()> {
        self.assert_holds(&pages);
        // SAFETY: the pages are this mapping's, and nobody loses access to them.
        match unsafe { libc::mprotect(pointer(pages.start), pages.len(), libc::PROT_READ | libc::PROT_WRITE) } {
            0 => Ok(()),
            _ => Err(io::Error::last_os_error()),
        }
    }

    /// Gives the pages back to the system, and leaves them as accessible as the mapping was made.
    ///
    /// # Safety
    /// The library must not use their bytes again.
    pub unsafe fn close(&self, pages: Range<usize>) {
        self.assert_holds(&pages);
        // SAFETY: the pages are this mapping's and unused. New ones, unlike protected ones, merge with their neighbours.
        unsafe {
            if self.is_accessible {
                libc::madvise(pointer(pages.start), pages.len(), libc::MADV_DONTNEED);
            } else {
                libc::mmap(pointer(pages.start), pages.len(), libc::PROT_NONE, ANONYMOUS | libc::MAP_FIXED, -1, 0);
            }
        }
    }

    /// Writes zeros only to pages that are in memory and hold something else. `is_shared` if the bytes are a file's.
    ///
    /// # Safety
    /// The bytes must be accessible.
    pub unsafe fn zero(&self, addresses: Range<usize>, is_shared: bool) {
        self.assert_holds(&addresses);
        let clear = |part: Range<usize>| {
            // SAFETY: the caller vouches for the bytes. Atomics allow shared writes.
            let bytes = unsafe { std::slice::from_raw_parts(pointer(part.start).cast_const().cast(), part.len()) };
            bytes.chunks(*PAGE).filter(|page| !are_zero(page)).for_each(|page| fill_bytes(page, 0));
        };
        let advice = if is_shared { libc::MADV_REMOVE } else { libc::MADV_DONTNEED };
        let mut next = addresses.start.next_multiple_of(*PAGE).min(addresses.end);
        clear(addresses.start..next);
        let mut flags = [0u8; 4096];
        while addresses.end - next >= *PAGE {
            let count = ((addresses.end - next) / *PAGE).min(flags.len());
            // SAFETY: there is a flag for each page. If the call fails they keep old values, and either is correct.
            unsafe { libc::mincore(pointer(next), count * *PAGE, flags.as_mut_ptr()) };
            for alike in flags[..count].chunk_by(|a, b| a & 1 == b & 1) {
                let length = alike.len() * *PAGE;
                // SAFETY: the pages stay mapped and read as zeros. A page that is not in memory may be swapped out.
                if alike[0] & 1 == 1 || unsafe { libc::madvise(pointer(next), length, advice) } != 0 {
                    clear(next..next + length);
                }
                next += length;
            }
        }
        clear(next..addresses.end);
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
        let file = unsafe { File::from_raw_fd(descriptor) };
        file.set_permissions(Permissions::from_mode(0o600)).map(|()| SharedFile::of(file))
    }

    /// Only the process that made a file appends to it.
    pub fn of(file: File) -> SharedFile {
        SharedFile { file, length: Mutex::new(0) }
    }

    pub fn descriptor(&self) -> i32 {
        self.file.as_raw_fd()
    }

    pub fn append(&self, length: usize) -> io::Result<Range<usize>> {
        let mut used = lock(&self.length);
        let end = used.checked_add(length).ok_or(io::ErrorKind::FileTooLarge)?;
        crate::os::check_file_size(end as u64)?;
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
