//! `aclsim/aclsim.h`: what a unit test needs from the simulator itself. The card has none of these.

use std::ffi::{c_char, c_void};

use crate::base::status::ACL_ERROR_INVALID_PARAM;
use crate::base::{Error, Kind, Result, Soc};
use crate::boundary::{Call, Layer, Out, Text, c_types::*};
use aclsim_protocol::report;
use aclsim_protocol::text::excerpt;

/// One call that has a part in a finding. The strings are valid until `aclsimClearFindings`.
#[repr(C)]
pub struct aclsimSite {
    /// "call" for the offending call, else "other-access", "allocation", "free" and so on.
    pub role: *const c_char,
    /// The function of the C API that was called.
    pub function: *const c_char,
    /// Empty, and `line` 0, without debug information.
    pub file: *const c_char,
    pub line: u32,
}

/// One finding. The strings are valid until `aclsimClearFindings`.
#[repr(C)]
pub struct aclsimFinding {
    /// Such as "missing-sync".
    pub kind: *const c_char,
    /// "error" or "warning".
    pub severity: *const c_char,
    pub message: *const c_char,
    /// How often it has happened.
    pub count: u64,
    /// The offending call, which is also site 0.
    pub site: aclsimSite,
    pub siteCount: usize,
}

fn invalid(name: &str, value: impl std::fmt::Display, allowed: impl std::fmt::Display) -> Error {
    Error::new(ACL_ERROR_INVALID_PARAM, format!("{name} is {value}; it must be {allowed}"))
}

fn nth<'a, T>(name: &str, items: &'a [T], index: usize) -> Result<&'a T> {
    items.get(index).ok_or_else(|| invalid(name, index, format_args!("below {}", items.len())))
}

fn lend_site(call: &Call, site: &report::Site) -> aclsimSite {
    let file = call.lend(site.file.as_deref().unwrap_or_default());
    aclsimSite { role: call.lend(&site.role), function: call.lend(&site.function), file, line: site.line.unwrap_or(0) }
}

/// The number of different findings so far.
#[unsafe(no_mangle)]
pub extern "C" fn aclsimGetFindingCount() -> usize {
    Layer::Simulator.create("aclsimGetFindingCount", |call| Ok(call.reporter().findings().len())).unwrap_or(0)
}

/// How often findings of one kind have happened, repeats included; -1 if there is no such kind.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclsimCountFindings(kind: *const c_char) -> i64 {
    // SAFETY: by the C contract it is null or a string.
    let kind = unsafe { Text::new("kind", kind) };
    let count = Layer::Simulator.create("aclsimCountFindings", |call| {
        let name = kind.read(call)?.to_string_lossy();
        let kind: Kind =
            name.parse().map_err(|_| invalid("kind", excerpt(&*name), "a kind of finding, such as \"leak\""))?;
        Ok(call.reporter().occurrences(kind))
    });
    count.map_or(-1, u64::cast_signed)
}

/// Reads a finding; they are numbered from 0 in the order in which they first happened.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclsimGetFinding(index: usize, finding: *mut aclsimFinding) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("finding", finding) };
    Layer::Simulator.produce("aclsimGetFinding", out, |call| {
        let reporter = call.reporter();
        let report::Finding { kind, severity, message, count, sites, .. } = nth("index", reporter.findings(), index)?;
        Ok(aclsimFinding {
            kind: call.lend(kind.into()),
            severity: call.lend(severity.into()),
            message: call.lend(message),
            count: *count,
            site: lend_site(call, &sites[0]),
            siteCount: sites.len(),
        })
    })
}

/// Reads one of the calls that have a part in a finding.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclsimGetFindingSite(index: usize, siteIndex: usize, site: *mut aclsimSite) -> aclError {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("site", site) };
    Layer::Simulator.produce("aclsimGetFindingSite", out, |call| {
        let reporter = call.reporter();
        Ok(lend_site(call, nth("siteIndex", &nth("index", reporter.findings(), index)?.sites, siteIndex)?))
    })
}

/// A finding as the JSON report has it, with one more field, `text`, as it is printed. Null if there is no such
/// finding.
#[unsafe(no_mangle)]
pub extern "C" fn aclsimGetFindingJson(index: usize) -> *const c_char {
    let json = Layer::Simulator.create("aclsimGetFindingJson", |call| {
        let reporter = call.reporter();
        let finding = nth("index", reporter.findings(), index)?;
        let mut fields = serde_json::json!(finding);
        fields["text"] = finding.to_string().into();
        Ok(call.lend(&fields.to_string()))
    });
    json.unwrap_or(std::ptr::null())
}

