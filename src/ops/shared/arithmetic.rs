//! The work of the element-wise operators.

use crate::base::{DataType, Error, Launch, Operand, Plan, Result, Scalar, Soc, View};
use crate::kernels::elementwise::{self, Arithmetic, Operation};
use crate::validate;

/// The second operand of an arithmetic operator.
pub enum Other {
    Tensor(Operand),
    /// Already of the type in which it takes part.
    Scalar(Scalar),
}

/// Plans `out = input op other`, computed in `dtype`.
pub fn plan_arithmetic(
    soc: Soc,
    operation: Operation,
    dtype: DataType,
    input: Operand,
    other: Other,
    out: Operand,
) -> Result<Plan> {
    if out.is_empty() {
        return Ok(Plan::empty());
    }
    validate::convertible(soc, dtype, out.name, out.dtype())?;
    whole_bytes(&out)?;
    let (tensor, scalar) = match other {
        Other::Tensor(tensor) => (Some(tensor), None),
        Other::Scalar(scalar) => (None, Some(scalar)),
    };
    let arithmetic = Arithmetic { operation, dtype, other_dtype: scalar.map_or(dtype, |scalar| scalar.dtype) };
    let kernel = move |launch: &Launch| {
        let run = |other: &View| arithmetic.run(&launch.inputs[0], other, &launch.outputs[0], launch.tuning);
        match scalar {
            Some(scalar) => elementwise::with_scalar_view(scalar, run),
            None => run(&launch.inputs[1]),
        }
        Ok(None)
    };
    let in_place: &[usize] = if tensor.is_some() { &[0, 1] } else { &[0] };
    Ok(validate::planned([input].into_iter().chain(tensor), [out], kernel)?.in_place(in_place))
}

/// Plans `out = source`, broadcast and converted.
pub fn plan_copy(soc: Soc, source: Operand, out: Operand) -> Result<Plan> {
    if out.is_empty() {
        return Ok(Plan::empty());
    }
    validate::convertible(soc, source.dtype(), out.name, out.dtype())?;
    whole_bytes(&source)?;
    whole_bytes(&out)?;
    let kernel = |launch: &Launch| {
        elementwise::copy(&launch.inputs[0], &launch.outputs[0], launch.tuning);
        Ok(None)
    };
    Ok(validate::planned([source], [out], kernel)?.in_place(&[0]))
}

/// The card cannot address half a byte.
fn whole_bytes(operand: &Operand) -> Result<()> {
    let (name, dtype) = (operand.name, operand.dtype());
    if dtype.is_packed() && !(dtype.bits() == 4 && operand.is_contiguous() && operand.offset().is_multiple_of(2)) {
        return Err(Error::unplannable(format!(
            "{name} is of type {dtype}, with strides {:?} and offset {}; elements smaller than a byte must have 4 bits, \
             be contiguous and start at an even offset",
            operand.strides(),
            operand.offset()
        )));
    }
    Ok(())
}
