//! The lines of the five-part report that describe one input or output.

use crate::model::{Dtype, Input, InputShape, Output, OutputShape, Rank, RankRange, ValueDomain};

fn dtype(rule: &Dtype) -> String {
    match rule {
        Dtype::Fixed { fixed } => format!("  dtype: always {fixed}"),
        Dtype::Sync { sync_with } => format!("  dtype: that of {sync_with}"),
        Dtype::Values { values } => format!("  dtype: {}", values.join(", ")),
    }
}

pub fn rank_range(range: &RankRange) -> String {
    let bounds = range.max.map_or_else(|| format!("{} or more", range.min), |max| format!("{} to {max}", range.min));
    let sources: Vec<&str> = [&range.min_source, &range.source].into_iter().flatten().map(String::as_str).collect();
    if sources.is_empty() { bounds } else { format!("{bounds} ({})", sources.join(", ")) }
}

pub fn input(input: &Input) -> Vec<String> {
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
    if let InputShape::Sync { sync_with, source } = &input.shape {
        lines.push(format!("  shape: that of {sync_with} ({source})"));
    }
    lines.extend(input.value_depend.iter().map(|option| format!("  values: known on the host (ValueDepend {option})")));
    lines.extend(input.value_domain.iter().map(|domain| match domain {
        ValueDomain::Positive => "  values: positive".to_owned(),
        ValueDomain::NonNegative => "  values: not negative".to_owned(),
        ValueDomain::NonZero => "  values: not zero".to_owned(),
        ValueDomain::Range { min, max: Some(max) } => format!("  values: {min} to {max}"),
        ValueDomain::Range { min, max: None } => format!("  values: {min} or more"),
    }));
    lines
}

pub fn output(output: &Output) -> Vec<String> {
    let inplace = if output.inplace == Some(true) { ", in place" } else { "" };
    let mut lines =
        vec![format!("{}: {}{inplace} ({})", output.name, output.param_type, output.source), dtype(&output.dtype)];
    match &output.shape {
        OutputShape::SameAsInput { input, source } => lines.push(format!("  shape: that of {input} ({source})")),
        OutputShape::Derived { expr, description, bindings, source } => {
            lines.push(format!(
                "  shape: {} ({source})",
                expr.as_ref().or(description.as_ref()).map_or("", String::as_str)
            ));
            lines.extend(bindings.iter().map(|binding| format!("    where {binding}")));
        }
    }
    lines.extend(
        output
            .tensor_count
            .iter()
            .filter_map(|count| Some(format!("  count: set by {} ({})", count.derived_from.as_ref()?, count.source))),
    );
    lines
}
