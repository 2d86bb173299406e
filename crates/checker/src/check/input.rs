//! Reads a case file whole, so that a malformed line is found before anything runs.

use std::io::{self, BufRead, BufReader};
use std::path::Path;

use anyhow::{Context, Result, anyhow, ensure};
use serde_json::Value;

use super::call::Call;
use super::operators::Operator;
use crate::case::{Case, Status};

pub struct Line {
    pub number: usize,
    pub soc: Option<String>,
    /// The case's `source`, and the rule that it breaks.
    pub origin: String,
    pub status: Status,
    /// Or why it cannot be made.
    pub call: Result<Call, String>,
}

pub fn read(path: &Path) -> Result<Vec<Line>> {
    let cannot_read = || format!("cannot read CASES {}", path.display());
    let reader: Box<dyn BufRead> = if path == "-" {
        Box::new(io::stdin().lock())
    } else {
        Box::new(BufReader::new(std::fs::File::open(path).with_context(cannot_read)?))
    };
    let mut lines = Vec::new();
    for (bytes, number) in reader.split(b'\n').zip(1..) {
        let bytes = bytes.with_context(cannot_read)?;
        let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes).trim_ascii_end();
        if !text.is_empty() {
            lines.push(parse(text, number).with_context(|| format!("{}:{number}", path.display()))?);
        }
    }
    Ok(lines)
}

fn parse(text: &[u8], number: usize) -> Result<Line> {
    ensure!(!text.starts_with(b"\xff\xfe") && !text.starts_with(b"\xfe\xff"), "the file is UTF-16; save it as UTF-8");
    ensure!(text.trim_ascii_start().starts_with(b"{"), "a case must be one JSON object on one line");
    let case: Case<Value> = serde_json::from_slice(text)
        .map_err(|error| anyhow!("{}", error.to_string().replace(" at line 1 column ", " at column ")))?;
    let call = match Operator::named(&case.op) {
        Some(operator) => Call::bind(operator, &case)?.ok_or_else(|| "a shape is not given".to_owned()),
        None => Err(format!("there is no reference for {}", case.op)),
    };
    let origin = case.source.into_iter().chain(case.breaks.map(|rule| format!("breaks `{rule}`")));
    Ok(Line { number, soc: case.soc, origin: origin.collect::<Vec<_>>().join(", "), status: case.status, call })
}
