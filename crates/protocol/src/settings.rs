//! The `ACLSIM_*` environment variables.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use strum::{EnumString, VariantNames};

use super::fault::Fault;
use super::product::Soc;
use super::suppressions::Suppressions;
use super::text::excerpt;

pub const SOC: &str = "ACLSIM_SOC";
pub const THREADS: &str = "ACLSIM_THREADS";
pub const ISA: &str = "ACLSIM_ISA";
pub const DEVICES: &str = "ACLSIM_DEVICES";
pub const DEVICE_MEMORY: &str = "ACLSIM_DEVICE_MEMORY";
pub const REPORT: &str = "ACLSIM_REPORT";
pub const JUNIT: &str = "ACLSIM_JUNIT";
pub const TRACE: &str = "ACLSIM_TRACE";
pub const STOP_ON_ERROR: &str = "ACLSIM_STOP_ON_ERROR";
pub const KEEP_GOING: &str = "ACLSIM_KEEP_GOING";
pub const STACKS: &str = "ACLSIM_STACKS";
pub const CHECKS: &str = "ACLSIM_CHECKS";
pub const SUPPRESSIONS: &str = "ACLSIM_SUPPRESSIONS";
pub const FAULT: &str = "ACLSIM_FAULT";

const MOST_THREADS: usize = 1024;
const MOST_DEVICES: usize = 64;

/// The instruction sets that kernels are written for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Isa {
    Portable,
    Neon,
    Avx2,
    Avx512,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub soc: Soc,
    /// `None` uses every core that the process may run on.
    pub threads: Option<usize>,
    /// The most that kernels may use; `None` takes the best that the CPU has.
    pub isa: Option<Isa>,
    pub devices: usize,
    /// `None` takes the SoC's own capacity.
    pub device_memory: Option<u64>,
    pub report: Option<PathBuf>,
    pub junit: Option<PathBuf>,
    pub trace: Option<PathBuf>,
    pub stop_on_error: bool,
    pub keep_going: bool,
    /// Whether every call keeps its stack, and not only one that causes a finding.
    pub stacks: bool,
    pub checks: bool,
    pub suppressions: Suppressions,
    pub faults: Vec<Fault>,
}

/// A variable whose value is not allowed.
#[derive(Clone, Debug, PartialEq)]
pub struct BadSetting {
    pub variable: &'static str,
    pub value: String,
    pub allowed: String,
}

impl std::fmt::Display for BadSetting {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "{} is {}; it must be {}", self.variable, excerpt(&self.value), self.allowed)
    }
}

impl Settings {
    /// Reads every variable through `lookup`. An empty one counts as unset, and so does a bad one, which is listed.
    pub fn read(lookup: impl Fn(&str) -> Option<OsString>) -> (Settings, Vec<BadSetting>) {
        let mut reader = Reader { lookup, problems: Vec::new() };
        let settings = Settings {
            soc: reader.text(SOC, Soc::named).unwrap_or_default(),
            threads: reader.text(THREADS, |text| count(text, MOST_THREADS)),
            isa: reader.text(ISA, |text| text.parse().map_err(|_| format!("one of {}", Isa::VARIANTS.join(", ")))),
            devices: reader.text(DEVICES, |text| count(text, MOST_DEVICES)).unwrap_or(2),
            device_memory: reader.text(DEVICE_MEMORY, byte_size),
            report: reader.path(REPORT, absolute),
            junit: reader.path(JUNIT, absolute),
            trace: reader.path(TRACE, absolute),
            stop_on_error: reader.text(STOP_ON_ERROR, switch).unwrap_or(false),
            keep_going: reader.text(KEEP_GOING, switch).unwrap_or(false),
            stacks: reader.text(STACKS, switch).unwrap_or(false),
            checks: reader.text(CHECKS, switch).unwrap_or(true),
            suppressions: reader.path(SUPPRESSIONS, Suppressions::read).unwrap_or_default(),
            faults: reader.text(FAULT, |text| text.split(',').map(str::parse).collect()).unwrap_or_default(),
        };
        (settings, reader.problems)
    }
}

