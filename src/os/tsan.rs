//! What ThreadSanitizer must be told, if the program was built with it.
//!
//! It sees the library's calls of `memcpy` and `free` but not its locks, so the library's accesses are hidden from it.
//! Announcing the lock instead would order any two threads that call the API, and so hide the program's own races. It
//! learns only of the order that the API promises, and of the host memory that a call copies.

use std::cell::Cell;
use std::ops::Range;
use std::sync::LazyLock;

use super::find_symbol;

type Switch = unsafe extern "C" fn();
type OnAddress = unsafe extern "C" fn(usize);
type OnRange = unsafe extern "C" fn(usize, usize);

struct Hooks {
    hide: Switch,
    show: Switch,
    acquire: OnAddress,
    release: OnAddress,
    read: OnRange,
    write: OnRange,
}

static HOOKS: LazyLock<Option<Hooks>> = LazyLock::new(|| {
    // SAFETY: these are the functions' types in ThreadSanitizer's interface, with addresses as integers.
    unsafe {
        Some(Hooks {
            hide: find_symbol(c"__tsan_ignore_thread_begin")?,
            show: find_symbol(c"__tsan_ignore_thread_end")?,
            acquire: find_symbol(c"__tsan_acquire")?,
            release: find_symbol(c"__tsan_release")?,
            read: find_symbol(c"__tsan_read_range")?,
            write: find_symbol(c"__tsan_write_range")?,
        })
    }
});

thread_local! {
    static IS_HIDDEN: Cell<bool> = const { Cell::new(false) };
}

/// Undoes [`hide`] or [`show`] when dropped.
pub struct Scope(Option<(&'static Hooks, bool)>);

/// Returns whether this thread was hidden before.
fn set_hidden(hooks: &Hooks, is_hidden: bool) -> bool {
    let was_hidden = IS_HIDDEN.replace(is_hidden);
    if was_hidden != is_hidden {
        // SAFETY: the two take no argument, and each thread calls them in turn.
        unsafe { (if is_hidden { hooks.hide } else { hooks.show })() }
    }
    was_hidden
}

/// For the library's code.
#[inline]
pub fn hide() -> Scope {
    Scope(HOOKS.as_ref().map(|hooks| (hooks, set_hidden(hooks, true))))
}

/// For the program's code that the library calls.
pub fn show() -> Scope {
    Scope(HOOKS.as_ref().map(|hooks| (hooks, set_hidden(hooks, false))))
}

impl Drop for Scope {
    #[inline]
    fn drop(&mut self) {
        if let Some((hooks, was_hidden)) = self.0 {
            set_hidden(hooks, was_hidden);
        }
    }
}

/// What this thread has done comes before what follows a later [`acquire`] of the same object, at the same place.
#[inline]
pub fn release<T>(object: &T) {
    // SAFETY: the address only serves as a key.
    HOOKS.iter().for_each(|hooks| unsafe { (hooks.release)(std::ptr::from_ref(object).addr()) });
}

#[inline]
pub fn acquire<T>(object: &T) {
    // SAFETY: the address only serves as a key.
    HOOKS.iter().for_each(|hooks| unsafe { (hooks.acquire)(std::ptr::from_ref(object).addr()) });
}

/// This thread reads or writes these ranges of the host's memory on the program's behalf.
pub fn touch(ranges: impl Iterator<Item = Range<usize>>, writes: bool) {
    if let Some(hooks) = &*HOOKS {
        let (_shown, hook) = (show(), if writes { hooks.write } else { hooks.read });
        // SAFETY: the hooks look at ThreadSanitizer's own record of the addresses, and never at the memory.
        ranges.for_each(|range| unsafe { hook(range.start, range.len()) });
    }
}
