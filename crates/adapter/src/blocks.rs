//! The one call of the vendor's `mstx` interface that says which block an allocator has handed out.
//!
//! The adapter frees a block before the last launch on it, and a graph replays on freed ones, so its frees are not followed.

use std::ffi::{c_int, c_void};

use crate::simulator::mark_unwritten;

#[repr(C)]
struct Block {
    device: u32,
    start: *const c_void,
    size: usize,
}

/// The adapter sets only the count and the blocks.
#[repr(C)]
struct Batch {
    heap: *mut c_void,
    kind: c_int,
    count: usize,
    blocks: *const Block,
}

/// # Safety
/// `batch` is null, or lists `count` blocks.
#[unsafe(no_mangle)]
unsafe extern "C" fn mstxMemRegionsRegister(_domain: *mut c_void, batch: *const Batch) {
    // SAFETY: the caller's promise. No reference is made, since the other fields may be uninitialised.
    unsafe {
        let count = if batch.is_null() || (*batch).blocks.is_null() { 0 } else { (*batch).count };
        (0..count).map(|number| (*batch).blocks.add(number)).for_each(|it| mark_unwritten((*it).start, (*it).size));
    }
}
