//! The platform that the user asks for, in our spellings and those of the vendor's test workflow.

use anyhow::{Result, bail};

use crate::platform;

pub struct Target {
    pub soc: Option<String>,
    pub architecture: Option<i64>,
    pub cores: Option<u32>,
    pub ub_size: Option<u64>,
}

impl Target {
    pub fn new(soc: Option<&str>, architecture: Option<i64>, cores: Option<u32>, ub_size: Option<u64>) -> Result<Self> {
        let known = platform::architectures();
        if let Some(number) = architecture.filter(|number| !known.contains(number)) {
            bail!("--npu-arch {number} is not known; the architectures are {known:?}");
        }
        if let (Some(soc), Some(number)) = (soc, architecture)
            && let Some(own) = platform::soc_of_chip(soc).and_then(platform::architecture).filter(|own| *own != number)
        {
            bail!("--platform {soc} has architecture {own}, but --npu-arch is {number}; give one of the two");
        }
        Ok(Self { soc: soc.map(str::to_ascii_lowercase), architecture, cores, ub_size })
    }
}

/// `2201`, `DAV_2201` or `dav-2201`.
pub fn parse_architecture(text: &str) -> Result<i64, String> {
    let lower = text.to_ascii_lowercase();
    let number = lower.strip_prefix("dav").map_or(&*lower, |rest| rest.trim_start_matches(['_', '-']));
    number.parse().map_err(|_| "give an architecture such as 2201 or DAV_2201".to_owned())
}

/// Bytes, or kibibytes with a unit. The workflow counts in kibibytes with none, and no buffer is under 1,024 bytes.
pub fn parse_size(text: &str) -> Result<u64, String> {
    let (digits, unit) = text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()));
    let bytes = digits.parse::<u64>().ok().and_then(|count| match &*unit.trim().to_ascii_lowercase() {
        "" if count < 1024 => Some(count * 1024),
        "" | "b" => Some(count),
        "k" | "kb" | "kib" => count.checked_mul(1024),
        _ => None,
    });
    bytes.filter(|&bytes| bytes > 0).ok_or_else(|| "give a positive size such as 196608 or 192KB".to_owned())
}
