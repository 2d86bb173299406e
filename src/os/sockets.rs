//! Sockets whose closing tells other processes that this one has ended.

use std::ops::Deref;
use std::os::fd::{AsRawFd, RawFd};
use std::os::unix::net::UnixListener;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

/// A bit for each descriptor, since a forked child can take no lock.
static UNFORKED: [AtomicU64; 1024] = [const { AtomicU64::new(0) }; 1024];

/// A descriptor that a forked child does not keep, which would hold it open after this process has died.
pub struct Unforked<T: AsRawFd>(T);

fn bit_of(descriptor: RawFd) -> Option<(&'static AtomicU64, u64)> {
    Some((UNFORKED.get(descriptor as usize / 64)?, 1 << (descriptor % 64)))
}

impl<T: AsRawFd> Unforked<T> {
    pub fn new(socket: T) -> Unforked<T> {
        bit_of(socket.as_raw_fd()).map(|(word, bit)| word.fetch_or(bit, SeqCst));
        Unforked(socket)
    }
}

impl<T: AsRawFd> Deref for Unforked<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: AsRawFd> Drop for Unforked<T> {
    fn drop(&mut self) {
        bit_of(self.0.as_raw_fd()).map(|(word, bit)| word.fetch_and(!bit, SeqCst));
    }
}

/// # Safety
/// The process must be a forked child that never uses or drops its parent's [`Unforked`] descriptors.
pub unsafe fn close_unforked() {
    for (first, word) in (0..).step_by(64).zip(&UNFORKED).filter(|(_, word)| word.load(SeqCst) != 0) {
        let bits = word.swap(0, SeqCst);
        for bit in (0..64).filter(|bit| bits >> bit & 1 == 1) {
            // SAFETY: the descriptor is ours, and the caller rules out any later use.
            unsafe { libc::close(first + bit) };
        }
    }
}

/// Ends a wait in `accept`, and all later ones.
pub fn stop_listening(listener: &UnixListener) {
    // SAFETY: the descriptor is open for as long as the listener is borrowed.
    unsafe { libc::shutdown(listener.as_raw_fd(), libc::SHUT_RDWR) };
}

pub fn user_id() -> u32 {
    // SAFETY: geteuid takes no argument and cannot fail.
    unsafe { libc::geteuid() }
}
