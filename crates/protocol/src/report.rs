//! The JSON report, and a finding as it is printed.

use std::fmt;
use std::io;
use std::path::Path;

use serde::{Deserialize, Serialize};

use super::kind::{Kind, Severity};

pub const VERSION: u32 = 1;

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

/// Replaces the file in one step, so that a crash never leaves half a report.
pub fn write_whole(path: &Path, contents: &str) -> io::Result<()> {
    // A link, a pipe or a device such as /dev/stdout must be written through, not replaced.
    if path.symlink_metadata().is_ok_and(|metadata| !metadata.is_file()) {
        return std::fs::write(path, contents);
    }
    let draft = path.with_file_name(format!(".aclsim-{}.tmp", std::process::id()));
    std::fs::write(&draft, contents).and_then(|()| std::fs::rename(&draft, path)).or_else(|_| {
        let _ = std::fs::remove_file(&draft);
        // The folder may be closed to new files while the file itself is writable.
        std::fs::write(path, contents)
    })
}

impl Site {
    /// `file:line`, or the module and offset without debug information.
    pub fn location(&self) -> String {
        match (&self.file, self.line, &self.module) {
            (Some(file), Some(line), _) => format!("{file}:{line}"),
            (_, _, Some(module)) => format!("{module}+{:#x}", self.offset),
            _ => format!("{:#x}", self.offset),
        }
    }
}

impl fmt::Display for Site {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} at {}", self.function, self.location())?;
        self.caller.as_ref().map_or(Ok(()), |caller| write!(out, " in {caller}"))
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "aclsim: {}: {}: {}", self.severity, self.kind, self.message)?;
        if self.count > 1 {
            write!(out, " ({} times)", self.count)?;
        }
        for site in &self.sites {
            write!(out, "\n    {}: {site}", site.role)?;
        }
        write!(out, "\n    fix: {}", self.fix)
    }
}
