//! Shows the process another `LD_PRELOAD` for a moment.
//!
//! `setenv` may free the array that another thread's `getenv` is reading, so a copy of it takes its place instead.

use std::ffi::{CStr, CString, c_char};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::ptr::null_mut;
use std::sync::atomic::{AtomicPtr, Ordering::Relaxed};

type Entries = *mut *mut c_char;

const PREFIX: &[u8] = b"LD_PRELOAD=";

unsafe extern "C" {
    static mut environ: Entries;
}

/// The process's own array and the copy, while that is shown. Callers hold the runtime's lock.
static ORIGINAL: AtomicPtr<*mut c_char> = AtomicPtr::new(null_mut());
static COPY: AtomicPtr<*mut c_char> = AtomicPtr::new(null_mut());

pub fn pretend(library: &Path) {
    let entry = CString::new([PREFIX, library.as_os_str().as_bytes()].concat());
    let Some(entry) = entry.ok().filter(|_| COPY.load(Relaxed).is_null() && library.is_file()) else {
        return;
    };
    // SAFETY: `environ` is null or an array of strings that ends with null. The copy is never freed.
    unsafe {
        let original = environ;
        let entries = (0..).map_while(|at| (!original.is_null()).then(|| *original.add(at)).filter(|it| !it.is_null()));
        // The first entry of a name is the one that counts.
        let copy = Vec::from_iter([entry.into_raw()].into_iter().chain(entries).chain([null_mut()])).leak();
        ORIGINAL.store(original, Relaxed);
        COPY.store(copy.as_mut_ptr(), Relaxed);
        environ = copy.as_mut_ptr();
    }
}

/// Says whether there was anything to withdraw.
pub fn withdraw() -> bool {
    let copy = COPY.swap(null_mut(), Relaxed);
    if copy.is_null() {
        return false;
    }
    // SAFETY: as above. If the program has set a variable meanwhile, the array is the C library's copy of ours.
    unsafe {
        let current = environ;
        if current == copy {
            environ = ORIGINAL.load(Relaxed);
        } else if !current.is_null() && !(*current).is_null() && CStr::from_ptr(*current) == CStr::from_ptr(*copy) {
            environ = current.add(1);
        }
    }
    true
}
