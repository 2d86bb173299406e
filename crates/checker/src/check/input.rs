//! Reads a case file whole, so that a malformed line is found before anything runs.

use std::io;
use std::path::Path;

use aclsim_protocol::input;
use anyhow::{Context, Result, anyhow, ensure};
use serde_json::Value;

use super::bind::bind;
use super::call::Call;
use super::own;
use super::roles::Roles;
use super::signature::Signatures;
use crate::case::{Case, ForAclsim, Status};

const MOST_MEBIBYTES: u64 = 256;

const NO_SHAPE: &str = "a shape is not given";

pub struct Line {
    pub number: usize,
    pub operator: String,
    pub soc: Option<String>,
    /// The case's `source`, and the rule that it breaks.
    pub origin: String,
    pub status: Status,
    pub for_aclsim: ForAclsim,
    /// Or why it cannot be made.
    pub call: Result<Call, String>,
}

pub fn read(path: &Path, signatures: &Signatures) -> Result<Vec<Line>> {
    let contents = if path == "-" {
        input::read_from(io::stdin().lock(), MOST_MEBIBYTES)
    } else {
        input::read(path, MOST_MEBIBYTES)
    };
    let contents = contents.with_context(|| format!("cannot read CASES {}", path.display()))?;
    let mut lines = Vec::new();
    for (bytes, number) in contents.split(|&byte| byte == b'\n').zip(1..) {
        let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_end();
        if !text.is_empty() {
            lines.push(parse(text, number, signatures).with_context(|| format!("{}:{number}", path.display()))?);
        }
    }
    Ok(lines)
}

fn states_results(case: &Case<Value>) -> bool {
    let mut members =
        case.args.values().flat_map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice));
    members.any(|member| member.get("expect").is_some())
}

pub fn parse(text: &[u8], number: usize, signatures: &Signatures) -> Result<Line> {
    ensure!(!text.starts_with(b"\xff\xfe") && !text.starts_with(b"\xfe\xff"), "the file is UTF-16; save it as UTF-8");
    ensure!(text.trim_ascii_start().starts_with(b"{"), "a case must be one JSON object on one line");
    let mut case: Case<Value> = serde_json::from_slice(text)
        .map_err(|error| anyhow!("{}", error.to_string().replace(" at line 1 column ", " at column ")))?;
    let bound = signatures.get(&case.op).map(|signature| bind(signature, &case));
    let has_results = states_results(&case) || Roles::of(&case.op).is_some();
    let has_values = has_results && matches!(bound, Some(Ok(_)));
    if let Some(declared) = case.signature.take().filter(|_| !has_values) {
        let signature = own::signature(&declared).context("signature")?;
        // A model may name a dtype or a format that the C API lacks, which is a reason to skip the case.
        let call = own::call(&signature, &mut case).map_err(|error| format!("{}: {error:#}", case.op));
        return Ok(line(case, number, call.and_then(|call| call.ok_or_else(|| NO_SHAPE.to_owned()))));
    }
    let call = match bound {
        None => Err(format!("there is no signature for {}", case.op)),
        Some(Ok(call)) => call.ok_or_else(|| NO_SHAPE.to_owned()),
        Some(Err(error)) if has_results => return Err(error),
        // A file that loaded while aclsim lacked the operator must not be refused once aclsim has it.
        Some(Err(error)) => Err(format!("{}: {error:#}", case.op)),
    };
    Ok(line(case, number, call))
}

fn line(case: Case<Value>, number: usize, call: Result<Call, String>) -> Line {
    let origin = case.source.into_iter().chain(case.breaks.map(|rule| format!("breaks `{rule}`")));
    let Case { op: operator, soc, status, for_aclsim, .. } = case;
    Line { number, operator, soc, origin: origin.collect::<Vec<_>>().join(", "), status, for_aclsim, call }
}
