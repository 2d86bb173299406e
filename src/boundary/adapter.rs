//! What the library does for PyTorch's adapter, `torch-npu`, and for no other caller.

use std::cell::Cell;
use std::env;
use std::path::Path;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

use super::call::Call;
use super::{last_error, preload, symbols};
use crate::base::status::ACL_ERROR_API_NOT_SUPPORT;
use crate::base::{Error, Plan, Result, Site, StackId};
use crate::os::is_thread_named;
use crate::runtime::Handle;

/// The adapter announces its blocks if `LD_PRELOAD` names this file when it hands out its first one. Named from the start,
/// the variable would make it print a warning, and would reach every child process.
const ANNOUNCER: &str = "lib64/libascend_kernel_hook.so";
/// The calls with which it gets the memory for a block.
const GROWTH: [&str; 4] = ["aclrtMallocAlign32", "aclrtMalloc", "aclrtMapMem", "aclrtMemSetAccess"];

/// The first memory that it asks for need not be for a block.
static INVITATIONS_LEFT: AtomicU8 = AtomicU8::new(4);

thread_local! {
    /// Whether this thread has started on a call of the single-operator interface.
    static HAS_OPERANDS: Cell<bool> = const { Cell::new(false) };
}

/// Whether it hands launches to a thread of its own.
fn has_queue() -> bool {
    let is = |name: &str, value: &str| env::var_os(name).is_some_and(|found| found == value);
    !is("TASK_QUEUE_ENABLE", "0") && !is("ASCEND_LAUNCH_BLOCKING", "1")
}

/// Whether this is such a thread. Each device has one.
fn is_on_queue_thread() -> bool {
    is_thread_named("acl_thread")
}

/// Sees each call from a plugin, under the runtime's lock.
pub(super) fn observe(site: Site, checks: bool) {
    if site.function == "aclCreateDataBuffer" {
        HAS_OPERANDS.set(symbols::is_in_adapter(site.address));
    }
    if INVITATIONS_LEFT.load(Relaxed) == 0 {
        return;
    }
    if !(GROWTH.contains(&site.function) && symbols::is_in_adapter(site.address)) {
        if preload::withdraw() {
            let has_answered = site.function == "aclsimMarkUnwritten";
            INVITATIONS_LEFT.store(if has_answered { 0 } else { INVITATIONS_LEFT.load(Relaxed) - 1 }, Relaxed);
        }
    // With the queue, a block is announced before the last launch on its earlier contents.
    } else if checks && !has_queue() {
        env::var_os("ASCEND_HOME_PATH").inspect(|root| preload::pretend(&Path::new(root).join(ANNOUNCER)));
    }
}

/// PyTorch copies unwritten memory of its own accord: the outputs of an operator that falls back to the CPU, and the corners
/// of circular padding. Only a later use of such a copy is a mistake.
pub(super) fn amend(plan: Plan, site: Site) -> Plan {
    let is_copy = site.stack != StackId::NONE && site.function == "aclnnInplaceCopyGetWorkspaceSize";
    if is_copy && symbols::is_in_adapter(site.address) { plan.handing_on_unwritten() } else { plan }
}

/// It reads a failure's message at once or never, as when it frees its cache and asks for memory again. One that was left
/// would head its user's next exception.
pub(super) fn forget_earlier_failures(failed: Site) {
    if symbols::is_in_adapter(failed.address) || failed.function == "aclsimRefuseAbsent" {
        last_error::clear();
    }
}

impl Call {
    /// The refusal of something that a card has.
    pub fn refuse_absent(&mut self, what: &str) -> Error {
        let message =
            format!("aclsim lacks {what}; a card has it. The manual's table of operators lists what there is");
        let error = Error::new(ACL_ERROR_API_NOT_SUPPORT, message);
        // After a failure on that thread the adapter drops all work in silence, so no result may be read any more.
        if is_on_queue_thread() {
            self.stop_current_context(error.clone());
        }
        error
    }

    fn is_from_queue(&self) -> bool {
        symbols::is_in_adapter(self.site.address) && is_on_queue_thread()
    }

    /// A script's wait for another device's event, and the event's later destruction, go through two queues that nothing
    /// orders. Which gets here first is chance, on a card too, so the script's order is the one that counts.
    pub fn expect_late_waits(&mut self, event: Handle) {
        if self.is_from_queue() {
            self.keep_for_late_waits(event);
        }
    }

    /// For a wait that has failed with `error`.
    pub fn excuse_late_wait(&mut self, stream: Handle, event: Handle, error: Error) -> Result<()> {
        self.is_from_queue().then(|| self.wait_late(stream, event)).flatten().unwrap_or(Err(error))
    }

    /// For the option that the adapter sets before each call of the single-operator interface. With its queue on, that is
    /// the last moment at which a refusal still reaches the line that asked.
    pub fn check_not_before_single_operator(&mut self) -> Result<()> {
        if HAS_OPERANDS.take() && has_queue() {
            return Err(self.refuse_absent(
                "the operator that torch-npu would run with aclopCompileAndExecute (TASK_QUEUE_ENABLE=0 shows its name)",
            ));
        }
        Ok(())
    }
}
