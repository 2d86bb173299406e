//! The `aclsim` command.

mod cann;
mod coverage;
mod elf_file;
mod executable;
mod exit_status;
mod npu_smi;
mod run;
mod toolkit;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use aclsim_checker::{check, generate};
use aclsim_protocol::text::Printable;
use clap::{Parser, Subcommand};

use exit_status::TROUBLE;

/// Runs AscendCL and aclnn programs on a CPU and reports their mistakes.
#[derive(Parser)]
#[command(name = "aclsim", version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Run a program against the library, and fail if it misuses the API
    Run(Box<run::RunArgs>),
    /// Write the library, the headers and this command to a folder, laid out like a CANN toolkit
    Install {
        /// A new folder, or one with an earlier aclsim toolkit
        #[arg(value_name = "DIR")]
        folder: PathBuf,
        /// Give each of the vendor's libraries its own name and only its own functions, so that a link line which
        /// would fail against CANN fails here
        #[arg(long)]
        strict_link: bool,
    },
    /// List the CANN functions that a program, a library or a source tree names, and which of them aclsim lacks
    Coverage(coverage::CoverageArgs),
    /// Read an operator's source and write its interface model
    Analyze(aclsim_analyzer::AnalyzeArgs),
    /// Turn an operator's model into test cases
    Cases(generate::CasesArgs),
    /// Run cases against a library, and compare its statuses and values with a reference
    Check(check::CheckArgs),
    /// The process in which `check` loads a library
    #[command(name = check::WORKER_COMMAND, hide = true)]
    CheckWorker { files: Vec<PathBuf> },
}

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args_os().collect();
    let outcome = match arguments.split_first() {
        // The toolkit's `npu-smi` is a link to this command.
        Some((name, rest)) if Path::new(name).ends_with(toolkit::NPU_SMI) => {
            npu_smi::run(rest).map(|()| ExitCode::SUCCESS)
        }
        _ => dispatch(Arguments::parse().command),
    };
    outcome.unwrap_or_else(|error| {
        // Any of the commands may quote a user's text.
        let lines: Vec<_> = format!("{error:#}").split('\n').map(|line| Printable(line).to_string()).collect();
        eprintln!("aclsim: {}", lines.join("\n"));
        ExitCode::from(error.downcast_ref().map_or(TROUBLE, run::CannotStart::exit_status))
    })
}

fn dispatch(command: Command) -> anyhow::Result<ExitCode> {
    match command {
        Command::Run(arguments) => run::run(&arguments),
        Command::Install { folder, strict_link } => {
            let linking = if strict_link { toolkit::Linking::Strict } else { toolkit::Linking::Lenient };
            toolkit::install(&folder, linking).map(|()| ExitCode::SUCCESS)
        }
        Command::Coverage(arguments) => coverage::run(&arguments),
        Command::Analyze(arguments) => aclsim_analyzer::run(&arguments),
        Command::Cases(arguments) => generate::run(&arguments),
        Command::Check(arguments) => check_library(&arguments),
        Command::CheckWorker { files } => check::serve(&files).map(|()| ExitCode::SUCCESS),
    }
}

fn check_library(arguments: &check::CheckArgs) -> anyhow::Result<ExitCode> {
    let signatures = include_str!("../../include/signatures.json");
    if let Some(library) = &arguments.library {
        return check::run(arguments, library, signatures);
    }
    let scratch = toolkit::scratch()?;
    check::run(arguments, &toolkit::Toolkit::find_or_unpack(scratch.path())?.library(), signatures)
}
