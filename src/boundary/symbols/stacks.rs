//! The table of stacks. Each names modules and not only addresses, so it stays true when a plugin is unloaded.

use std::cell::Cell;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard};
use std::time::Duration;

use super::modules::{Modules, Placement, is_in_adapter, is_permanent};
use super::python;
use super::script::{BackwardPasses, Script};
use crate::base::{ADAPTER_LIBRARY, Site, StackId, lock, try_lock_within};

/// Our stand-ins go by the first name under which they were loaded, and the adapter asks for `libge_runner.so`.
const RELAYS: [&str; 6] =
    [ADAPTER_LIBRARY, "libaclsim_adapter.so", "libge_runner.so", "libffi", "_ctypes.", "_cffi_backend."];
const MOST_FRAMES: usize = 128;
/// Recursion can make any number of stacks. Past this many, a new one keeps only its first frame.
const MOST_STACKS: usize = 1 << 18;

static STACKS: LazyLock<Mutex<Stacks>> = LazyLock::new(Mutex::default);

thread_local! {
    /// Its serial and its address, since the tasks of a replay share the serial.
    static RUNNING: Cell<(u32, usize)> = const { Cell::new((0, 0)) };
}

/// Marks the call that this thread is in, while it lives. A callback's calls nest inside a wait.
pub struct Running {
    outer: (u32, usize),
}

impl Running {
    #[inline]
    pub fn start(site: Site) -> Running {
        Running { outer: RUNNING.replace((site.serial, site.address)) }
    }

    pub(super) fn is(site: Site) -> bool {
        site.serial != 0 && (site.serial, site.address) == RUNNING.get()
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
    script: Script,
}

/// How much a call keeps of where it came from.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Address,
    /// The user's line too, where Python calls by way of a relay.
    Line,
    Callers,
}

/// A loaded plugin that has called.
struct Plugin {
    span: Range<usize>,
    /// The one that has no callers.
    stack: StackId,
    relays: bool,
}

#[derive(Default)]
pub struct Stacks {
    pub(super) modules: Modules,
    /// The id of each is its position plus one.
    stacks: Vec<Arc<Stack>>,
    positions: HashMap<Arc<Stack>, usize>,
    /// The position of the one that was last asked for. A line of Python makes several calls in a row.
    latest: usize,
    plugins: Vec<Plugin>,
    passes: BackwardPasses,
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
pub fn complete(site: Site, detail: Detail) -> Site {
    if detail != Detail::Callers && is_permanent(site.address) { site } else { complete_from_table(site, detail) }
}

fn complete_from_table(site: Site, detail: Detail) -> Site {
    if detail == Detail::Callers {
        let callers = callers(site.address + 1);
        return table().with_callers(site, &callers);
    }
    let mut table = table();
    let known = table.plugins.iter().find(|plugin| plugin.span.contains(&site.address));
    let (stack, relays) = known.map(|it| (it.stack, it.relays)).unwrap_or_else(|| table.add_plugin(site));
    if relays && detail == Detail::Line && python::is_present() {
        let script = table.passes.script(1);
        return table.intern(site, &[], script);
    }
    Site { stack, ..site }
}

/// For a launch that a framework's own thread makes: gives it the Python line of its phase one.
#[inline]
pub fn with_line_of(planned: impl FnOnce() -> Option<Site>, launch: Site) -> Site {
    if !is_in_adapter(launch.address) {
        return launch;
    }
    let table = lock(&STACKS);
    match planned().filter(|&planned| table.script(launch).is_none() && table.script(planned).is_some()) {
        // Without a serial it is no running call, whose stack a finding would take.
        Some(planned) => Site { function: launch.function, serial: 0, ..planned },
        None => launch,
    }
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

    pub(super) fn file_name(&self, (_, placement): Code) -> &str {
        placement.and_then(|it| self.modules.files[it.file].name.rsplit('/').next()).unwrap_or_default()
    }

    /// Whether the code only passes on calls from Python, so that its own address says nothing.
    pub(super) fn relays(&self, code: Code) -> bool {
        RELAYS.iter().any(|prefix| self.file_name(code).starts_with(prefix))
    }

    fn add_plugin(&mut self, site: Site) -> (StackId, bool) {
        let (stack, code) = (self.intern(site, &[], Script::default()).stack, self.code(site.address));
        let relays = self.relays(code);
        self.plugins.extend(self.modules.at(site.address).map(|(span, _)| Plugin { span, stack, relays }));
        (stack, relays)
    }

    /// For a call that this thread is in.
    pub(super) fn with_callers(&mut self, site: Site, callers: &[usize]) -> Site {
        let script = if python::is_present() { self.passes.script(MOST_FRAMES) } else { Script::default() };
        self.intern(site, callers, script)
    }

    /// All of the addresses must still hold the code that made the calls.
    fn intern(&mut self, site: Site, callers: &[usize], script: Script) -> Site {
        let callers = callers.iter().map(|&address| self.code(address)).collect();
        let stack = Stack { module: self.code(site.address).1, callers, script };
        if self.stacks.get(self.latest).is_none_or(|latest| **latest != stack) {
            self.latest = self.positions.get(&stack).copied().unwrap_or_else(|| self.add(stack));
        }
        Site { stack: StackId(self.latest as u32 + 1), ..site }
    }

    fn add(&mut self, mut stack: Stack) -> usize {
        if self.stacks.len() >= MOST_STACKS {
            stack.callers = Box::default();
            stack.script.frames.truncate(1);
        }
        *self.positions.entry(Arc::new(stack)).or_insert_with_key(|stack| {
            self.stacks.push(stack.clone());
            self.stacks.len() - 1
        })
    }

    fn stack(&self, site: Site) -> Option<&Arc<Stack>> {
        (site.stack.0 as usize).checked_sub(1).map(|position| &self.stacks[position])
    }

    pub(super) fn script(&self, site: Site) -> Option<&Script> {
        self.stack(site).map(|stack| &stack.script).filter(|script| !script.is_empty())
    }

    /// The site itself, and then its callers.
    pub(super) fn codes(&mut self, site: Site) -> Vec<Code> {
        match self.stack(site) {
            Some(stack) => [(site.address, stack.module)].iter().chain(&stack.callers).copied().collect(),
            None => vec![self.code(site.address)],
        }
    }
}
