//! The way to `libaclsim.so`, which lies beside this library.

use std::ffi::{CStr, c_char, c_int, c_void};
use std::sync::LazyLock;

pub const ACL_ERROR_API_NOT_SUPPORT: c_int = 200001;

type Refuse = unsafe extern "C" fn(*const c_char) -> c_int;
type Mark = extern "C" fn(*const c_void, usize) -> c_int;

/// # Safety
/// `F` is the type of a pointer to that function.
unsafe fn find<F>(name: &CStr) -> Option<F> {
    // SAFETY: the names are C strings, the library is never closed, and the type is the caller's promise.
    unsafe {
        let library = libc::dlopen(c"libaclsim.so".as_ptr(), libc::RTLD_LAZY);
        let function = if library.is_null() { library } else { libc::dlsym(library, name.as_ptr()) };
        (!function.is_null()).then(|| std::mem::transmute_copy(&function))
    }
}

/// # Safety
/// `what` is null or a C string.
pub unsafe fn refuse(what: *const c_char) -> c_int {
    // SAFETY: that is its type in `aclsim/aclsim.h`, and it takes what the caller has promised.
    unsafe { find::<Refuse>(c"aclsimRefuseAbsent").map_or(ACL_ERROR_API_NOT_SUPPORT, |refuse| refuse(what)) }
}

pub fn mark_unwritten(block: *const c_void, size: usize) {
    // SAFETY: that is its type in `aclsim/aclsim.h`.
    static MARK: LazyLock<Option<Mark>> = LazyLock::new(|| unsafe { find(c"aclsimMarkUnwritten") });
    MARK.inspect(|mark| _ = mark(block, size));
}

/// Loads a library of this toolkit by its bare name, and says whether it could.
///
/// The loader remembers the name, and gives the same library to whatever asks for it later. That is how a process that was
/// started without `LD_LIBRARY_PATH` comes to find the toolkit.
///
/// # Safety
/// `name` is a C string.
#[unsafe(no_mangle)]
unsafe extern "C" fn aclsimLoadByName(name: *const c_char) -> bool {
    // SAFETY: the caller's promise.
    unsafe { !libc::dlopen(name, libc::RTLD_LAZY).is_null() }
}
