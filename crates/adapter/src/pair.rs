//! Says so when `torch` and `torch-npu` are a pair that is known to crash, before they do.

use std::ffi::{CStr, OsStr, c_char};
use std::fs;
use std::io::Write;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use memchr::memmem;

const ADVICE: &str = "The pair that works is torch-npu 2.13.0 with conda-forge's pytorch 2.13.0 for the CPU; \
                      docs/pytorch.md has the commands.";

#[used]
#[unsafe(link_section = ".init_array")]
static AT_LOAD: extern "C" fn() = at_load;

/// The adapter has been mapped by now, and has not run yet.
extern "C" fn at_load() {
    let maps = fs::read("/proc/self/maps").unwrap_or_default();
    let mut files = maps.split(|&byte| byte == b'\n').filter_map(|line| Some(&line[memchr::memchr(b'/', line)?..]));
    if let Some(package) = files.find_map(|file| file.strip_suffix(b"/lib/libtorch_npu.so")) {
        warn_of(Path::new(OsStr::from_bytes(package)));
    }
}

/// For a process that loads this library before the adapter.
///
/// # Safety
/// `package` is a C string: the folder of `torch_npu`.
#[unsafe(no_mangle)]
unsafe extern "C" fn aclsimWarnOfPair(package: *const c_char) -> bool {
    // SAFETY: the caller's promise.
    warn_of(Path::new(OsStr::from_bytes(unsafe { CStr::from_ptr(package) }.to_bytes())))
}

fn warn_of(package: &Path) -> bool {
    problem(package).inspect(|problem| _ = writeln!(std::io::stderr(), "aclsim: {problem}. {ADVICE}")).is_some()
}

fn problem(adapter: &Path) -> Option<String> {
    let torch = adapter.with_file_name("torch");
    let (theirs @ (major, minor), torchs) = (release(adapter)?, release(&torch)?);
    let name = format!("torch-npu {major}.{minor}");
    if theirs != torchs {
        return Some(format!("{name} needs torch {major}.{minor}, and this is torch {}.{}", torchs.0, torchs.1));
    }
    // Earlier ones are spared the reading of their libraries.
    if theirs < (2, 14) {
        return None;
    }
    if torch.join("lib/libtorch_cuda.so").exists() {
        return Some(format!("{name} aborts as it loads beside a torch that was built for CUDA, as this one was"));
    }
    let (needed, found) =
        (pybind_abi(&adapter.join("lib/libtorch_npu.so"))?, pybind_abi(&torch.join("lib/libtorch_python.so"))?);
    (needed != found).then(|| {
        format!("{name} was built with pybind11's ABI {needed} and this torch with {found}, so the import will crash")
    })
}

fn release(package: &Path) -> Option<(u32, u32)> {
    let text = fs::read_to_string(package.join("version.py")).ok()?;
    let mut numbers =
        text.lines().find_map(|line| line.strip_prefix("__version__"))?.split(['\'', '"']).nth(1)?.split('.');
    Some((numbers.next()?.parse().ok()?, numbers.next()?.parse().ok()?))
}

fn pybind_abi(library: &Path) -> Option<String> {
    const KEY: &[u8] = b"__pybind11_internals_v";
    let bytes = fs::read(library).ok()?;
    let digits = bytes[memmem::find(&bytes, KEY)? + KEY.len()..].iter().take_while(|byte| byte.is_ascii_digit());
    Some(digits.map(|&digit| char::from(digit)).collect())
}
