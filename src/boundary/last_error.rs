//! What `aclGetRecentErrMsg` and `aclrtGetLastError` read.

use std::cell::{Cell, RefCell};
use std::ffi::{CString, c_char, c_void};
use std::fmt::Write;
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use once_cell::sync::Lazy;

use super::simulator::Simulator;
use super::symbols::describe;
use crate::base::status::*;
use crate::base::{Error, Role, Site, lock, try_lock_within};
use aclsim_protocol::text::Printable;

/// Messages pile up until they are read. Beyond this many, the newest replaces the oldest but one.
const MOST_MESSAGES: usize = 16;

pub(super) struct Message {
    site: Site,
    time: SystemTime,
    error: Error,
}

// These have no destructor, because the program's own destructors may run after it and still fail and ask why.
thread_local! {
    static MESSAGES: ManuallyDrop<RefCell<Vec<Message>>> = const { ManuallyDrop::new(RefCell::new(Vec::new())) };
    static TEXT: ManuallyDrop<Cell<Option<CString>>> = const { ManuallyDrop::new(Cell::new(None)) };
    static RUNTIME_STATUS: Cell<Status> = const { Cell::new(ACL_SUCCESS) };
}

static IS_PROCESS_WIDE: AtomicBool = AtomicBool::new(false);
static PROCESS_MESSAGES: Mutex<Vec<Message>> = Mutex::new(Vec::new());

pub fn share_between_threads(is_shared: bool) {
    IS_PROCESS_WIDE.store(is_shared, Relaxed);
}

pub(super) fn hold_for_fork(patience: Duration) -> Option<MutexGuard<'static, Vec<Message>>> {
    try_lock_within(&PROCESS_MESSAGES, patience)
}

/// A key's destructor runs after those of thread-local objects, and again if the key is set again meanwhile.
fn release_when_thread_ends() {
    extern "C" fn release(_: *mut c_void) {
        MESSAGES.with(|messages| drop(messages.take()));
        TEXT.with(|text| text.set(None));
    }
    static KEY: Lazy<Option<libc::pthread_key_t>> = Lazy::new(|| {
        let mut key = 0;
        // SAFETY: `key` is writable, and the library that holds `release` is never unloaded.
        (unsafe { libc::pthread_key_create(&mut key, Some(release)) } == 0).then_some(key)
    });
    if let Some(key) = *KEY {
        // SAFETY: the key exists, and its value only has to differ from null.
        unsafe { libc::pthread_setspecific(key, std::ptr::dangling()) };
    }
}

fn with_messages<T>(action: impl FnOnce(&mut Vec<Message>) -> T) -> T {
    release_when_thread_ends();
    if IS_PROCESS_WIDE.load(Relaxed) && Simulator::running().is_some() {
        return action(&mut lock(&PROCESS_MESSAGES));
    }
    MESSAGES.with(|messages| action(&mut messages.borrow_mut()))
}

pub(super) fn push(site: Site, error: Error) {
    // The codes x07xxx come from the vendor's inner runtime, which alone keeps a last error.
    if error.status / 1000 % 100 == 7 {
        RUNTIME_STATUS.set(error.status);
    }
    with_messages(|messages| {
        if messages.len() == MOST_MESSAGES {
            messages.remove(1);
        }
        messages.push(Message { site, time: SystemTime::now(), error });
    });
}

pub(super) fn clear() {
    RUNTIME_STATUS.set(ACL_SUCCESS);
    with_messages(Vec::clear);
}

pub fn peek_status() -> Status {
    RUNTIME_STATUS.get()
}

pub fn take_status() -> Status {
    RUNTIME_STATUS.take()
}

/// Empties the list. The text is valid until this thread asks again, and null if there is nothing to say.
pub fn take_text() -> *const c_char {
    let _hidden = crate::os::tsan::hide();
    let render = || {
        let text = CString::new(render(&with_messages(std::mem::take))?.replace('\0', " ")).ok()?;
        let pointer = text.as_ptr();
        TEXT.with(|kept| kept.set(Some(text)));
        Some(pointer)
    };
    std::panic::catch_unwind(render).ok().flatten().unwrap_or(std::ptr::null())
}

/// Follows the layout of the vendor's text, which log scrapers depend on.
fn render(messages: &[Message]) -> Option<String> {
    let (first, rest) = messages.split_first()?;
    let stamp = format!("[PID: {}] {}", std::process::id(), local_time(first.time));
    let mut text = match title(&first.error) {
        Some(title) => format!("{stamp} {title}: {}\n", sentence(first)),
        None => format!("EZ9999: {stamp} {}\n", sentence(first)),
    };
    if !rest.is_empty() {
        text += "        TraceBack (most recent call last):\n";
        rest.iter().try_for_each(|message| writeln!(text, "        {}", sentence(message))).ok()?;
    }
    Some(text)
}

fn sentence(Message { site, error, .. }: &Message) -> String {
    let mut text = format!("{}: {}", site.function, error.message);
    // In a forked child, the lock around the debug information may be held by a thread that is gone.
    if Simulator::running().is_some() {
        text += &match error.launch {
            Some(launch) => format!(" (launched by {})", describe(launch, Role::Launch)),
            None => format!(" (called at {})", describe(*site, Role::Call).location()),
        };
    }
    Printable(text).to_string()
}

/// `None` for the vendor's internal errors, which have no title.
fn title(error: &Error) -> Option<&'static str> {
    Some(match error.status {
        _ if error.launch.is_some() => return None,
        ACL_ERROR_INVALID_PARAM if error.message.contains(" is null") => "Invalid_Argument_Null_Pointer(EH0008)",
        100_000..=100_999 => "Invalid_Argument(EH0007)",
        ACL_ERROR_RT_PARAM_INVALID if error.message.contains(" is null") => "Invalid_Argument_Null_Pointer(EE1004)",
        107_000..=107_999 => "Invalid_Argument(EE1003)",
        161_000..=161_999 => "AclNN_Parameter_Error(EZ1001)",
        361_000..=361_999 => "AclNN_Runtime_Error(EZ9903)",
        561_000..=561_999 => "AclNN_Inner_Error(EZ9999)",
        ACL_ERROR_RT_STREAM_SYNC_TIMEOUT => "Execution_Error_Stream_Synchronize_Timeout(EE1002)",
        _ => return None,
    })
}

fn local_time(time: SystemTime) -> String {
    let since_epoch = time.duration_since(UNIX_EPOCH).unwrap_or_default();
    let (seconds, microseconds) = (since_epoch.as_secs().cast_signed(), since_epoch.subsec_micros());
    let mut text = [0u8; 32];
    // SAFETY: all zeros are a valid `tm`, each pointer is to a live local, and strftime is told the buffer's size.
    let length = unsafe {
        let mut parts: libc::tm = std::mem::zeroed();
        libc::localtime_r(&seconds, &mut parts);
        libc::strftime(text.as_mut_ptr().cast(), text.len(), c"%Y-%m-%d-%H:%M:%S".as_ptr(), &parts)
    };
    format!("{}.{:03}.{:03}", String::from_utf8_lossy(&text[..length]), microseconds / 1000, microseconds % 1000)
}
