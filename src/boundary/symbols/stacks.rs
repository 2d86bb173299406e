//! The table of stacks. Each names modules and not only addresses, so it stays true when a plugin is unloaded.

use std::cell::Cell;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard};
use std::time::Duration;

use super::modules::{Modules, Placement, is_permanent};
use crate::base::{Site, StackId, lock, try_lock_within};

const MOST_FRAMES: usize = 128;
/// Recursion can make any number of stacks. Past this many, a new one keeps only its first frame.
const MOST_STACKS: usize = 1 << 18;

static STACKS: LazyLock<Mutex<Stacks>> = LazyLock::new(Mutex::default);

thread_local! {
    static RUNNING: Cell<u32> = const { Cell::new(0) };
}

/// Marks the call that this thread is in, while it lives. A callback's calls nest inside a wait.
pub struct Running {
    outer: u32,
}

impl Running {
    #[inline]
    pub fn start(site: Site) -> Running {
        Running { outer: RUNNING.replace(site.serial) }
    }

    pub(super) fn is(site: Site) -> bool {
        site.serial != 0 && site.serial == RUNNING.get()
    }
}

impl Drop for Running {
    #[inline]
    fn drop(&mut self) {
        RUNNING.set(self.outer);
    }
}

/// A code address, with the module that was there; there is none for generated code.
pub(super) type Code = (usize, Option<Placement>);

/// What a site's own address leaves out.
#[derive(PartialEq, Eq, Hash)]
struct Stack {
    module: Option<Placement>,
    callers: Box<[Code]>,
}

#[derive(Default)]
pub struct Stacks {
    pub(super) modules: Modules,
    /// The id of each is its position plus one.
    stacks: Vec<Arc<Stack>>,
    ids: HashMap<Arc<Stack>, StackId>,
    /// For each loaded plugin that has called, the stack that has no callers.
    plugins: Vec<(Range<usize>, StackId)>,
}

/// The table, up to date with what has been unloaded.
pub(super) fn table() -> MutexGuard<'static, Stacks> {
    let mut stacks = lock(&STACKS);
    if stacks.modules.refresh() {
        stacks.plugins.clear();
    }
    stacks
}

/// While this is held, no thread is inside the table, or inside the loader on its behalf.
pub fn hold_for_fork(patience: Duration) -> Option<MutexGuard<'static, Stacks>> {
    try_lock_within(&STACKS, patience)
}

/// For the call that is starting: notes now what could not be worked out later.
#[inline]
pub fn complete(site: Site, with_callers: bool) -> Site {
    if !with_callers && is_permanent(site.address) { site } else { complete_from_table(site, with_callers) }
}

fn complete_from_table(site: Site, with_callers: bool) -> Site {
    if with_callers {
        let callers = callers(site.address + 1);
        return table().with_callers(site, &callers);
    }
    let mut table = table();
    if let Some(&(_, stack)) = table.plugins.iter().find(|(span, _)| span.contains(&site.address)) {
        return Site { stack, ..site };
    }
    let site = table.with_callers(site, &[]);
    let span = table.modules.at(site.address).map(|(span, _)| span);
    table.plugins.extend(span.map(|span| (span, site.stack)));
    site
}

/// The calls on this thread's stack that led to the frame which is at `instruction`, innermost first.
pub fn callers(instruction: usize) -> Vec<usize> {
    let (mut callers, mut has_passed) = (Vec::new(), false);
    let visit = |frame: &backtrace::Frame| {
        let address = frame.ip().addr();
        // One byte back lands in the calling instruction.
        callers.extend(address.checked_sub(1).filter(|_| has_passed));
        has_passed |= address == instruction;
        callers.len() < MOST_FRAMES
    };
    // SAFETY: on Linux this calls `_Unwind_Backtrace`, which is thread-safe; only resolving symbols needs the lock.
    unsafe { backtrace::trace_unsynchronized(visit) };
    callers
}

impl Stacks {
    pub(super) fn code(&mut self, address: usize) -> Code {
        (address, self.modules.at(address).map(|(_, placement)| placement))
    }

    /// All of the addresses must still hold the code that made the calls.
    pub(super) fn with_callers(&mut self, site: Site, callers: &[usize]) -> Site {
        let callers = callers.iter().map(|&address| self.code(address)).collect();
        let mut stack = Stack { module: self.code(site.address).1, callers };
        if self.stacks.len() >= MOST_STACKS && !self.ids.contains_key(&stack) {
            stack.callers = Box::default();
        }
        let stack = *self.ids.entry(Arc::new(stack)).or_insert_with_key(|stack| {
            self.stacks.push(stack.clone());
            StackId(self.stacks.len() as u32)
        });
        Site { stack, ..site }
    }

    /// The site itself, and then its callers.
    pub(super) fn codes(&mut self, site: Site) -> Vec<Code> {
        match (site.stack.0 as usize).checked_sub(1).map(|position| &self.stacks[position]) {
            Some(stack) => [(site.address, stack.module)].iter().chain(&stack.callers).copied().collect(),
            None => vec![self.code(site.address)],
        }
    }
}