/// Takes back `count` of the times that one finding has happened. With the last it is gone, and later ones move up.
#[unsafe(no_mangle)]
pub extern "C" fn aclsimDismissFinding(index: usize, count: u64) -> aclError {
    Layer::Simulator.call("aclsimDismissFinding", |call| {
        let mut reporter = call.reporter();
        let most = nth("index", reporter.findings(), index)?.count;
        if !(1..=most).contains(&count) {
            return Err(invalid("count", count, format_args!("from 1 to {most}")));
        }
        reporter.dismiss(index, count);
        Ok(())
    })
}

/// Forgets all findings, in the report too, so that a test which expects one can still pass under `aclsim run`.
#[unsafe(no_mangle)]
pub extern "C" fn aclsimClearFindings() -> aclError {
    Layer::Simulator.call("aclsimClearFindings", |call| {
        call.clear_findings();
        Ok(())
    })
}

/// Chooses the product or SoC for all later calls of the process, in place of `ACLSIM_SOC`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclsimSetProduct(name: *const c_char) -> aclError {
    // SAFETY: by the C contract it is null or a string.
    let name = unsafe { Text::new("name", name) };
    Layer::Simulator.call("aclsimSetProduct", |call| {
        let name = name.read(call)?.to_string_lossy();
        call.choose_soc(Soc::named(&name).map_err(|allowed| invalid("name", excerpt(&*name), allowed))?);
        Ok(())
    })
}

/// Sets the capacity of each device, so that a test can run out of memory; 0 restores the SoC's own.
#[unsafe(no_mangle)]
pub extern "C" fn aclsimSetDeviceMemory(bytes: u64) -> aclError {
    Layer::Simulator.call("aclsimSetDeviceMemory", |call| {
        call.choose_device_memory(Some(bytes).filter(|&bytes| bytes > 0));
        Ok(())
    })
}

/// Adds faults in the syntax of `ACLSIM_FAULT`, counted from now: "aclrtMalloc:2" fails the second call of that
/// function, and "task" makes the next operator fault on its stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclsimInjectFault(faults: *const c_char) -> aclError {
    // SAFETY: by the C contract it is null or a string.
    let text = unsafe { Text::new("faults", faults) };
    Layer::Simulator.call("aclsimInjectFault", |call| {
        let text = text.read(call)?.to_string_lossy();
        let faults = text.split(',').map(str::parse).collect::<Result<_, String>>();
        call.inject(faults.map_err(|allowed| invalid("faults", excerpt(&*text), allowed))?);
        Ok(())
    })
}

/// Drops the faults that have not happened yet.
#[unsafe(no_mangle)]
pub extern "C" fn aclsimClearFaults() -> aclError {
    Layer::Simulator.call("aclsimClearFaults", |call| {
        call.clear_faults();
        Ok(())
    })
}

/// For an allocator that hands out a block of its device memory. The block counts as unwritten, and an operand or a
/// copy that starts in it must end in it.
#[unsafe(no_mangle)]
pub extern "C" fn aclsimMarkAllocated(ptr: *const c_void, size: usize) -> aclError {
    Layer::Simulator.call("aclsimMarkAllocated", |call| call.mark_block(ptr.addr(), size, true))
}

/// For an allocator that takes such a block back. Work that is queued already may still use it, and later calls may
/// not.
#[unsafe(no_mangle)]
pub extern "C" fn aclsimMarkFreed(ptr: *const c_void) -> aclError {
    Layer::Simulator.call("aclsimMarkFreed", |call| call.mark_freed(ptr.addr()))
}

/// `aclsimMarkAllocated` without the bounds, for an allocator whose blocks stay in use after it has taken them back.
#[unsafe(no_mangle)]
pub extern "C" fn aclsimMarkUnwritten(ptr: *const c_void, size: usize) -> aclError {
    Layer::Simulator.call("aclsimMarkUnwritten", |call| call.mark_block(ptr.addr(), size, false))
}

/// For a stand-in of a function that aclsim lacks: leaves a message that says so, and returns a status that is never 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclsimRefuseAbsent(name: *const c_char) -> aclError {
    // SAFETY: by the C contract it is null or a string.
    let name = unsafe { Text::new("name", name) };
    Layer::Simulator.call("aclsimRefuseAbsent", |call| {
        let name = excerpt(&*name.read(call)?.to_string_lossy());
        Err(call.refuse_absent(&name))
    })
}
