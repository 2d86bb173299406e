//! A forked child goes on with its copy of the simulator, but cannot have a device that its parent had opened.

use std::any::Any;
use std::cell::Cell;
use std::mem::ManuallyDrop;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use super::layer::Layer;
use super::simulator::{HELD_LOCKS, INHERITANCE, PARENTS_DEVICE, PARENTS_FINDINGS, PATIENCE, SIMULATOR, Simulator};
use super::{last_error, symbols};
use crate::base::status::ACL_ERROR_RT_FEATURE_NOT_SUPPORT;
use crate::base::{Error, Finding, Kind, Result, lock};
use crate::os::{await_heap_users, close_unforked, has_sanitizer, tsan};
use crate::sanitizer::print;

/// The locks that keep other threads out of our state while it is copied, and what the child will inherit.
type Held = (Box<dyn Any>, u8);

/// Looked up beforehand, since a fork must not wait for the loader.
static HAS_SANITIZER: AtomicBool = AtomicBool::new(false);

thread_local! {
    // Without a destructor, so that one of the program's may fork.
    static HELD: ManuallyDrop<Cell<Option<Held>>> = const { ManuallyDrop::new(Cell::new(None)) };
}

pub(super) fn install_handlers() {
    extern "C" fn before() {
        let _hidden = tsan::hide();
        HELD.with(|held| held.set(hold()));
    }
    extern "C" fn in_parent() {
        HELD.with(|held| held.set(None));
    }
    extern "C" fn in_child() {
        let inheritance = HELD.with(|held| held.take()).map_or(HELD_LOCKS, |(_locks, inheritance)| inheritance);
        INHERITANCE.fetch_or(inheritance, Relaxed);
        // SAFETY: only a process that has opened a device has such sockets, and its child is refused their use.
        unsafe { close_unforked() };
    }
    HAS_SANITIZER.store(has_sanitizer(), Relaxed);
    // SAFETY: the handlers take no arguments, and the library is never unloaded.
    unsafe { libc::pthread_atfork(Some(before), Some(in_parent), Some(in_child)) };
}

/// The library's other locks are only taken inside the runtime's.
fn hold() -> Option<Held> {
    if INHERITANCE.load(Relaxed) & HELD_LOCKS != 0 {
        return None;
    }
    let session = SIMULATOR.get()?.runtime.lock_within(PATIENCE)?;
    if HAS_SANITIZER.load(Relaxed) {
        await_heap_users(PATIENCE);
    }
    let inheritance = PARENTS_FINDINGS | if session.has_opened_device() { PARENTS_DEVICE } else { 0 };
    Some((Box::new((session, symbols::hold_for_fork(PATIENCE)?, last_error::hold_for_fork(PATIENCE)?)), inheritance))
}

pub(super) fn has_parents_device() -> bool {
    INHERITANCE.load(Relaxed) & PARENTS_DEVICE != 0
}

#[inline]
pub(super) fn check_locks() -> Result<()> {
    if INHERITANCE.load(Relaxed) & HELD_LOCKS == 0 { Ok(()) } else { Err(refuse_without_locks()) }
}

/// A finding would need the locks, so the reason is only printed.
#[cold]
fn refuse_without_locks() -> Error {
    static IS_PRINTED: AtomicBool = AtomicBool::new(false);
    let message = "this process was forked in the middle of a call; only the parent may go on using the device";
    if !IS_PRINTED.swap(true, Relaxed) {
        print(&format_args!("aclsim: {message}"));
    }
    Error::new(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, message)
}

/// The runtime's lock must be held.
#[inline]
pub(super) fn admit(simulator: &Simulator, layer: Layer) -> Result<()> {
    if INHERITANCE.load(Relaxed) == 0 { Ok(()) } else { admit_in_child(simulator, layer) }
}

#[cold]
fn admit_in_child(simulator: &Simulator, layer: Layer) -> Result<()> {
    if INHERITANCE.fetch_and(!PARENTS_FINDINGS, Relaxed) & PARENTS_FINDINGS != 0 {
        lock(&simulator.reporter).start_afresh();
    }
    if !(layer.needs_device() && has_parents_device()) {
        return Ok(());
    }
    let message = "this process was forked from one that had opened a device; only the parent may go on using it";
    Err(Finding::new(Kind::UseAfterFork, message).refuse(ACL_ERROR_RT_FEATURE_NOT_SUPPORT))
}
