//! Copying, filling and hashing bytes that others can reach too.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use xxhash_rust::xxh3::Xxh3Default;

use crate::base::{Bytes, Footprint};

/// Bytes, and the address that the program knows the first of them by.
#[derive(Clone, Copy)]
pub(super) struct Span<'a> {
    pub start: usize,
    pub bytes: Bytes<'a>,
}

impl<'a> Span<'a> {
    pub fn at(self, addresses: Range<usize>) -> Bytes<'a> {
        &self.bytes[addresses.start - self.start..addresses.end - self.start]
    }

    /// The host may be writing meanwhile, which is the very mistake that a digest is for. So each byte is read once,
    /// atomically, and the hash function sees only a private copy.
    pub fn digest(self, part: &Footprint) -> u64 {
        let (mut hasher, mut copy) = (Xxh3Default::new(), [0; 128]);
        for run in part.runs() {
            // SAFETY: any bits are a valid word, and words may be shared like the bytes that they are made of.
            let (head, words, tail) = unsafe { self.at(run).align_to::<AtomicU64>() };
            head.iter().chain(tail).for_each(|byte| hasher.update(&[byte.load(Relaxed)]));
            for block in words.chunks(copy.len()) {
                copy.iter_mut().zip(block).for_each(|(to, from)| *to = from.load(Relaxed));
                hasher.update(bytemuck::cast_slice(&copy[..block.len()]));
            }
        }
        hasher.digest()
    }
}

/// The two may overlap.
pub(in crate::runtime) fn copy_bytes(to: Bytes, from: Bytes) {
    assert_eq!(to.len(), from.len());
    // SAFETY: both are valid for that length and may be written while shared. The library runs no conflicting access
    // at the same moment, through any mapping, and makes no reference here that a racing host could invalidate.
    unsafe { std::ptr::copy(from.as_ptr().cast(), writable(to), to.len()) }
}

/// `None` if the host has no room for the copy.
pub(in crate::runtime) fn read_bytes(from: Bytes) -> Option<Vec<u8>> {
    let mut copy = Vec::<u8>::new();
    copy.try_reserve_exact(from.len()).ok()?;
    // SAFETY: as in `copy_bytes`. The vector has room for that many bytes, and they are all written.
    unsafe {
        copy.as_mut_ptr().copy_from_nonoverlapping(from.as_ptr().cast(), from.len());
        copy.set_len(from.len());
    }
    Some(copy)
}

pub(in crate::runtime) fn write_bytes(to: Bytes, from: &[u8]) {
    assert_eq!(to.len(), from.len());
    // SAFETY: as in `copy_bytes`.
    unsafe { writable(to).copy_from_nonoverlapping(from.as_ptr(), from.len()) }
}

pub(super) fn fill_bytes(to: Bytes, byte: u8) {
    // SAFETY: as in `copy_bytes`.
    unsafe { writable(to).write_bytes(byte, to.len()) }
}

pub(super) fn are_zero(bytes: Bytes) -> bool {
    // SAFETY: as in `Span::digest`.
    let (head, words, tail) = unsafe { bytes.align_to::<AtomicU64>() };
    words.iter().all(|word| word.load(Relaxed) == 0) && head.iter().chain(tail).all(|byte| byte.load(Relaxed) == 0)
}

fn writable(bytes: Bytes) -> *mut u8 {
    bytes.as_ptr().cast_mut().cast()
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicU8;

    use super::*;

    #[test]
    fn a_digest_depends_on_each_byte_of_its_rows_and_on_no_other() {
        let bytes: Vec<_> = (0..2300).map(|_| AtomicU8::new(0)).collect();
        let (span, rows) = (Span { start: 100, bytes: &bytes }, Footprint::strided(103, 1100, [(2, 1150)]));
        let before = span.digest(&rows);
        for (offset, byte) in bytes.iter().enumerate() {
            byte.store(1, Relaxed);
            let is_in_a_row = (3..1103).contains(&offset) || (1153..2253).contains(&offset);
            assert_eq!(span.digest(&rows) != before, is_in_a_row, "{offset}");
            byte.store(0, Relaxed);
        }
    }
}
