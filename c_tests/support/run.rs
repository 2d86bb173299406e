//! One run of a program, and what it left behind.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus, Stdio};
use std::time::Duration;
use std::{env, fmt};

use aclsim_protocol::report::{Finding, Report};
use aclsim_protocol::settings;
use tempfile::TempDir;
use wait_timeout::ChildExt;

use super::{Program, library_folder, scratch};

/// Generous, since it only keeps a hang from holding up the whole test run.
const TIME_LIMIT: Duration = Duration::from_secs(180);

/// A run that is being set up. It starts in an empty folder, with none of the caller's `ACLSIM_*` variables.
pub struct Invocation {
    command: Command,
    folder: TempDir,
}

pub struct Run {
    pub status: ExitStatus,
    pub stdout: String,
    pub stderr: String,
    process_id: u32,
    folder: TempDir,
}

impl Invocation {
    pub(super) fn new(program: &Program) -> Invocation {
        let folder = scratch();
        let mut command = program.mode.command(&program.path);
        for (name, _) in env::vars_os() {
            if ["ACLSIM_", "ASCEND_"].iter().any(|prefix| name.as_encoded_bytes().starts_with(prefix.as_bytes())) {
                command.env_remove(name);
            }
        }
        command.current_dir(folder.path()).env("LD_LIBRARY_PATH", library_folder());
        command.env(settings::REPORT, folder.path().join("report.%p.json"));
        Invocation { command, folder }
    }

    pub fn arg(mut self, argument: impl AsRef<OsStr>) -> Invocation {
        self.command.arg(argument);
        self
    }

    pub fn env(self, name: impl AsRef<OsStr>, value: impl AsRef<OsStr>) -> Invocation {
        self.envs([(name, value)])
    }

    pub fn envs(mut self, variables: impl IntoIterator<Item = (impl AsRef<OsStr>, impl AsRef<OsStr>)>) -> Invocation {
        self.command.envs(variables);
        self
    }

    pub fn run(mut self) -> Run {
        let [stdout, stderr] = ["stdout", "stderr"].map(|name| self.folder.path().join(name));
        self.command.stdin(Stdio::null()).stdout(File::create(&stdout).unwrap()).stderr(File::create(&stderr).unwrap());
        let mut child = self.command.spawn().unwrap_or_else(|error| panic!("{:?}: {error}", self.command));
        let ended = child.wait_timeout(TIME_LIMIT).unwrap();
        if ended.is_none() {
            child.kill().unwrap();
        }
        let (status, process_id) = (child.wait().unwrap(), child.id());
        let run = Run { status, stdout: read(&stdout), stderr: read(&stderr), process_id, folder: self.folder };
        assert!(ended.is_some(), "{:?} was still running after {TIME_LIMIT:?}: {run}", self.command);
        run
    }
}

impl Run {
    /// A file in the program's working directory, such as the one of `ACLSIM_TRACE=trace.json`.
    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// The report of the program's own process, which must have been written.
    pub fn report(&self) -> Report {
        self.report_if_any().unwrap_or_else(|| panic!("no report was written: {self}"))
    }

    /// None for a program that made no call.
    pub fn findings(&self) -> Vec<Finding> {
        self.report_if_any().unwrap_or_default().findings
    }

    fn report_if_any(&self) -> Option<Report> {
        let json = fs::read(self.path(&format!("report.{}.json", self.process_id))).ok()?;
        Some(serde_json::from_slice(&json).unwrap_or_else(|error| panic!("bad report ({error}): {self}")))
    }
}

impl fmt::Display for Run {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}\n--- standard output\n{}--- standard error\n{}", self.status, self.stdout, self.stderr)
    }
}

fn read(path: &Path) -> String {
    String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned()
}
