//! What the card requires after an operator's own checks: it packs each input, and copies the result into the output.

use crate::base::{Error, Finding, Format, Kernel, Kind, Operand, Plan, Result};

/// A warning about something that the vendor's code accepts and its manual leaves out.
pub fn undocumented(applies: bool, what: impl FnOnce() -> String) -> Option<Finding> {
    applies.then(|| Finding::new(Kind::Undocumented, format!("{}, which the vendor's manual does not allow", what())))
}

/// [`Plan::new`] with the rules that hold for the operands of every operator.
pub fn planned(
    inputs: impl IntoIterator<Item = Operand>,
    outputs: impl IntoIterator<Item = Operand>,
    kernel: impl Kernel + 'static,
) -> Result<Plan> {
    let mut plan = Plan::new(inputs, outputs, kernel);
    if let Some(work) = &plan.work {
        work.inputs.iter().try_for_each(packable)?;
        plan.findings.extend(work.inputs.iter().chain(&work.outputs).find_map(unusual));
    }
    Ok(plan)
}

fn unusual(operand: &Operand) -> Option<Finding> {
    let (name, format, rank) = (operand.name, operand.format(), operand.rank());
    undocumented(format.is_private(), || format!("{name} has the format {format}"))
        .or_else(|| undocumented(rank > 8, || format!("{name} has {rank} dimensions")))
}

/// A view with gaps must lie inside its storage shape. The card does not test the others.
pub fn packable(operand: &Operand) -> Result<()> {
    if operand.is_contiguous() || operand.format().is_private() {
        return Ok(());
    }
    let reach: usize = operand.dims().iter().zip(operand.strides()).map(|(length, stride)| (length - 1) * stride).sum();
    let (name, needed, stored) = (operand.name, operand.offset() + reach + 1, operand.storage_count());
    if needed > stored {
        return Err(Error::unplannable(format!(
            "{name} is not contiguous and its storage shape has {stored} elements; its offset and strides need {needed}"
        )));
    }
    Ok(())
}

/// The shapes must agree, unless both hold one element.
pub fn result_fits(result: &[usize], out: &Operand) -> Result<()> {
    let (name, dims) = (out.name, out.dims());
    if dims != result && !dims.iter().chain(result).all(|&length| length == 1) {
        return Err(Error::unplannable(format!("{name} has shape {dims:?}; the result has shape {result:?}")));
    }
    Ok(())
}

/// For a result in the format of `source`: only ND can be copied into another format.
pub fn format_kept(source: &Operand, out: &Operand) -> Result<()> {
    let (format, wanted) = (out.format(), source.format());
    if format != wanted && wanted != Format::ACL_FORMAT_ND {
        let (name, source) = (out.name, source.name);
        return Err(Error::unplannable(format!("{name} has the format {format}; it must be {wanted}, like {source}")));
    }
    Ok(())
}

pub fn public_format(operands: &[&Operand]) -> Result<()> {
    match operands.iter().find(|operand| operand.format().is_private()) {
        Some(operand) => Err(Error::invalid(format!(
            "{} has the private format {}; it must be ACL_FORMAT_ND or another plain format",
            operand.name,
            operand.format()
        ))),
        None => Ok(()),
    }
}
