//! From a code address to a module, a file and a line.

use std::ffi::{CStr, c_int, c_void};

use super::cxx;
use crate::base::{Role, Site};
use crate::protocol::report;

pub fn describe(site: Site, role: Role) -> report::Site {
    let module = module_at(site.address);
    let mut described = report::Site {
        role: <&str>::from(role).to_owned(),
        function: site.function.to_owned(),
        file: None,
        line: None,
        caller: None,
        offset: module.as_ref().map_or(site.address, |module| module.offset) as u64,
        module: module.map(|module| module.path),
    };
    // The crate expects a return address, and steps back from it itself. It lists inlined functions innermost first.
    backtrace::resolve(std::ptr::without_provenance_mut(site.address + 1), |symbol| {
        // A call from inside std::unique_ptr is best shown at the program's line that it was inlined into.
        if described.file.as_ref().is_none_or(|file| file.starts_with("/usr/include/")) {
            described.file = symbol.filename().map(|file| file.to_string_lossy().into_owned());
            described.line = symbol.lineno();
            described.caller = symbol.name().map(|name| cxx::demangle(&format!("{name:#}")));
        }
    });
    described
}

pub(super) struct Module {
    pub path: String,
    offset: usize,
}

/// Unlike `dladdr`, this does not wait for a `dlopen` whose constructors may be waiting for the simulator.
pub(super) fn module_at(address: usize) -> Option<Module> {
    type Search = (usize, Option<Module>);

    unsafe extern "C" fn visit(info: *mut libc::dl_phdr_info, _: usize, search: *mut c_void) -> c_int {
        // SAFETY: the loader passes a valid record, and `search` is the one given to it below.
        let (info, (address, found)) = unsafe { (&*info, &mut *search.cast::<Search>()) };
        // SAFETY: the record points to that many program headers.
        let headers = unsafe { std::slice::from_raw_parts(info.dlpi_phdr, info.dlpi_phnum.into()) };
        let offset = address.wrapping_sub(info.dlpi_addr as usize);
        let holds = |header: &libc::Elf64_Phdr| (offset as u64).wrapping_sub(header.p_vaddr) < header.p_memsz;
        if !headers.iter().any(|header| header.p_type == libc::PT_LOAD && holds(header)) {
            return 0;
        }
        // SAFETY: the loader's names are C strings.
        let path = unsafe { CStr::from_ptr(info.dlpi_name) }.to_string_lossy().into_owned();
        *found = Some(Module { path, offset });
        1
    }

    let mut search: Search = (address, None);
    // SAFETY: `visit` has the signature that the loader expects, and `search` outlives the call.
    unsafe { libc::dl_iterate_phdr(Some(visit), (&raw mut search).cast()) };
    let mut module = search.1?;
    // The loader has no name for the program itself.
    if module.path.is_empty() {
        module.path = std::env::current_exe().ok()?.to_string_lossy().into_owned();
    }
    Some(module)
}
