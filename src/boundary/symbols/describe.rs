//! Which frames of a stack are the program's own, and how a report shows them.

use super::modules::{is_in_adapter, is_in_program};
use super::script::Script;
use super::stacks::{Code, Running, Stacks, callers, table};
use crate::base::{BACKWARD, Role, Site};
use aclsim_protocol::report::{self, Frame};

const SYSTEM_LIBRARIES: [&str; 8] =
    ["libc.", "libc-", "libstdc++", "libc++", "libasan", "libtsan", "libpthread", "ld-linux"];

pub fn describe(site: Site, role: Role) -> report::Site {
    let mut table = table();
    let (place, frames) = match table.script(site).cloned() {
        Some(script) => in_script(&mut table, site, &script),
        None => in_native_code(&mut table, site),
    };
    report::Site { role: <&str>::from(role).to_owned(), function: site.function.to_owned(), place, frames }
}

/// An extension that has line numbers keeps its own frames, before Python's. Any other code is only passing a call on.
fn in_script(table: &mut Stacks, site: Site, script: &Script) -> (Frame, Vec<Frame>) {
    let code @ (address, placement) = table.codes(site)[0];
    let mut frames = Vec::from_iter(script.frames.iter().map(|frame| Frame {
        file: Some(frame.file.clone()),
        line: Some(frame.line),
        caller: Some(frame.function.clone()),
        ..Frame::default()
    }));
    let mut place = if !table.relays(code) && table.frames(code).iter().any(|frame| frame.file.is_some()) {
        let (place, mut callers) = in_native_code(table, site);
        // The interpreter's own frames say nothing that Python's do not.
        callers.retain(|caller| caller.module == place.module);
        frames.splice(..0, callers);
        place
    } else {
        let module = placement.map(|it| table.modules.files[it.file].name.clone());
        let offset = address.wrapping_sub(placement.map_or(0, |it| it.base)) as u64;
        Frame { module, offset, ..if frames.is_empty() { Frame::default() } else { frames.remove(0) } }
    };
    if script.is_backward {
        place.caller = Some(place.caller.map_or(BACKWARD.to_owned(), |caller| format!("{caller}, in {BACKWARD}")));
    }
    (place, frames)
}

fn in_native_code(table: &mut Stacks, site: Site) -> (Frame, Vec<Frame>) {
    let mut codes = table.codes(site);
    // A callback's stack goes on into the library, and from there into whichever thread happened to run it.
    let own = table.code((describe as *const ()).addr());
    if !is_in_program(own.0) {
        codes.truncate(codes.iter().skip(1).position(|code| code.1 == own.1).map_or(usize::MAX, |at| at + 1));
    }
    // The program's entry point calls the C library, which calls `main`.
    if let [_, .., outer, last] = codes[..]
        && table.is_in_system_library(outer)
        && is_in_program(last.0)
    {
        codes.pop();
    }
    let mut frames = table.frames(codes[0]);
    let place = frames.drain(..=shown(&frames)).next_back().unwrap_or_default();
    for &code in &codes[1..] {
        if !table.is_in_system_library(code) {
            frames.extend(table.frames(code));
        }
    }
    frames.retain(|frame| {
        !is_in_system_header(frame) && !frame.file.as_ref().is_some_and(|it| it.starts_with("/rustc/"))
    });
    (place, frames)
}

/// Gives a site its stack, if it is the call that this thread is in.
pub fn trace_back(site: Site) -> Site {
    if !Running::is(site) {
        return site;
    }
    // Behind the adapter there is only PyTorch, whose libraries take long to read.
    if is_in_adapter(site.address) {
        return table().with_callers(site, &[]);
    }
    let (callers, mut table) = (callers(site.address + 1), table());
    let code = table.code(site.address);
    // Without optimisation, every `std::unique_ptr` calls its deleter from one line of a system header.
    if table.is_in_system_header(code) {
        table.first_in_program(site, &callers)
    } else {
        table.with_callers(site, &callers)
    }
}

/// `site`, or the first of its callers that is the program's own code, with the rest of them as its stack.
pub fn first_in_program(site: Site, callers: &[usize]) -> Site {
    table().first_in_program(site, callers)
}

/// A call from inside `std::unique_ptr` is best shown at the program's line that it was inlined into.
fn shown(inlined: &[Frame]) -> usize {
    inlined.iter().position(|frame| frame.file.is_some() && !is_in_system_header(frame)).unwrap_or(inlined.len() - 1)
}

fn is_in_system_header(frame: &Frame) -> bool {
    frame.file.as_ref().is_some_and(|file| file.starts_with("/usr/include/") || file.contains("/include/c++/"))
}

impl Stacks {
    fn first_in_program(&mut self, site: Site, callers: &[usize]) -> Site {
        let addresses = [&[site.address], callers].concat();
        let is_own = |&address: &usize| {
            let code = self.code(address);
            !self.is_in_system_library(code) && !self.is_in_system_header(code)
        };
        let first = addresses.iter().position(is_own).unwrap_or(0);
        self.with_callers(Site { address: addresses[first], ..site }, &addresses[first + 1..])
    }

    fn frames(&mut self, (address, placement): Code) -> Vec<Frame> {
        match placement {
            Some(it) => self.modules.files[it.file].frames(address.wrapping_sub(it.base) as u64).to_vec(),
            None => vec![Frame { offset: address as u64, ..Frame::default() }],
        }
    }

    fn is_in_system_header(&mut self, code: Code) -> bool {
        let frames = self.frames(code);
        is_in_system_header(&frames[shown(&frames)])
    }

    fn is_in_system_library(&self, code: Code) -> bool {
        SYSTEM_LIBRARIES.iter().any(|prefix| self.file_name(code).starts_with(prefix))
    }
}
