//! Runs one operator from phase one to the synchronisation, and says what came of it.

use std::cell::Cell;
use std::ffi::{CStr, CString, c_char, c_void};
use std::fs::File;
use std::mem::MaybeUninit;
use std::os::fd::{AsFd, AsRawFd, BorrowedFd, OwnedFd};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{io, ptr};

use aclsim::*;

use crate::report::Report;
use crate::tensor::{Memory, Scalar, Tensor};

pub const A2: &str = "Ascend910B";
pub const A3: &str = "Ascend910_93";
pub const REGISTER_BASED: &str = "Ascend950";

/// The product and the findings belong to the whole process, so tests take turns.
pub struct Device {
    _silence: Silence,
    _turn: MutexGuard<'static, ()>,
}

/// The library prints each finding to standard error, past the test runner. A test that fails shows them itself.
struct Silence {
    stderr: OwnedFd,
}

impl Silence {
    fn begin() -> Silence {
        let stderr = io::stderr().as_fd().try_clone_to_owned().unwrap();
        become_stderr(File::options().write(true).open("/dev/null").unwrap().as_fd());
        Silence { stderr }
    }
}

impl Drop for Silence {
    fn drop(&mut self) {
        become_stderr(self.stderr.as_fd());
    }
}

fn become_stderr(file: BorrowedFd) {
    // SAFETY: both descriptors are open, and stay so.
    assert!(unsafe { libc::dup2(file.as_raw_fd(), libc::STDERR_FILENO) } >= 0);
}

type PhaseTwo = extern "C" fn(*mut c_void, u64, *mut aclOpExecutor, aclrtStream) -> aclnnStatus;

impl Device {
    pub fn of(product: &'static str) -> Device {
        static TURN: Mutex<()> = Mutex::new(());
        let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
        let name = CString::new(product).unwrap();
        // SAFETY: the name ends in a NUL.
        assert_eq!(unsafe { aclsimSetProduct(name.as_ptr()) }, 0);
        assert_eq!(aclrtSetDevice(0), 0);
        Device { _silence: Silence::begin(), _turn: turn }
    }

    pub fn begin(&self) -> Call {
        aclsimClearFindings();
        Call::default()
    }
}

/// What phase one writes to.
#[derive(Default)]
pub struct Call {
    pub workspace: Cell<u64>,
    pub executor: Cell<*mut aclOpExecutor>,
}

impl Call {
    pub fn finish(&self, planned: aclnnStatus, launch: PhaseTwo) -> Report {
        let (workspace, executor, mut stream) = (self.workspace.get(), self.executor.get(), ptr::null_mut());
        let mut synchronised = 0;
        if planned == 0 {
            let memory = Memory::new(workspace as usize);
            // SAFETY: the out-pointer is writable.
            assert_eq!(unsafe { aclrtCreateStream(&mut stream) }, 0);
            assert_eq!(launch(memory.0, workspace, executor, stream), 0, "{}", text(aclGetRecentErrMsg()));
            synchronised = aclrtSynchronizeStream(stream);
            aclrtDestroyStream(stream);
        } else {
            assert!(executor.is_null(), "a refused call returned an executor");
        }
        let (message, findings) = (text(aclGetRecentErrMsg()), (0..aclsimGetFindingCount()).map(finding).collect());
        Report { planned, workspace, synchronised, message, findings }
    }
}

fn text(pointer: *const c_char) -> String {
    // SAFETY: the library returns null or a string that outlives this call.
    if pointer.is_null() { String::new() } else { unsafe { CStr::from_ptr(pointer) }.to_string_lossy().into_owned() }
}

fn finding(number: usize) -> (String, String) {
    let mut finding = MaybeUninit::uninit();
    // SAFETY: the call fills the structure when it succeeds.
    let finding = unsafe {
        assert_eq!(aclsimGetFinding(number, finding.as_mut_ptr()), 0);
        finding.assume_init()
    };
    (text(finding.kind), text(finding.message))
}

/// Calls both phases of an operator with the arguments of the first.
macro_rules! run {
    ($device:expr, $operator:ident, $($argument:expr),+) => {{
        let (device, plan) = (&$device, pastey::paste!([<$operator GetWorkspaceSize>]));
        let call = device.begin();
        let (workspace, executor) = (call.workspace.as_ptr(), call.executor.as_ptr());
        // SAFETY: both out-pointers are writable. The block spans both phases, so that temporary tensors outlive them.
        unsafe { call.finish(plan($($crate::device::Argument::pass($argument),)+ workspace, executor), $operator) }
    }};
}
pub(crate) use run;

/// Something that stands for a C parameter of type `T`.
pub trait Argument<T> {
    fn pass(self) -> T;
}

impl<T> Argument<T> for T {
    fn pass(self) -> T {
        self
    }
}

impl Argument<*const aclTensor> for &Tensor {
    fn pass(self) -> *const aclTensor {
        self.handle
    }
}

impl Argument<*mut aclTensor> for &Tensor {
    fn pass(self) -> *mut aclTensor {
        self.handle
    }
}

impl Argument<*const aclScalar> for &Scalar {
    fn pass(self) -> *const aclScalar {
        self.handle
    }
}

impl Argument<aclDataType> for DataType {
    fn pass(self) -> aclDataType {
        self.into()
    }
}
