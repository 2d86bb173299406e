//! `aclsim coverage`: which CANN functions some files name, and which of those aclsim lacks.

mod binary;
mod c_source;
mod inputs;
mod macros;
mod names;
mod python;
mod report;
mod survey;
mod tokens;

use std::io;
use std::path::PathBuf;
use std::process::ExitCode;

use aclsim_protocol::output;
use anyhow::{Context, Result};
use clap::Args;

use names::Names;
use report::Report;
use survey::Survey;

#[derive(Args)]
#[command(after_help = "The exit status is 1 if aclsim lacks a function, else 2 if a file could not be read, else 0.")]
pub struct CoverageArgs {
    /// Programs, shared or static libraries, object files, C, C++ or Python sources, or folders of them
    #[arg(value_name = "PROGRAM_OR_FOLDER", required = true)]
    paths: Vec<PathBuf>,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &CoverageArgs) -> Result<ExitCode> {
    let names = Names::new()?;
    let mut survey = Survey::new(&names);
    inputs::read_all(&arguments.paths, &mut survey)?;
    let report = Report::new(survey);
    let text = if arguments.json { serde_json::to_string_pretty(&report)? + "\n" } else { report.to_string() };
    output::print(io::stdout(), &text).context("cannot write the result")?;
    Ok(report.exit_status())
}
