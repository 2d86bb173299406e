//! The JSON report, and a finding as it is printed.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::kind::{Kind, Severity};
use super::text::Printable;

pub const VERSION: u32 = 1;
/// The largest report that is read back, in MiB.
pub const LARGEST: u64 = 256;
/// How many of the calls that led to a site are shown, and tell findings apart.
pub const SHOWN_FRAMES: usize = 16;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    pub version: u32,
    pub findings: Vec<Finding>,
    /// The failures that were injected on request.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub injected: Vec<Injection>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub kind: Kind,
    pub severity: Severity,
    pub message: String,
    pub count: u64,
    /// The offending call first, then the related ones.
    pub sites: Vec<Site>,
    pub fix: String,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Site {
    pub role: String,
    /// The function of the C API that was called.
    pub function: String,
    #[serde(flatten)]
    pub place: Frame,
    /// The calls in the program that led here, innermost first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub frames: Vec<Frame>,
}

/// A call in the program.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Frame {
    pub file: Option<String>,
    pub line: Option<u32>,
    /// The program's function that made the call.
    pub caller: Option<String>,
    pub module: Option<String>,
    /// The call's address within `module`, as `addr2line` takes it.
    pub offset: u64,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Injection {
    pub status: i32,
    pub site: Site,
}

impl Default for Report {
    fn default() -> Report {
        Report { version: VERSION, findings: Vec::new(), injected: Vec::new() }
    }
}

impl Report {
    pub fn to_json(&self) -> String {
        // Plain structs with string keys always serialise.
        serde_json::to_string_pretty(self).unwrap_or_default() + "\n"
    }
}

/// A site is its place, with more.
impl std::ops::Deref for Site {
    type Target = Frame;

    fn deref(&self) -> &Frame {
        &self.place
    }
}

impl Site {
    /// A new, indented line for each frame.
    pub fn frame_lines(&self) -> String {
        self.frames.iter().map(|frame| format!("\n        from {frame}")).collect()
    }
}

impl Frame {
    /// `file:line`, or the module and offset without debug information.
    pub fn location(&self) -> String {
        match (&self.file, self.line, &self.module) {
            (Some(file), Some(line), _) => format!("{file}:{line}"),
            (_, _, Some(module)) => format!("{module}+{:#x}", self.offset),
            _ => format!("{:#x}", self.offset),
        }
    }
}

impl fmt::Display for Frame {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}", Printable(self.location()))?;
        self.caller.as_ref().map_or(Ok(()), |caller| write!(out, " in {}", Printable(caller)))
    }
}

impl fmt::Display for Site {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} at {}", Printable(&self.function), self.place)
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "aclsim: {}: {}: {}", self.severity, self.kind, Printable(&self.message))?;
        if self.count > 1 {
            write!(out, " ({} times)", self.count)?;
        }
        for site in &self.sites {
            write!(out, "\n    {}: {site}{}", site.role, site.frame_lines())?;
        }
        write!(out, "\n    fix: {}", self.fix)
    }
}

#[cfg(test)]
pub(crate) mod samples {
    use super::*;

    /// At line 17 of `file`, which is its message too.
    pub fn finding(kind: Kind, file: &str) -> Finding {
        let frame = |file: &str, line, caller: &str, module: &str| Frame {
            file: Some(file.into()),
            line: Some(line),
            caller: Some(caller.into()),
            module: Some(module.into()),
            offset: 0,
        };
        let (place, frames) =
            (frame(file, 17, "warm_up", "/lib/pool.so"), vec![frame("app.c", 30, "serve", "/bin/app")]);
        let sites = vec![Site { role: "call".into(), function: "aclrtFree".into(), place, frames }];
        Finding { kind, severity: kind.severity(), message: file.into(), count: 1, sites, fix: kind.fix().into() }
    }
}
