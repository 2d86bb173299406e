//! The five-part report.

use std::collections::HashSet;

use super::naming::name_repeats;
use super::slots::{input, output, rank_range};
use crate::cpp::checks::checks;
use crate::model::{InputShape, Model, Rank, RankRange, Role, Unresolved};
use crate::steps::Analysis;
use crate::steps::aclnn::Api;
use crate::steps::entry_point::{c_type, entry_name};
use crate::steps::notes::Notes;
use crate::steps::registration::{Registration, Slot};
use crate::target::Target;

/// Past this size, the checks are quoted without the messages that they log.
const MAX_QUOTED_BYTES: usize = 32 << 10;

struct Report<'r> {
    analysis: &'r Analysis,
    model: &'r Model,
    api: &'r Api,
    target: &'r Target,
}

pub fn full(analysis: &Analysis, target: &Target) -> String {
    let (model, notes) = (&analysis.model, &analysis.notes);
    let report = Report { analysis, model, api: &analysis.api, target };
    let parts = [
        ("Interface signature", report.signatures(notes)),
        ("Inputs", report.inputs()),
        ("Outputs", model.outputs.iter().flat_map(output).collect()),
        ("Platform limits", report.limits(notes)),
        ("Interface constraints", report.constraints(notes)),
    ];
    let mut text = format!("# {} ({}) on {}\n", model.op_name, model.op_type, model.platform);
    for (number, (title, lines)) in (1..).zip(parts) {
        text += &format!(
            "\n## {number}. {title}\n{}\n",
            if lines.is_empty() { "None.".to_owned() } else { lines.join("\n") }
        );
    }
    text
}

