//! From a code address to a module, a file and a line.

use std::ffi::{CStr, c_int, c_void};

use super::cxx;
use crate::base::{Role, Site};
use aclsim_protocol::report;

const SYSTEM_LIBRARIES: [&str; 5] = ["libc.", "libc-", "libstdc++", "libc++", "libasan"];
const MOST_FRAMES: usize = 128;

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
        if described.file.as_ref().is_none_or(|file| is_system_header(file)) {
            described.file = symbol.filename().map(|file| file.to_string_lossy().into_owned());
            described.line = symbol.lineno();
            described.caller = symbol.name().map(|name| cxx::demangle(&format!("{name:#}")));
        }
    });
    described
}

/// For the call that is running. Without optimisation, every `std::unique_ptr` calls its deleter from one line of a
/// system header, and the program's own line is further up the stack.
pub fn blame(site: Site) -> Site {
    if is_in_system_header(site) { first_in_program(site, &callers(site.address + 1)) } else { site }
}

/// The calls on this thread's stack that led to the frame which is at `instruction`, innermost first.
pub(super) fn callers(instruction: usize) -> Vec<usize> {
    let mut frames = Vec::new();
    backtrace::trace(|frame| {
        frames.push(frame.ip().addr());
        frames.len() < MOST_FRAMES
    });
    let outer = frames.into_iter().skip_while(|&address| address != instruction).skip(1);
    outer.filter_map(|address| address.checked_sub(1)).collect()
}

/// `site`, or the first of its callers that is the program's own code.
pub(super) fn first_in_program(site: Site, callers: &[usize]) -> Site {
    let mut sites = [site].into_iter().chain(callers.iter().map(|&address| Site { address, ..site }));
    sites.find(|&site| !is_in_system_library(site) && !is_in_system_header(site)).unwrap_or(site)
}

fn is_system_header(file: &str) -> bool {
    file.starts_with("/usr/include/") || file.contains("/include/c++/")
}

fn is_in_system_header(site: Site) -> bool {
    describe(site, Role::Call).file.is_some_and(|file| is_system_header(&file))
}

fn is_in_system_library(site: Site) -> bool {
    let is_system = |name: &str| SYSTEM_LIBRARIES.iter().any(|prefix| name.starts_with(prefix));
    module_at(site.address).is_some_and(|module| module.path.rsplit('/').next().is_some_and(is_system))
}

struct Module {
    path: String,
    offset: usize,
}

/// Unlike `dladdr`, this does not wait for a `dlopen` whose constructors may be waiting for the simulator.
fn module_at(address: usize) -> Option<Module> {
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
