//! The options of `aclsim run`, which stand for the library's environment variables.

use std::env;
use std::ffi::OsString;

use anyhow::{Result, anyhow, bail};
use clap::Args;

use aclsim_protocol::settings::{self, Settings};

/// Only the command reads this one.
pub const FAULT_SWEEP: &str = "ACLSIM_FAULT_SWEEP";

#[derive(Args)]
#[command(after_help = "The exit status is the program's, or 1 if that is 0 and there was an error finding.")]
pub struct RunArgs {
    /// The product or SoC to simulate [env: ACLSIM_SOC] [default: Ascend910B]
    #[arg(long, visible_alias = "product", value_name = "NAME")]
    soc: Option<OsString>,
    /// Write the findings as JSON; %p stands for the process id [env: ACLSIM_REPORT]
    #[arg(long, value_name = "FILE")]
    report: Option<OsString>,
    /// Write the findings as JUnit XML [env: ACLSIM_JUNIT]
    #[arg(long, value_name = "FILE")]
    junit: Option<OsString>,
    /// Write a timeline that Perfetto opens [env: ACLSIM_TRACE]
    #[arg(long, value_name = "FILE")]
    trace: Option<OsString>,
    /// Abort the program at its first error finding [env: ACLSIM_STOP_ON_ERROR=1]
    #[arg(long)]
    stop_on_error: bool,
    /// Report an overlap or an overrun and return the card's status, instead of refusing the call
    /// [env: ACLSIM_KEEP_GOING=1]
    #[arg(long)]
    keep_going: bool,
    /// Keep the stack of every call, so that leaks, faults and related calls show their callers too
    /// [env: ACLSIM_STACKS=1]
    #[arg(long)]
    stacks: bool,
    /// Hide the findings that match a KIND[:PATTERN] or KIND@PATTERN line of this file [env: ACLSIM_SUPPRESSIONS]
    #[arg(long, value_name = "FILE")]
    suppressions: Option<OsString>,
    /// Look for no findings; bad calls still get their status [env: ACLSIM_CHECKS=0]
    #[arg(long)]
    no_checks: bool,
    /// Fail the Nth call of a function, of any (*) or the Nth task (task); may be repeated [env: ACLSIM_FAULT]
    #[arg(long, value_name = "TARGET[:N[:STATUS]]")]
    fault: Vec<String>,
    /// Fail each call in turn, and list the failures that the program ignored, crashed on or leaked after
    /// [env: ACLSIM_FAULT_SWEEP=1]
    #[arg(long, conflicts_with_all = ["fault", "no_checks", "stop_on_error"])]
    fault_sweep: bool,
    /// How many devices there are [env: ACLSIM_DEVICES] [default: 2]
    #[arg(long, value_name = "N")]
    devices: Option<OsString>,
    /// The memory of each device, such as 512M [env: ACLSIM_DEVICE_MEMORY] [default: the SoC's]
    #[arg(long, value_name = "SIZE")]
    device_memory: Option<OsString>,
    /// How many threads a kernel may use [env: ACLSIM_THREADS] [default: one per core]
    #[arg(long, value_name = "N")]
    threads: Option<OsString>,
    /// The best instruction set that kernels may use [env: ACLSIM_ISA] [default: the CPU's best]
    #[arg(long, value_name = "NAME")]
    isa: Option<OsString>,
    /// The program, or a C or C++ source file to compile first, and its arguments
    #[arg(required = true, trailing_var_arg = true, value_name = "PROGRAM")]
    pub command: Vec<OsString>,
}

/// An option that was given, and the variable that it sets.
pub struct Given {
    option: &'static str,
    pub variable: &'static str,
    pub value: OsString,
}

impl RunArgs {
    pub fn given(&self) -> Vec<Given> {
        let all = [
            ("--soc", settings::SOC, self.soc.clone()),
            ("--report", settings::REPORT, self.report.clone()),
            ("--junit", settings::JUNIT, self.junit.clone()),
            ("--trace", settings::TRACE, self.trace.clone()),
            ("--stop-on-error", settings::STOP_ON_ERROR, self.stop_on_error.then(|| "1".into())),
            ("--keep-going", settings::KEEP_GOING, self.keep_going.then(|| "1".into())),
            ("--stacks", settings::STACKS, self.stacks.then(|| "1".into())),
            ("--suppressions", settings::SUPPRESSIONS, self.suppressions.clone()),
            ("--no-checks", settings::CHECKS, self.no_checks.then(|| "0".into())),
            ("--fault", settings::FAULT, (!self.fault.is_empty()).then(|| self.fault.join(",").into())),
            ("--devices", settings::DEVICES, self.devices.clone()),
            ("--device-memory", settings::DEVICE_MEMORY, self.device_memory.clone()),
            ("--threads", settings::THREADS, self.threads.clone()),
            ("--isa", settings::ISA, self.isa.clone()),
        ];
        all.into_iter()
            .filter_map(|(option, variable, value)| Some(Given { option, variable, value: value? }))
            .collect()
    }

    /// Only the paths of the output files, which hold even if another option is wrong.
    pub fn output_settings(&self) -> Settings {
        let is_output = |variable: &str| [settings::REPORT, settings::JUNIT, settings::TRACE].contains(&variable);
        Settings::read(|variable| self.value(variable).filter(|_| is_output(variable))).0
    }

    fn value(&self, variable: &str) -> Option<OsString> {
        let given = self.given().into_iter().find(|given| given.variable == variable);
        given.map(|given| given.value).or_else(|| env::var_os(variable))
    }

    /// The settings that the library will see, or what is wrong with them.
    pub fn settings(&self) -> Result<Settings> {
        let given = self.given();
        if let Some(empty) = given.iter().find(|given| given.value.is_empty()) {
            bail!("{} is empty; give it a value or leave it out", empty.option);
        }
        let find = |variable: &str| given.iter().find(|given| given.variable == variable);
        let (settings, problems) = Settings::read(|variable| self.value(variable));
        if let Some(mut problem) = problems.into_iter().next() {
            problem.variable = find(problem.variable).map_or(problem.variable, |given| given.option);
            bail!("{problem}");
        }
        if self.wants_sweep()? && (!settings.checks || settings.stop_on_error || !settings.faults.is_empty()) {
            bail!(
                "--fault-sweep needs {}, {} and {} at their defaults; unset them",
                settings::CHECKS,
                settings::STOP_ON_ERROR,
                settings::FAULT
            );
        }
        Ok(settings)
    }

    /// An option that rules a sweep out outranks the variable, so `--fault` can repeat one of the sweep's runs.
    pub fn wants_sweep(&self) -> Result<bool> {
        if self.fault_sweep || !self.fault.is_empty() || self.no_checks || self.stop_on_error {
            return Ok(self.fault_sweep);
        }
        settings::read_switch(FAULT_SWEEP, |name| env::var_os(name)).map_err(|problem| anyhow!("{problem}"))
    }
}
