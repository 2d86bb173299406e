//! Starts the program in the library's environment.

use std::collections::BTreeMap;
use std::env;
use std::ffi::OsString;
use std::fs::{self, File};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use aclsim_protocol::output::is_stream;
use aclsim_protocol::run::{FOLDER_PREFIX, RunFolder};
use aclsim_protocol::settings::{self, Settings};
use anyhow::{Context, Result};

use super::gather::{Run, trace_for_stream};
use super::options::{FAULT_SWEEP, RunArgs};
use super::outputs::Outputs;
use super::process::{self, Ending};
use super::program;
use crate::toolkit::{self, Toolkit};

/// These depend on the run. An `aclsim run` inside the program must not start a sweep of its own in each of ours.
const NOT_PASSED_ON: [&str; 4] = [settings::REPORT, settings::JUNIT, settings::TRACE, FAULT_SWEEP];

const TASK_QUEUE: &str = "TASK_QUEUE_ENABLE";

pub struct Launcher<'a> {
    program: PathBuf,
    arguments: &'a [OsString],
    environment: Vec<(&'static str, OsString)>,
    /// The library's own variables.
    variables: BTreeMap<OsString, OsString>,
    scratch: &'a Path,
}

impl<'a> Launcher<'a> {
    pub fn new(arguments: &'a RunArgs, settings: &Settings, scratch: &'a Path) -> Result<Launcher<'a>> {
        let (name, rest) = arguments.command.split_first().context("no program was given")?;
        let toolkit = Toolkit::find_or_unpack(scratch)?;
        let program = program::build_if_source(Path::new(name), &toolkit, scratch)?;

        let mut environment = toolkit.environment();
        // With its queue on, torch-npu makes copies and event calls from a thread that has no Python line.
        if env::var_os(TASK_QUEUE).is_none() {
            environment.push((TASK_QUEUE, "0".into()));
        }
        if program::prefers_another_toolkit(&program) {
            environment.push(toolkit::prepend("LD_PRELOAD", toolkit::LIBRARY_NAME));
            // AddressSanitizer refuses to start behind a preloaded library, although ours replaces none of its calls.
            environment.push(toolkit::prepend("ASAN_OPTIONS", "verify_asan_link_order=0"));
        }
        let inherited = env::vars_os().filter(|(name, _)| name.as_bytes().starts_with(b"ACLSIM_"));
        let given = arguments.given().into_iter().map(|given| (given.variable.into(), given.value));
        let mut variables: BTreeMap<_, _> = inherited.chain(given).collect();
        variables.retain(|name, _| NOT_PASSED_ON.iter().all(|own| name != own));
        if let Some(path) = variables.get_mut(&OsString::from(settings::SUPPRESSIONS)).filter(|path| !path.is_empty()) {
            // The program may change its working directory, and a pipe can be read only once.
            let lasting = if is_stream(path.as_ref()) {
                let copy = scratch.join("suppressions");
                fs::write(&copy, &settings.suppressions.text).map(|()| copy)
            } else {
                std::path::absolute(&path)
            };
            *path = lasting.context("cannot pass on the suppressions")?.into();
        }
        Ok(Launcher { program, arguments: rest, environment, variables, scratch })
    }

    /// Runs the program with our standard streams.
    pub fn run(&self, outputs: &Outputs) -> Result<Run> {
        self.collect(outputs, None, process::run_attached)
    }

    /// Runs the program with no input or output, and with one injected failure.
    pub fn run_with_fault(&self, fault: &str, limit: Duration) -> Result<Run> {
        self.collect(&Outputs::default(), Some(fault), |command| {
            process::run_detached(command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()), limit)
        })
    }

    /// Each process writes a report of its own in a private folder, and the verdict comes from those alone.
    fn collect(
        &self,
        outputs: &Outputs,
        fault: Option<&str>,
        run: impl FnOnce(&mut Command) -> Result<(u32, Ending)>,
    ) -> Result<Run> {
        let cannot_prepare = "cannot make a temporary folder";
        let scratch =
            tempfile::Builder::new().prefix(FOLDER_PREFIX).tempdir_in(self.scratch).context(cannot_prepare)?;
        let folder = RunFolder(scratch.path().to_owned());
        let mut variables = self.variables.clone();
        variables.extend(fault.map(|fault| (settings::FAULT.into(), fault.into())));
        variables.extend(outputs.wants_trace().then(|| (settings::TRACE.into(), trace_for_stream(&folder.0).into())));
        variables.extend(outputs.shared().map(|(variable, path)| (variable.into(), path.into())));
        folder.prepare(variables.iter().map(|(name, value)| (&**name, &**value))).context(cannot_prepare)?;
        let _signpost = File::open(&folder.0).context(cannot_prepare)?;

        let mut command = Command::new(&self.program);
        command.args(self.arguments).envs(self.environment.iter().map(|(name, value)| (name, value)));
        NOT_PASSED_ON.iter().for_each(|name| _ = command.env_remove(name));
        command.envs(variables).env(settings::REPORT, folder.report()).env_remove(settings::JUNIT);
        let (process_id, ending) = run(&mut command)?;
        Run::gather(scratch, process_id, ending)
    }
}