impl Default for Settings {
    fn default() -> Settings {
        Settings::read(|_| None).0
    }
}

/// Reads a switch that is not among the [`Settings`], in the same words as theirs. Unset, it is off.
pub fn read_switch(variable: &'static str, lookup: impl Fn(&str) -> Option<OsString>) -> Result<bool, BadSetting> {
    let mut reader = Reader { lookup, problems: Vec::new() };
    let is_on = reader.text(variable, switch).unwrap_or(false);
    reader.problems.pop().map_or(Ok(is_on), Err)
}

struct Reader<L> {
    lookup: L,
    problems: Vec<BadSetting>,
}

impl<L: Fn(&str) -> Option<OsString>> Reader<L> {
    fn path<T>(&mut self, variable: &'static str, parse: impl FnOnce(&Path) -> Result<T, String>) -> Option<T> {
        let value = (self.lookup)(variable).filter(|value| !value.is_empty())?;
        let note = |allowed| self.problems.push(BadSetting { variable, value: value.display().to_string(), allowed });
        parse(Path::new(&value)).map_err(note).ok()
    }

    fn text<T>(&mut self, variable: &'static str, parse: impl FnOnce(&str) -> Result<T, String>) -> Option<T> {
        self.path(variable, |value| parse(value.to_string_lossy().trim()))
    }
}

/// The program may change its working directory before the file is written.
fn absolute(path: &Path) -> Result<PathBuf, String> {
    std::path::absolute(path).map_err(|error| format!("a path ({error})"))
}

fn count(text: &str, most: usize) -> Result<usize, String> {
    text.parse().ok().filter(|count| (1..=most).contains(count)).ok_or_else(|| format!("a number from 1 to {most}"))
}

fn switch(text: &str) -> Result<bool, String> {
    match text.to_ascii_lowercase().as_str() {
        "1" | "on" | "true" | "yes" => Ok(true),
        "0" | "off" | "false" | "no" => Ok(false),
        _ => Err("1 or 0 (also on, off, true, false, yes, no)".to_owned()),
    }
}

fn byte_size(text: &str) -> Result<u64, String> {
    let (digits, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let shift = match unit.trim().to_ascii_uppercase().as_str() {
        "" | "B" => Some(0),
        "K" | "KIB" => Some(10),
        "M" | "MIB" => Some(20),
        "G" | "GIB" => Some(30),
        _ => None,
    };
    let size = shift.and_then(|shift| digits.parse::<u64>().ok()?.checked_mul(1 << shift));
    size.ok_or_else(|| "a whole number of bytes, with K, M or G after it for KiB, MiB or GiB".to_owned())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(variables: &[(&str, &str)]) -> (Settings, Vec<BadSetting>) {
        Settings::read(|name| variables.iter().find(|(key, _)| *key == name).map(|(_, value)| value.into()))
    }

    #[test]
    fn values_are_parsed() {
        let (settings, problems) =
            read(&[(DEVICE_MEMORY, "3M"), (CHECKS, "Off"), (ISA, "AVX2"), (FAULT, "task:2,aclInit"), (SOC, "")]);
        assert_eq!(problems, []);
        assert_eq!((settings.device_memory, settings.checks, settings.isa), (Some(3 << 20), false, Some(Isa::Avx2)));
        assert_eq!((settings.faults.len(), settings.devices, settings.soc), (2, 2, Soc::default()));
    }

    #[test]
    fn a_bad_value_is_named_with_what_is_allowed() {
        let (_, problems) = read(&[(THREADS, "0"), (DEVICE_MEMORY, "99999999999999G")]);
        assert_eq!(problems[0].to_string(), "ACLSIM_THREADS is \"0\"; it must be a number from 1 to 1024");
        assert_eq!(problems[1].variable, DEVICE_MEMORY);
    }
}
