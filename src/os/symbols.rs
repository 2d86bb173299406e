//! What the program, or any library that it has loaded for all to see, defines.

use std::ffi::{CStr, c_void};

/// # Safety
/// `P` must be the type of a pointer to the symbol of that name.
pub unsafe fn find_symbol<P>(name: &CStr) -> Option<P> {
    // SAFETY: the name is a C string, and the caller vouches for the type.
    unsafe {
        let address = libc::dlsym(libc::RTLD_DEFAULT, name.as_ptr());
        // The failure is no business of the program's.
        libc::dlerror();
        (!address.is_null()).then(|| std::mem::transmute_copy::<*mut c_void, P>(&address))
    }
}

pub fn has_symbol(name: &CStr) -> bool {
    // SAFETY: a pointer to void can point to anything.
    unsafe { find_symbol::<*mut c_void>(name) }.is_some()
}
