//! The program's C++ runtime, if it has one. The library itself needs only the C runtime.

use std::ffi::{CStr, CString, c_char, c_int, c_void};
use std::ptr::null_mut;

use once_cell::sync::OnceCell;

use crate::base::status::ACLNN_ERR_INNER_NULLPTR;
use crate::base::{Error, Result};
use crate::os::{find_symbol, has_symbol};

type Demangle = unsafe extern "C" fn(*const c_char, *mut c_char, *mut usize, *mut c_int) -> *mut c_char;
type NewArray = unsafe extern "C" fn(usize, *const u8) -> *mut c_void;

static DEMANGLE: OnceCell<Option<Demangle>> = OnceCell::new();

/// Done at the start, because `dlsym` must not be called with the runtime's lock held.
pub(super) fn find_demangler() {
    // SAFETY: the Itanium C++ ABI fixes the function's signature.
    DEMANGLE.get_or_init(|| unsafe { find_symbol(c"__cxa_demangle") });
}

pub(super) fn demangle(name: &str) -> String {
    let demangled = || {
        let (demangle, mangled) = ((*DEMANGLE.get()?)?, CString::new(name).ok().filter(|_| name.starts_with("_Z"))?);
        // SAFETY: given a C string and no buffer, it returns null or a C string that the caller frees.
        unsafe {
            let text = std::ptr::NonNull::new(demangle(mangled.as_ptr(), null_mut(), null_mut(), null_mut()))?.as_ptr();
            let owned = CStr::from_ptr(text).to_string_lossy().into_owned();
            libc::free(text.cast());
            Some(owned)
        }
    };
    demangled().unwrap_or_else(|| name.to_owned())
}

/// Allocates the arrays that the vendor's contract has the caller release with `delete[]`, and C with `free`.
#[derive(Clone, Copy)]
pub struct ArrayAllocator(Option<NewArray>);

impl ArrayAllocator {
    /// Call it before entering the guard: it may call `dlsym`.
    pub fn find() -> ArrayAllocator {
        static FOUND: OnceCell<ArrayAllocator> = OnceCell::new();
        *FOUND.get_or_init(|| {
            // AddressSanitizer defines `operator new[]` in C programs too, so look for the runtime itself as well.
            let is_cxx = has_symbol(c"__gxx_personality_v0");
            // SAFETY: the mangled name is `operator new[](size_t, const std::nothrow_t&)`.
            ArrayAllocator(unsafe { find_symbol(c"_ZnamRKSt9nothrow_t") }.filter(|_| is_cxx))
        })
    }

    pub fn copy(self, values: &[i64]) -> Result<*mut i64> {
        let bytes = size_of_val(values).max(1);
        // SAFETY: both take any size, and the tag of the nothrow form is an empty object that is never read.
        let array =
            unsafe { self.0.map_or_else(|| libc::malloc(bytes), |new_array| new_array(bytes, &0)) }.cast::<i64>();
        if array.is_null() {
            return Err(Error::new(ACLNN_ERR_INNER_NULLPTR, format!("the host cannot provide {bytes} bytes")));
        }
        // SAFETY: the array is new, aligned for any type, and large enough.
        unsafe { array.copy_from_nonoverlapping(values.as_ptr(), values.len()) };
        Ok(array)
    }
}
