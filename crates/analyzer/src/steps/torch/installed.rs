//! Asks an installed torch_npu for its schemas.

use std::collections::HashMap;
use std::io::{Read, Seek};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail};

use super::schema::Schema;

/// Importing torch_npu can hang on a machine whose device does not answer.
const TIMEOUT: Duration = Duration::from_secs(120);

/// Importing may print banners, so the answer's lines are marked.
const SCRIPT: &str = "
import sys
sys.path[:] = [entry for entry in sys.path if entry]
import torch, torch_npu
for name in sys.argv[1:]:
    try:
        print('\\nschema:', getattr(torch.ops.npu, 'npu_' + name).default._schema)
    except (AttributeError, RuntimeError):
        pass
";

/// The schema of `npu_{op}` for each operator that has one; `None` if torch_npu cannot be imported.
pub fn schemas(python: Option<&Path>, operators: &[&str]) -> Result<Option<HashMap<String, Schema>>> {
    let program = python.unwrap_or(Path::new("python3"));
    let mut answer = tempfile::tempfile().context("cannot make a temporary file for Python's answer")?;
    let mut command = Command::new(program);
    command.args(["-c", SCRIPT]).args(operators).stdin(Stdio::null()).stdout(answer.try_clone()?).stderr(Stdio::null());
    let mut child = match command.spawn() {
        Ok(child) => child,
        Err(error) if python.is_some() => {
            bail!("--python {} cannot be run: {error}; give a Python executable", program.display())
        }
        Err(_) => return Ok(None),
    };
    let started = Instant::now();
    while child.try_wait()?.is_none() {
        if started.elapsed() > TIMEOUT {
            child.kill()?;
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    if !child.wait()?.success() {
        return Ok(None);
    }
    let mut bytes = Vec::new();
    answer.rewind()?;
    answer.read_to_end(&mut bytes)?;
    let text = String::from_utf8_lossy(&bytes);
    let found = text.lines().filter_map(|line| Schema::parse(line.strip_prefix("schema:")?));
    Ok(Some(found.map(|schema| (schema.name.clone(), schema)).collect()))
}
