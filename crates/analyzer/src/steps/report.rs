//! Step 7: the five-part report.

use std::sync::Arc;

use super::Target;
use super::aclnn::{Api, c_type, entry_name};
use super::callbacks::Run;
use super::facts::Facts;
use super::notes::Notes;
use super::registration::{Registration, Slot};
use crate::cpp::checks::checks;
use crate::cpp::source::SourceFile;
use crate::eval::Phase;
use crate::model::{Dtype, Input, InputShape, Model, Output, OutputShape, Rank, RankRange, Role, ValueDomain};
use crate::platform::dtype_name;
use crate::symbolic::{Op, TensorName, Term};

pub struct Report<'r> {
    pub model: &'r Model,
    pub registration: &'r Registration,
    pub api: &'r Api,
    pub runs: &'r [&'r Run],
    pub facts: &'r Facts,
    pub target: &'r Target,
}

impl Report<'_> {
    pub fn write(&self, notes: &mut Notes) -> String {
        let model = self.model;
        let parts = [
            ("Interface signature", self.signatures(notes)),
            ("Inputs", self.inputs(notes)),
            ("Outputs", model.outputs.iter().flat_map(output).collect()),
            ("Platform limits", self.limits(notes)),
            ("Interface constraints", self.constraints(notes)),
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

    fn inputs(&self, notes: &mut Notes) -> Vec<String> {
        let mut lines = Vec::new();
        for one in &self.model.inputs {
            lines.extend(input(one));
            let subject = Term::leaf(Op::Tensor(TensorName { name: one.name.as_str().into(), is_output: false }));
            if let Some((values, site)) = self.facts.dtypes(&subject) {
                lines.push(format!("  inference and tiling accept: {} ({})", values.join(", "), notes.cite(site)));
            }
        }
        for attribute in &self.model.attributes {
            lines.push(format!(
                "{}: attribute, {}, default {} ({})",
                attribute.name, attribute.kind, attribute.default, attribute.source
            ));
            lines.extend(attribute.range.lines().map(|range| format!("  range: {range}")));
        }
        lines
    }

    fn limits(&self, notes: &Notes) -> Vec<String> {
        let Registration { soc, socs, inputs, outputs, .. } = self.registration;
        let mut lines = vec![format!("Registered for: {}", listed(socs.iter().map(|(soc, _)| soc.clone())))];
        lines.extend(self.target.cores.map(|cores| format!("Cores: {cores}")));
        lines.extend(self.target.ub_size.map(|bytes| format!("Unified buffer: {bytes} bytes")));
        let slots: Vec<&Slot> = inputs.iter().chain(outputs).collect();
        let columns = slots.iter().map(|slot| slot.dtypes.len()).max().unwrap_or(0);
        if slots.iter().all(|slot| slot.has_columns && slot.dtypes.len() == columns) {
            lines.push(format!(
                "Dtype combinations on {soc} ({}):",
                listed(slots.iter().map(|slot| slot.name.to_string()))
            ));
            for column in 0..columns {
                let line = format!("  {}", listed(slots.iter().filter_map(|slot| dtype_name(&slot.dtypes[column]))));
                if !lines.contains(&line) {
                    lines.push(line);
                }
            }
        } else {
            lines.push("The dtypes are registered as a set for each tensor, not as combinations.".to_owned());
        }
        for slot in slots.iter().filter(|slot| slot.formats.iter().any(|format| &**format != "FORMAT_ND")) {
            lines.push(format!("Formats of {}: {}", slot.name, slot.formats.join(", ")));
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
        for run in self.runs.iter().filter(|run| run.phase == Phase::Tiling) {
            lines.extend(
                run.outcome
                    .stopped
                    .iter()
                    .map(|reason| format!("Note: the tiling code was followed only in part: {reason}")),
            );
        }
        lines.extend(notes.warnings.iter().map(|warning| format!("Note: {warning}")));
        lines.extend(
            self.model
                .unresolved
                .iter()
                .map(|entry| format!("Unresolved: {}: {} ({})", entry.field, entry.reason, entry.source)),
        );
        lines
    }

    /// The checks of every aclnn file of the folder, and of every file whose code was run.
    fn constraints(&self, notes: &Notes) -> Vec<String> {
        let run_files = self.runs.iter().flat_map(|run| std::iter::once(&run.site.file).chain(&run.outcome.files));
        let mut files: Vec<&Arc<SourceFile>> = Vec::new();
        for file in self
            .api
            .files
            .iter()
            .chain(self.api.primary().into_iter().flat_map(|primary| &primary.files))
            .chain(run_files)
        {
            if files.iter().all(|seen| seen.path != file.path) {
                files.push(file);
            }
        }
        let quote = |file: &Arc<SourceFile>| {
            let path = notes.relative(&file.path);
            checks(&file.text).iter().map(|check| format!("{path}:{}: {}", check.line, check.text)).collect::<Vec<_>>()
        };
        files.into_iter().flat_map(quote).collect()
    }
}

fn listed(items: impl Iterator<Item = String>) -> String {
    Some(items.collect::<Vec<_>>().join(", ")).filter(|text| !text.is_empty()).unwrap_or_else(|| "none".to_owned())
}

fn dtype(rule: &Dtype) -> String {
    match rule {
        Dtype::Fixed { fixed } => format!("  dtype: always {fixed}"),
        Dtype::Sync { sync_with } => format!("  dtype: that of {sync_with}"),
        Dtype::Values { values } => format!("  dtype: {}", values.join(", ")),
    }
}

fn rank_range(range: &RankRange) -> String {
    let bounds = range.max.map_or_else(|| format!("{} or more", range.min), |max| format!("{} to {max}", range.min));
    let sources: Vec<&str> = [&range.min_source, &range.source].into_iter().flatten().map(String::as_str).collect();
    if sources.is_empty() { bounds } else { format!("{bounds} ({})", sources.join(", ")) }
}

fn input(input: &Input) -> Vec<String> {
    let mut lines = vec![format!("{}: {} ({})", input.name, input.param_type, input.source), dtype(&input.dtype)];
    lines.extend(
        input.aclnn_dtypes.iter().map(|set| format!("  aclnn accepts: {} ({})", set.values.join(", "), set.source)),
    );
    if let Some(count) = &input.tensor_count {
        let agree = |same: Option<bool>| if same == Some(true) { "must agree" } else { "may differ" };
        let members = format!("shapes {}, dtypes {}", agree(input.same_shape), agree(input.same_dtype));
        lines.push(format!("  count: {} to {} ({}); {members}", count.min, count.max, count.source));
    }
    lines.push(match &input.rank {
        Rank::Sync { sync_with, source } => format!("  rank: that of {sync_with} ({source})"),
        Rank::Range(range) => format!("  rank: {}", rank_range(range)),
    });
    match &input.shape {
        InputShape::Sync { sync_with, source } => lines.push(format!("  shape: that of {sync_with} ({source})")),
        InputShape::Constraints { constraints } => {
            lines.extend(constraints.iter().map(|text| format!("  shape: {text}")))
        }
    }
    lines.extend(input.value_domain.iter().map(|domain| match domain {
        ValueDomain::Positive => "  values: positive".to_owned(),
        ValueDomain::NonNegative => "  values: not negative".to_owned(),
        ValueDomain::NonZero => "  values: not zero".to_owned(),
        ValueDomain::Range { min, max: Some(max) } => format!("  values: {min} to {max}"),
        ValueDomain::Range { min, max: None } => format!("  values: {min} or more"),
    }));
    lines
}

fn output(output: &Output) -> Vec<String> {
    let inplace = if output.inplace == Some(true) { ", in place" } else { "" };
    let mut lines =
        vec![format!("{}: {}{inplace} ({})", output.name, output.param_type, output.source), dtype(&output.dtype)];
    match &output.shape {
        OutputShape::SameAsInput { input, source } => lines.push(format!("  shape: that of {input} ({source})")),
        OutputShape::Derived { expr, bindings, source } => {
            lines.push(format!("  shape: {} ({source})", expr.as_deref().unwrap_or("unresolved")));
            lines.extend(bindings.iter().map(|binding| format!("    where {binding}")));
        }
    }
    lines.extend(output.tensor_count.iter().map(|count| match &count.derived_from {
        Some(name) => format!("  count: set by {name} ({})", count.source),
        None => "  count: unresolved".to_owned(),
    }));
    lines
}
