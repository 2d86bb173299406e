//! What the card requires after an operator's own checks: it packs each input, and copies the result into the output.

use super::manual::undocumented;
use super::reuse::reuse_after_writing;
use crate::base::status::{ACLNN_ERR_INNER_TILING_ERROR, ACLNN_ERR_PARAM_NULLPTR};
use crate::base::{Card, Error, Kernel, Operand, Operands, Plan, Result, Reuse};

/// [`Plan::new`] with the rules that hold for the operands of every operator. If all are empty, so is the plan.
#[inline]
pub fn planned(card: &Card, operands: Operands, kernel: impl Kernel + 'static) -> Result<Plan> {
    Ok(match check_operands(card, &operands)? {
        Some(reuse) => Plan::new(operands, kernel).with_reuse(reuse),
        None => Plan::empty(),
    })
}

fn check_operands(card: &Card, operands: &Operands) -> Result<Option<Reuse>> {
    let mut reuse = None;
    for (_, operand, usage) in operands.in_memory() {
        if usage.reads() && !operand.is_taken_as_stored {
            packable(operand)?;
        }
        reuse = reuse.max(Some(if usage.writes() { reuse_after_writing(card, operand) } else { Reuse::Composed }));
        let (name, layout) = (operand.name, operand.described());
        let (format, rank) = (layout.format(), layout.rank());
        undocumented(card, format.is_private() && !operand.is_taken_as_stored, || {
            format!("{name} has the format {format}")
        });
        undocumented(card, rank > 8, || format!("{name} has {rank} dimensions"));
        undocumented(card, layout.has_negative_stride(), || {
            format!("{name} has a negative stride on an axis of length 1")
        });
    }
    Ok(reuse)
}

/// Turns the refusal of a check into that of a rule which only the kernel's tiling enforces.
pub fn in_planning(error: Error) -> Error {
    Error::unplannable(&error.message)
}

/// The same for an entry point that the vendor generates from the operator's definition.
pub fn in_tiling(error: Error) -> Error {
    error.with_status(ACLNN_ERR_INNER_TILING_ERROR)
}

/// The same for an operator that reports a failed step of its plan as a null argument.
pub fn as_null_pointer(error: Error) -> Error {
    error.with_status(ACLNN_ERR_PARAM_NULLPTR)
}

/// A view with gaps must lie inside its storage shape. The card does not test the others.
pub fn packable(operand: &Operand) -> Result<()> {
    let (name, operand) = (operand.name, operand.described());
    if operand.is_contiguous() || operand.format().is_private() {
        return Ok(());
    }
    let reach: usize = operand.dims().iter().zip(operand.strides()).map(|(length, stride)| (length - 1) * stride).sum();
    let (needed, stored) = (operand.offset() + reach + 1, operand.storage_count());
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
