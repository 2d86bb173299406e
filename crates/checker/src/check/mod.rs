//! `aclsim check`: runs cases through the C ABI of a library, and compares statuses and values.

mod bind;
pub mod call;
mod compare;
pub mod data;
mod declarations;
mod expected;
mod fill;
mod foreign;
pub mod input;
mod library;
mod loaded;
pub mod number;
pub mod operand;
mod own;
mod program;
mod reference;
pub mod roles;
pub mod session;
pub mod signature;
mod stated;
pub mod verdict;
pub mod wire;
mod worker;

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use aclsim_protocol::text::Printable;
use anyhow::{Context, Result, ensure};

use input::Line;
use session::{Session, Setup, product_of};
use verdict::{Claim, Verdict};

pub use expected::Standard;
pub use session::WORKER_COMMAND;
pub use worker::serve;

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

/// The exit code is a failure if there is a difference. It is an error if nothing could be checked.
///
/// `signatures` is the text of `signatures.json`.
pub fn run(args: &CheckArgs, library: &Path, signatures: &str) -> Result<ExitCode> {
    let mut lines = input::read(&args.cases, &signature::parse(signatures)?)?;
    ensure!(!lines.is_empty(), "{} has no case, so nothing was checked", args.cases.display());
    let mut checker = Checker { args, files: library::files(library)?, session: None };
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
            Verdict::Differs { problem, program } => {
                differences += 1;
                let origin = if line.origin.is_empty() { String::new() } else { format!(" [{}]", line.origin) };
                let headline =
                    format!("{}:{}: {}: {problem}{origin}", args.cases.display(), line.number, line.operator);
                let program = program::comment(&headline) + &program;
                if let Some(out) = &args.out {
                    let file = out.join(format!("line-{}.c", line.number));
                    fs::write(&file, program).with_context(|| format!("cannot write {}", file.display()))?;
                    writeln!(stdout, "{}", Printable(&headline))?;
                } else {
                    writeln!(stdout, "{program}")?;
                }
            }
        }
    }
    for (reason, count) in &skipped {
        writeln!(stdout, "{count} skipped: {}", Printable(reason))?;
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
    session: Option<Session>,
}

impl Checker<'_> {
    fn check(&mut self, line: &Line) -> Result<Verdict> {
        let call = match &line.call {
            Ok(call) => call,
            Err(reason) => return Ok(Verdict::Skipped(reason.clone())),
        };
        let wanted = line.soc.as_deref();
        if let Some(soc) = wanted.filter(|soc| product_of(soc).is_none()) {
            return Ok(Verdict::Skipped(format!("{soc} is not a known product")));
        }
        self.session.take_if(|session| session.has_failed || session.wanted.as_deref() != wanted);
        let (timeout, verbose) = (Duration::from_secs(self.args.timeout), self.args.verbose);
        let session = match &mut self.session {
            Some(session) => session,
            none => none.insert(Session::start(Setup { files: &self.files, wanted, threads: None, timeout, verbose })?),
        };
        if let (Some(wanted), Some(soc)) = (wanted, &session.soc)
            && product_of(wanted) != product_of(soc)
        {
            return Ok(Verdict::Skipped(format!("the case is for {wanted} and the device is {soc}")));
        }
        let claim = Claim::new(line.status, line.for_aclsim.clone());
        Ok(verdict::judge(session, call, &claim, self.args.seed))
    }
}