impl Report<'_> {
    fn signatures(&self, notes: &Notes) -> Vec<String> {
        let mut lines = Vec::new();
        for entry in &self.api.entries {
            let params: Vec<String> =
                entry.params.iter().map(|param| format!("{} {}", c_type(&param.ty), param.name)).collect();
            let primary = self.model.aclnn.as_ref().filter(|primary| primary.name == entry_name(entry));
            lines.push(format!("{} {}({})", c_type(&entry.result), entry.name, params.join(", ")));
            lines.push(format!(
                "  {}:{}{}",
                notes.relative(&entry.site.file.path),
                entry.site.first,
                if primary.is_some() { ", the primary entry point" } else { "" }
            ));
            if let Some(primary) = primary {
                let mapped = primary
                    .params
                    .iter()
                    .filter_map(|param| Some(format!("{} is {}", param.name, param.maps_to.as_ref()?)));
                lines.push(format!("  mapping: {}", listed(mapped)));
                let own =
                    primary.params.iter().filter(|param| param.role == Role::AclnnOnly).map(|param| param.name.clone());
                lines.push(format!("  aclnn-only parameters: {}", listed(own)));
            }
        }
        if lines.is_empty() {
            lines.push(
                if self.api.is_generated {
                    "The build generates the aclnn API from the registration."
                } else {
                    "The folder has no aclnn API."
                }
                .to_owned(),
            );
        }
        if let Some(exposure) = &self.model.torch_npu_api_exposure {
            lines.push(format!("torch_npu: {}", exposure.schema.as_ref().unwrap_or(&exposure.entry_point)));
            lines.extend(exposure.param_gaps.iter().map(|gap| format!("  {}: {}", gap.aclnn_param, gap.blocked_desc)));
        }
        lines
    }

    fn inputs(&self) -> Vec<String> {
        // Each line is a label and, for a constraint, its text. A constraint on several things stands under the first.
        let (mut lines, mut shown) = (Vec::new(), HashSet::new());
        let plain = |line: String| (line, String::new());
        for (one, accepted) in self.model.inputs.iter().zip(&self.analysis.accepted_dtypes) {
            lines.extend(input(one).into_iter().map(plain));
            if let InputShape::Constraints { constraints } = &one.shape {
                shown.extend(constraints.iter().map(String::as_str));
                lines.extend(constraints.iter().map(|text| ("  shape: ".to_owned(), text.clone())));
            }
            let accepted = accepted.iter().map(|(values, source)| format!("{} ({source})", values.join(", ")));
            lines.extend(accepted.map(|text| plain(format!("  inference and tiling accept: {text}"))));
        }
        for attribute in &self.model.attributes {
            lines.push(plain(format!(
                "{}: attribute, {}, default {} ({})",
                attribute.name, attribute.kind, attribute.default, attribute.source
            )));
            let (fresh, repeated): (Vec<&str>, Vec<&str>) =
                attribute.range.lines().partition(|range| *range == "any" || shown.insert(range));
            lines.extend(fresh.into_iter().map(|range| ("  range: ".to_owned(), range.to_owned())));
            lines.extend(
                (!repeated.is_empty())
                    .then(|| plain(format!("  range: also in {} of the constraints above", repeated.len()))),
            );
        }
        let (labels, mut texts): (Vec<String>, Vec<String>) = lines.into_iter().unzip();
        let named = name_repeats(&mut texts);
        let mut lines: Vec<String> = labels.into_iter().zip(texts).map(|(label, text)| label + &text).collect();
        lines.extend((!named.is_empty()).then(|| "Where:".to_owned()));
        lines.extend(named.iter().map(|(name, text)| format!("  {name} = {text}")));
        lines
    }

    fn limits(&self, notes: &Notes) -> Vec<String> {
        let Registration { soc, socs, inputs, outputs, .. } = &self.analysis.registration;
        let mut lines = vec![format!("Registered for: {}", listed(socs.iter().map(|(soc, _)| soc.clone())))];
        lines.extend(self.target.cores.map(|cores| format!("Cores: {cores}")));
        lines.extend(self.target.ub_size.map(|bytes| format!("Unified buffer: {bytes} bytes")));
        let slots: Vec<&Slot> = inputs.iter().chain(outputs).collect();
        if self.model.combinations.is_empty() {
            lines.push("The dtypes are registered as a set for each tensor, not as combinations.".to_owned());
        } else {
            lines.push(format!(
                "Dtype combinations on {soc} ({}):",
                listed(slots.iter().map(|slot| slot.name.to_string()))
            ));
        }
        for combination in &self.model.combinations {
            let entries = combination.dtypes.iter().zip(&combination.formats).map(|(dtype, format)| {
                let format = format.iter().filter(|format| *format != "ND").map(|format| format!(" {format}"));
                dtype.clone().unwrap_or_else(|| "any".to_owned()) + &format.collect::<String>()
            });
            lines.push(format!("  {}", listed(entries)));
        }
        for slot in slots.iter().filter(|slot| slot.formats.iter().any(|format| &**format != "FORMAT_ND")) {
            lines.push(format!("Formats of {}: {}", slot.name, slot.format_names().join(", ")));
        }
        for (other, theirs) in socs {
            let differs = |(at, slot): &(usize, &Slot)| {
                slots.get(*at).is_none_or(|ours| {
                    (&ours.name, ours.param_type, ours.dtype_names())
                        != (&slot.name, slot.param_type, slot.dtype_names())
                })
            };
            let described = |(_, slot): (usize, &Slot)| {
                format!("On {other}, {} is {}: {}", slot.name, slot.param_type, slot.dtype_names().join(", "))
            };
            lines.extend(theirs.iter().enumerate().filter(differs).map(described));
        }
        for one in &self.model.inputs {
            if let Rank::Range(range @ RankRange { source: Some(_), .. }) = &one.rank {
                lines.push(format!("Rank of {}: {}", one.name, rank_range(range)));
            }
        }
        lines.extend(notes.warnings.iter().map(|warning| format!("Note: {warning}")));
        lines.extend(unresolved(&self.model.unresolved));
        lines
    }

    /// Every check in the operator's own aclnn files and in those of its files that were run. Of a shared file, which
    /// serves other operators too, only the functions that ran.
    fn constraints(&self, notes: &Notes) -> Vec<String> {
        let runs = &self.analysis.runs;
        let primary = self.api.primary().into_iter().flat_map(|primary| &primary.functions);
        let ran: Vec<_> =
            primary.chain(runs.iter().flat_map(|run| &run.outcome.functions)).map(|function| &function.site).collect();
        let sites = ran.iter().copied().chain(runs.iter().map(|run| &run.site));
        let (mut seen, mut quoted) = (HashSet::new(), Vec::new());
        for file in self.api.files.iter().chain(sites.map(|site| &site.file)).filter(|file| seen.insert(&file.path)) {
            let path = notes.relative(&file.path);
            let has_run = |line: u32| {
                ran.iter().any(|site| site.file.path == file.path && (site.first..=site.last).contains(&line))
            };
            let mut own = checks(&file.text);
            own.retain(|check| !path.starts_with("../") || has_run(check.line));
            quoted.push((path, own));
        }
        let whole = quoted
            .iter()
            .flat_map(|(path, own)| own.iter().map(move |check| format!("{path}:{}: {}", check.line, check.text)));
        let whole: Vec<String> = whole.collect();
        if whole.iter().map(String::len).sum::<usize>() <= MAX_QUOTED_BYTES {
            return whole;
        }
        let mut lines =
            vec!["There are many checks, so they stand under their files and without their messages.".to_owned()];
        for (path, own) in quoted.iter().filter(|(_, own)| !own.is_empty()) {
            lines.push(format!("{path}:"));
            lines.extend(own.iter().map(|check| format!("  {}: {}", check.line, check.without_message())));
        }
        lines
    }
}

/// A reason that many fields share is given once, with the place of the first.
fn unresolved(entries: &[Unresolved]) -> Vec<String> {
    const MANY: usize = 4;
    let line = |(at, entry): (usize, &Unresolved)| {
        let alike: Vec<&str> =
            entries.iter().filter(|other| other.reason == entry.reason).map(|other| &*other.field).collect();
        let fields = if alike.len() < MANY { entry.field.clone() } else { alike.join(", ") };
        let is_told = alike.len() >= MANY && entries[..at].iter().any(|other| other.reason == entry.reason);
        (!is_told).then(|| format!("Unresolved: {fields}: {} ({})", entry.reason, entry.source))
    };
    entries.iter().enumerate().filter_map(line).collect()
}

fn listed(items: impl Iterator<Item = String>) -> String {
    Some(items.collect::<Vec<_>>().join(", ")).filter(|text| !text.is_empty()).unwrap_or_else(|| "none".to_owned())
}
