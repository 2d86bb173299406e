//! The results that a case states itself.

use super::call::{Expect, Tensor};
use super::data::Data;
use super::expected::{Expected, Standard};
use super::number::{Number, Precision};
use super::operand::{Operand, for_each_element};
use super::signature::Use;
use crate::case::dense_strides;
use crate::dtype::Class;

/// One for each output. `None` if one overlaps itself.
pub fn expect<'d>(data: &'d Data) -> Option<Vec<Expected<'d>>> {
    let has_precision = |tensor: &&Tensor| tensor.dtype.class >= Class::Float && tensor.dtype.bits >= 16;
    let precision = Precision::of(data.call.tensors().filter(has_precision).map(|tensor| tensor.dtype));
    let mut outputs = Vec::new();
    for (at, parameter) in data.call.signature.parameters.iter().enumerate() {
        if parameter.usage != Use::In {
            for (tensor, operand) in data.call.arguments[at].tensors().zip(&data.operands[at]) {
                outputs.push(output(operand, tensor.expect.as_ref().unwrap_or(&Expect::default()), precision)?);
            }
        }
    }
    Some(outputs)
}

fn output<'d>(out: &'d Operand, expect: &Expect, precision: Precision) -> Option<Expected<'d>> {
    let mut expected = Expected::untouched(out, precision, Standard::Card)?;
    for_each_element(&out.shape, |at| expected.leave_open(at))?;
    for (byte, at) in expect.bytes.iter().flatten().zip(0..) {
        expected.exactly(&[at], &[*byte])?;
    }
    let Some(values) = &expect.values else { return Some(expected) };
    if let Some(shape) = &expect.shape {
        expected.reshape(shape, &dense_strides(shape));
    }
    let (typical, tolerance, mut values) = (median_magnitude(values), expect.tolerance, values.iter());
    for_each_element(expect.shape.as_ref().unwrap_or(&out.shape), |at| {
        let Some(number) = *values.next()? else { return Some(()) };
        let magnitude = if number.magnitude.is_finite() { number.magnitude } else { 0.0 };
        let rounding = if out.dtype.is_integer() { 0.0 } else { precision.ulp(magnitude.max(typical)) };
        expected.within(at, number, tolerance.atol + tolerance.rtol * magnitude + tolerance.ulps * rounding)
    })?;
    Some(expected)
}

/// An element that is small because terms cancelled has the rounding errors of its larger neighbours.
fn median_magnitude(values: &[Option<Number>]) -> f64 {
    let mut magnitudes: Vec<f64> =
        values.iter().flatten().map(|number| number.magnitude).filter(|magnitude| magnitude.is_normal()).collect();
    magnitudes.sort_by(f64::total_cmp);
    magnitudes.get(magnitudes.len().saturating_sub(1) / 2).copied().unwrap_or(0.0)
}
