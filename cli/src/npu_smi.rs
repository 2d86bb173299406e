//! The toolkit's `npu-smi`: the queries that build scripts make of the driver's tool, answered for the simulated machine.

use std::env;
use std::ffi::OsString;
use std::fs;
use std::io::{self, Write};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use aclsim_protocol::generation::Generation;
use aclsim_protocol::settings::Settings;
use aclsim_protocol::text::excerpt;
use anyhow::{Context, Result, bail};

use crate::toolkit::{NPU_SMI, NPU_SMI_TARGET};

const QUERIES: &str = "`info`, `info -l`, `info -m`, `info -t board -i ID [-c 0]` and `info -t health -i ID [-c 0]`";

pub fn run(arguments: &[OsString]) -> Result<()> {
    if let Some(real) = find_real() {
        return Err(Command::new(&real).args(arguments).exec())
            .with_context(|| format!("cannot run {}", real.display()));
    }
    let (settings, problems) = Settings::read(|name| env::var_os(name));
    if let Some(problem) = problems.first() {
        bail!("{problem}");
    }
    let arguments: Vec<_> = arguments.iter().map(|argument| argument.to_string_lossy()).collect();
    let text = answer(&settings, &arguments.iter().map(|argument| &**argument).collect::<Vec<_>>())?;
    // Scripts cut the output short with `head` and `awk`.
    let _ = io::stdout().write_all(text.as_bytes());
    Ok(())
}

/// The toolkit comes first on `PATH`, but on a machine with a driver the real tool is the one that people mean.
fn find_real() -> Option<PathBuf> {
    let is_real =
        |path: &PathBuf| path.is_file() && !fs::read_link(path).is_ok_and(|to| to == Path::new(NPU_SMI_TARGET));
    env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(NPU_SMI)).find(is_real)
}

fn answer(settings: &Settings, arguments: &[&str]) -> Result<String> {
    let value_of =
        |flag| arguments.iter().skip(1).step_by(2).position(|&it| it == flag).map(|at| arguments[2 * at + 2]);
    let is_query = |options: &[&str]| {
        options.len().is_multiple_of(2) && options.iter().step_by(2).all(|flag| ["-t", "-i", "-c"].contains(flag))
    };
    match arguments {
        ["info"] => return Ok(table(settings)),
        ["info", "-l"] => return Ok(list(settings)),
        ["info", "-m"] => return Ok(mapping(settings)),
        ["info", options @ ..] if is_query(options) => {
            if let (Some(topic @ ("board" | "health")), Some(id)) = (value_of("-t"), value_of("-i")) {
                return details(settings, topic, id, value_of("-c"));
            }
        }
        _ => {}
    }
    bail!("npu-smi {} is not simulated; only {QUERIES} are", excerpt(arguments.join(" ")))
}

/// The SoC's name without `Ascend`.
fn chip(settings: &Settings) -> String {
    settings.soc.name.to_string_lossy().replacen("Ascend", "", 1)
}

/// Scripts take the third word of the seventh line.
fn table(settings: &Settings) -> String {
    let rule = |mark: &str| format!("+{}+{}+{}+\n", mark.repeat(27), mark.repeat(15), mark.repeat(52));
    let row = |a: &str, b: &str, c: &str| format!("| {a:<26}| {b:<14}| {c:<51}|\n");
    let whole = |text: &str| format!("| {text:<95}|\n");
    let megabytes = settings.device_memory.unwrap_or(settings.soc.memory_bytes) >> 20;
    let mut text = format!("+{}+\n", "-".repeat(96));
    text += &whole(&format!("npu-smi (simulated by aclsim)    Version: {}", env!("CARGO_PKG_VERSION")));
    text += &rule("-");
    text += &row("NPU   Name", "Health", "Power(W)    Temp(C)           Hugepages-Usage(page)");
    text += &row("Chip", "Bus-Id", "AICore(%)   Memory-Usage(MB)  HBM-Usage(MB)");
    text += &rule("=");
    for id in 0..settings.devices {
        text += &row(&format!("{id:<6}{}", chip(settings)), "OK", "NA          NA                0    / 0");
        text += &row("0", "NA", &format!("NA          0    / 0          0    / {megabytes}"));
        text += &rule("=");
    }
    text
}

fn fields(pairs: &[(&str, String)]) -> String {
    pairs.iter().map(|(key, value)| format!("\t{key:<31}: {value}\n")).collect::<String>() + "\n"
}

fn list(settings: &Settings) -> String {
    let each = |id: usize| fields(&[("NPU ID", id.to_string()), ("Chip Count", "1".to_owned())]);
    fields(&[("Total Count", settings.devices.to_string())]) + &(0..settings.devices).map(each).collect::<String>()
}

fn mapping(settings: &Settings) -> String {
    let row = |[a, b, c, d]: [&str; 4]| format!("\t{a:<31}{b:<31}{c:<31}{d}\n");
    let name = format!("Ascend {}", chip(settings));
    let each = |id: usize| row([&id.to_string(), "0", &id.to_string(), &name]);
    row(["NPU ID", "Chip ID", "Chip Logic ID", "Chip Name"]) + &(0..settings.devices).map(each).collect::<String>()
}

fn details(settings: &Settings, topic: &str, id: &str, chip_id: Option<&str>) -> Result<String> {
    let Some(id) = id.parse().ok().filter(|id: &usize| *id < settings.devices) else {
        bail!("npu-smi: -i is {}; it must be from 0 to {}", excerpt(id), settings.devices - 1);
    };
    if let Some(other) = chip_id.filter(|&chip_id| chip_id != "0") {
        bail!("npu-smi: -c is {}; it must be 0, since each simulated card has one chip", excerpt(other));
    }
    let mut pairs = vec![("NPU ID", id.to_string())];
    pairs.push(if chip_id.is_some() { ("Chip ID", "0".to_owned()) } else { ("Chip Count", "1".to_owned()) });
    if topic == "health" {
        pairs.push(("Health", "OK".to_owned()));
    } else if chip_id.is_some() || settings.soc.generation() == Generation::RegisterBased {
        // Scripts join these two into the SoC's name, and tell the products apart by which are there.
        pairs.extend(match settings.soc.name.to_string_lossy().split_once('_') {
            Some((series, model)) => [("Chip Name", series.to_owned()), ("NPU Name", model.to_owned())],
            None => [("Chip Type", "Ascend".to_owned()), ("Chip Name", chip(settings))],
        });
    }
    Ok(fields(&pairs))
}
