//! Whether the program's memory is there, with no system call for the pages that it passes again and again.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use crate::runtime::check_host_pages;

/// No system has smaller pages, and no process has memory in its first.
pub(super) const SMALLEST_PAGE: usize = 4096;
const REMEMBERED: usize = 512;

/// The numbers of pages that were found readable, and writable. One that has been unmapped since still passes.
static CHECKED: [[AtomicUsize; REMEMBERED]; 2] = [const { [const { AtomicUsize::new(0) }; REMEMBERED] }; 2];

#[inline]
pub(super) fn can_access(address: usize, bytes: usize, writes: bool) -> bool {
    let Some(end) = address.checked_add(bytes.max(1)).filter(|_| address >= SMALLEST_PAGE) else { return false };
    let pages = address / SMALLEST_PAGE..end.div_ceil(SMALLEST_PAGE);
    let entry = |page: usize| &CHECKED[usize::from(writes)][page % REMEMBERED];
    if pages.clone().all(|page| entry(page).load(Relaxed) == page) {
        return true;
    }
    let is_there = check_host_pages(address..end, writes);
    if is_there {
        pages.take(REMEMBERED).for_each(|page| entry(page).store(page, Relaxed));
    }
    is_there
}
