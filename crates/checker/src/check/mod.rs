//! `aclsim check`: runs cases through the C ABI of a library, and compares statuses and values.

mod call;
mod data;
mod expected;
mod fill;
mod input;
mod library;
mod number;
mod operators;
mod program;
mod reference;
mod session;
mod wire;
mod worker;

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Result, ensure};

use crate::case::Status;
use call::Call;
use data::Data;
use input::Line;
use program::Difference;
use session::Session;
use wire::{Reply, Request};

pub use worker::serve;

/// The hidden subcommand that must hand its arguments to [`serve`].
pub const WORKER_COMMAND: &str = "check-worker";

#[derive(Debug, clap::Args)]
pub struct CheckArgs {
    /// A file with one case on each line, or - for standard input
    #[arg(value_name = "CASES")]
    pub cases: PathBuf,
    /// A shared library, or a CANN toolkit's folder [default: aclsim's own library]
    #[arg(long, value_name = "PATH")]
    pub library: Option<PathBuf>,
    /// Chooses the values that the tensors are filled with
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// How long the library may take over one case
    #[arg(long, value_name = "SECONDS", default_value_t = 60, value_parser = clap::value_parser!(u64).range(1..=86_400))]
    pub timeout: u64,
    /// Write each difference's program to DIR/line-N.c instead of printing it
    #[arg(long, value_name = "DIR")]
    pub out: Option<PathBuf>,
    /// Let the library's own output through to standard error
    #[arg(long)]
    pub verbose: bool,
}

/// The product of a SoC, or of a product's own name; `None` for an unknown one.
pub type ProductOf = fn(&str) -> Option<&'static str>;

enum Verdict {
    ValuesAgree,
    StatusAgrees,
    Differs { headline: String, program: String },
    Skipped(String),
}

/// The exit code is a failure if there is a difference. It is an error if nothing could be checked.
pub fn run(args: &CheckArgs, library: &Path, product_of: ProductOf) -> Result<ExitCode> {
    let mut lines = input::read(&args.cases)?;
    ensure!(!lines.is_empty(), "{} has no case, so nothing was checked", args.cases.display());
    let mut checker = Checker { args, files: library::files(library)?, product_of, session: None };
    if let Some(out) = &args.out {
        fs::create_dir_all(out).with_context(|| format!("cannot make --out {}", out.display()))?;
    }
    // Each SoC needs a process of its own.
    lines.sort_by(|a, b| a.soc.cmp(&b.soc));

    let mut stdout = io::stdout().lock();
    let (mut values, mut statuses, mut differences, mut skipped) = (0, 0, 0, BTreeMap::<String, usize>::new());
    for line in &lines {
        match checker.check(line)? {
            Verdict::ValuesAgree => values += 1,
            Verdict::StatusAgrees => statuses += 1,
            Verdict::Skipped(reason) => *skipped.entry(reason).or_default() += 1,
            Verdict::Differs { headline, program } => {
                differences += 1;
                if let Some(out) = &args.out {
                    let file = out.join(format!("line-{}.c", line.number));
                    fs::write(&file, program).with_context(|| format!("cannot write {}", file.display()))?;
                    writeln!(stdout, "{headline}")?;
                } else {
                    writeln!(stdout, "{program}")?;
                }
            }
        }
    }
    for (reason, count) in &skipped {
        writeln!(stdout, "{count} skipped: {reason}")?;
    }
    let (held, skipped) = (values + statuses, skipped.values().sum::<usize>());
    writeln!(
        stdout,
        "{held} hold ({values} with values, {statuses} by status), {differences} differ, {skipped} skipped"
    )?;
    ensure!(held + differences > 0, "every case was skipped, so nothing was checked");
    Ok(if differences > 0 { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}

struct Checker<'a> {
    args: &'a CheckArgs,
    files: Vec<PathBuf>,
    product_of: ProductOf,
    session: Option<Session>,
}

impl Checker<'_> {
    fn check(&mut self, line: &Line) -> Result<Verdict> {
        let call = match &line.call {
            Ok(call) => call,
            Err(reason) => return Ok(Verdict::Skipped(reason.clone())),
        };
        let wanted = line.soc.as_deref();
        if let Some(soc) = wanted.filter(|soc| (self.product_of)(soc).is_none()) {
            return Ok(Verdict::Skipped(format!("{soc} is not a known product")));
        }
        let mut session = match self.session.take().filter(|session| session.wanted.as_deref() == wanted) {
            Some(session) => session,
            None => Session::start(&self.files, wanted, Duration::from_secs(self.args.timeout), self.args.verbose)?,
        };
        let (verdict, is_usable) = match (wanted, &session.soc) {
            (Some(wanted), Some(soc)) if (self.product_of)(wanted) != (self.product_of)(soc) => {
                (Verdict::Skipped(format!("the case is for {wanted} and the device is {soc}")), true)
            }
            _ => self.compare(line, call, &mut session),
        };
        self.session = is_usable.then_some(session);
        Ok(verdict)
    }

    /// Also says whether the session can go on: a device that has failed once fails all that follows.
    fn compare(&self, line: &Line, call: &Call, session: &mut Session) -> (Verdict, bool) {
        let soc = session.soc.clone().filter(|soc| (self.product_of)(soc).is_some());
        let data = line.status.allows(0).then(|| Data::new(call, self.args.seed)).flatten();
        let expected = data.as_ref().and_then(|data| reference::expect(data, soc.as_deref().and_then(self.product_of)));
        let data = data.as_ref().filter(|_| expected.is_some());
        let buffers: Vec<&[u8]> =
            data.iter().flat_map(|data| data.tensors()).map(|(_, tensor)| &tensor.bytes[..]).collect();

        let (reply, memory) = session.exchange(&Request::of(call), &buffers);
        let is_usable = !matches!(reply, Reply::Failed(_));
        let (problem, mismatch) = match reply {
            Reply::Missing => return (Verdict::Skipped(format!("the library has no {}", call.operator.name)), true),
            Reply::Failed(problem) => (problem, None),
            Reply::Planned(code, message) if !line.status.allows(code) => {
                let wanted =
                    if line.status == Status::Refused { "a refusal".to_owned() } else { line.status.to_string() };
                (format!("phase one returned {code}{message}, expected {wanted}"), None)
            }
            Reply::Planned(code, _) => {
                let expected = expected.filter(|_| code == 0);
                match expected.as_ref().and_then(|expected| expected.compare(&memory)) {
                    Some(mismatch) => (mismatch.description.clone(), Some(mismatch)),
                    None if expected.is_some_and(|expected| expected.has_values()) => {
                        return (Verdict::ValuesAgree, true);
                    }
                    None if line.status != Status::Unknown => return (Verdict::StatusAgrees, true),
                    None => {
                        return (Verdict::Skipped("no status is expected and there are no values".to_owned()), true);
                    }
                }
            }
        };
        let origin = if line.origin.is_empty() { String::new() } else { format!(" [{}]", line.origin) };
        let headline =
            format!("{}:{}: {}: {problem}{origin}", self.args.cases.display(), line.number, call.operator.name);
        let (soc, status, timeout_seconds) = (soc.as_deref(), line.status, self.args.timeout);
        let program =
            Difference { headline: headline.clone(), call, soc, status, data, mismatch, timeout_seconds }.program();
        (Verdict::Differs { headline, program }, is_usable)
    }
}
