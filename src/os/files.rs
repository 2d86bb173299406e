//! Using files from inside a program that may have taken away the means.

use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;
use std::sync::atomic::AtomicU64;

use super::signals::with_signals_blocked;

/// Does `work`, and if the process is out of descriptors, does it again on a thread that has a table of its own.
///
/// `work` must close what it opens and use no other descriptor, not even standard error.
pub fn with_spare_descriptors<T: Send>(mut work: impl FnMut() -> io::Result<T> + Send) -> io::Result<T> {
    let error = match work() {
        Err(error) if error.raw_os_error() == Some(libc::EMFILE) => error,
        result => return result,
    };
    let retry = || {
        let _hidden = super::tsan::hide();
        // SAFETY: with this flag, the call closes only this new thread's private copies of the descriptors.
        let is_empty = unsafe { libc::syscall(libc::SYS_close_range, 0, u32::MAX, libc::CLOSE_RANGE_UNSHARE) } == 0;
        is_empty.then(work)
    };
    std::thread::scope(|scope| {
        let thread =
            with_signals_blocked(|| std::thread::Builder::new().name("aclsim-files".into()).spawn_scoped(scope, retry));
        thread.ok()?.join().ok()?
    })
    .unwrap_or(Err(error))
}

/// A write past the process's limit would kill it with SIGXFSZ.
pub fn check_file_size(bytes: u64) -> io::Result<()> {
    let mut limit = libc::rlimit { rlim_cur: libc::RLIM_INFINITY, rlim_max: libc::RLIM_INFINITY };
    // SAFETY: `limit` is writable.
    unsafe { libc::getrlimit(libc::RLIMIT_FSIZE, &mut limit) };
    if bytes > limit.rlim_cur { Err(io::Error::from_raw_os_error(libc::EFBIG)) } else { Ok(()) }
}

/// The file's bytes, for the rest of the process.
///
/// # Safety
/// They must not be read once the file has been changed.
pub unsafe fn map_for_good(file: &File) -> io::Result<&'static [u8]> {
    let (start, length) = map(file, libc::PROT_READ, libc::MAP_PRIVATE)?;
    // SAFETY: the mapping is readable and never removed, and the caller reads it only while it stays as it is.
    Ok(unsafe { std::slice::from_raw_parts(start.cast(), length) })
}

/// A file of ours that several processes write to and none resizes.
pub fn map_shared_words(file: &File) -> io::Result<&'static [AtomicU64]> {
    let (start, length) = map(file, libc::PROT_READ | libc::PROT_WRITE, libc::MAP_SHARED)?;
    // SAFETY: the mapping is aligned, writable and never removed, and atomics may change at any time.
    Ok(unsafe { std::slice::from_raw_parts(start.cast(), length / size_of::<AtomicU64>()) })
}

fn map(file: &File, protection: i32, flags: i32) -> io::Result<(*mut libc::c_void, usize)> {
    let length = usize::try_from(file.metadata()?.len()).map_err(io::Error::other)?;
    // SAFETY: without MAP_FIXED, a new mapping replaces nothing.
    let start = unsafe { libc::mmap(std::ptr::null_mut(), length, protection, flags, file.as_raw_fd(), 0) };
    if start == libc::MAP_FAILED { Err(io::Error::last_os_error()) } else { Ok((start, length)) }
}
