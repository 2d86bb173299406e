//! Checks of formats.

use super::planning::in_planning;
use crate::base::{Card, Error, Format, Operand, P950, Result};

pub fn format_in(operand: &Operand, allowed: &[Format]) -> Result<()> {
    let (name, format) = (operand.name, operand.format());
    if !allowed.contains(&format) {
        let allowed = allowed.iter().map(Format::to_string).collect::<Vec<_>>().join(" or ");
        return Err(Error::invalid(format!("{name} has the format {format}; it must be {allowed}")));
    }
    Ok(())
}

pub fn format_is_not(operand: &Operand, refused: Format) -> Result<()> {
    if operand.format() == refused {
        return Err(Error::invalid(format!("{} has the format {refused}; it must have another", operand.name)));
    }
    Ok(())
}

pub fn same_format(operand: &Operand, model: &Operand) -> Result<()> {
    let (format, wanted) = (operand.format(), model.format());
    if format != wanted {
        let (name, model) = (operand.name, model.name);
        return Err(Error::invalid(format!("{name} has the format {format}; it must be {wanted}, like {model}")));
    }
    Ok(())
}

/// For a result in the format of `source`: only ND can be copied into another format.
pub fn format_kept(source: &Operand, out: &Operand) -> Result<()> {
    if source.format() == Format::ACL_FORMAT_ND { Ok(()) } else { same_format(out, source).map_err(in_planning) }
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

/// Register-based cores refuse a private format, of which the others only log a warning.
pub fn public_on_register_cores(card: &Card, operands: &[&Operand]) -> Result<()> {
    if card.is(P950) { public_format(operands) } else { Ok(()) }
}

/// All have the format of the first, which is a public one.
pub fn one_public_format(operands: &[&Operand]) -> Result<()> {
    operands.iter().try_for_each(|operand| same_format(operand, operands[0]))?;
    public_format(operands)
}
