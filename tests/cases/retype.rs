//! The same case in another type.

use aclsim_checker::check::call::{Argument, Expect, Tensor};
use aclsim_checker::check::number::Number;
use aclsim_checker::check::signature::{Kind, Parameter, Use};
use aclsim_checker::dtype::{Class, DOUBLE, Dtype, INT32, INT64};

use crate::runner::plan;
use crate::suite::Case;

/// The expected values of a case that is not in DOUBLE have eight digits, and its attributes may be `float`.
const STORED_PRECISION: f64 = 2e-7;

pub struct Variant {
    pub case: Case,
    /// Whether the new type holds the inputs and the results. If not, the outputs are not compared.
    pub is_exact: bool,
}

/// What takes the new type, in the order in which phase one is asked.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reach {
    /// Scalars and `aclDataType` arguments too.
    Everything,
    Tensors,
    /// As for the exponential of integers.
    Inputs,
}

/// The type that is varied: that of the first tensor which is not fixed.
pub fn main_type(case: &Case) -> Option<Dtype> {
    let free = case.call.arguments.iter().zip(&case.fixed).filter(|(_, is_fixed)| !**is_fixed);
    Some(free.flat_map(|(argument, _)| argument.tensors()).next()?.dtype)
}

/// The calls that could be the case in type `to`.
pub fn candidates(case: &Case, to: Dtype) -> impl Iterator<Item = Variant> {
    let parameters = || case.call.signature.parameters.iter();
    let has_typed_attribute =
        parameters().any(|one| matches!(one.kind, Kind::Scalar | Kind::ScalarList | Kind::DataType));
    let is_read = |(argument, parameter): (&Argument, &Parameter)| {
        parameter.usage != Use::Out && argument.tensors().any(|tensor| Some(tensor.dtype) == main_type(case))
    };
    let can_keep_outputs =
        parameters().any(|one| one.usage == Use::Out) && case.call.arguments.iter().zip(parameters()).any(is_read);
    let reaches = [(Reach::Everything, has_typed_attribute), (Reach::Tensors, true), (Reach::Inputs, can_keep_outputs)];
    let reaches = reaches.into_iter().filter(|&(_, applies)| applies);
    reaches.filter_map(move |(reach, _)| Some(retyped(case, main_type(case)?, to, reach)))
}

/// The first candidate that phase one takes.
pub fn accepted(case: &Case, to: Dtype) -> Result<Option<Variant>, String> {
    for variant in candidates(case, to).filter(|_| main_type(case) != Some(to)) {
        if is_accepted(&variant.case)? {
            return Ok(Some(variant));
        }
    }
    Ok(None)
}

fn is_accepted(case: &Case) -> Result<bool, String> {
    let answer = plan(case.soc.as_deref(), &case.call, false);
    Ok(answer.map_err(|problem| format!("{}: {problem}", case.origin))?.status == 0)
}

/// With INT32 for INT64 or the reverse in the inputs of another type than the main one, if phase one takes that.
pub fn with_other_indices(case: &Case) -> Result<Option<Case>, String> {
    let (mut variant, mut outcomes) = (case.varied("with the other type of indices"), Vec::new());
    for (argument, parameter) in variant.call.arguments.iter_mut().zip(&case.call.signature.parameters) {
        for tensor in
            argument.tensors_mut().filter(|tensor| parameter.usage == Use::In && Some(tensor.dtype) != main_type(case))
        {
            let other = [(INT32, INT64), (INT64, INT32)].into_iter().find(|(from, _)| *from == tensor.dtype);
            outcomes.extend(other.map(|(_, to)| convert(tensor, to)));
        }
    }
    let is_exact = !outcomes.is_empty() && !outcomes.contains(&false);
    Ok((is_exact && is_accepted(&variant)?).then_some(variant))
}

fn retyped(case: &Case, from: Dtype, to: Dtype, reach: Reach) -> Variant {
    let mut variant = case.varied(&format!("as {}", to.name));
    // Booleans and unsigned integers have arithmetic of their own. The reference knows it; stored results do not.
    let mut is_exact = from.class >= Class::Signed || !case.call.states_results();
    let arguments = variant.call.arguments.iter_mut().zip(&case.call.signature.parameters).zip(&case.fixed);
    for ((argument, parameter), _) in arguments.filter(|(_, is_fixed)| !**is_fixed) {
        for member in argument.members_mut() {
            match member {
                Argument::Tensor(_) if reach == Reach::Inputs && parameter.usage == Use::Out => {}
                Argument::Tensor(tensor) if tensor.dtype == from => is_exact &= convert(tensor, to),
                _ if reach != Reach::Everything => {}
                Argument::Integer(code) if parameter.kind == Kind::DataType && *code == i64::from(from.code) => {
                    *code = to.code.into();
                }
                Argument::Scalar(dtype, bytes) if *dtype == from && to.is_everyday() => {
                    if let Some(converted) = Number::read(from, bytes).and_then(|number| exactly(number, to)) {
                        *member = Argument::Scalar(to, converted);
                    }
                }
                _ => {}
            }
        }
    }
    for expect in
        variant.call.arguments.iter_mut().flat_map(Argument::tensors_mut).filter_map(|one| one.expect.as_mut())
    {
        if !is_exact {
            *expect = Expect::default();
        } else if to.lane() == DOUBLE && from.lane() != DOUBLE {
            expect.tolerance.rtol += STORED_PRECISION;
        }
    }
    Variant { case: variant, is_exact }
}

/// Complex arithmetic has other answers where real arithmetic gives NaN or an infinity.
fn means_the_same(number: Number, dtype: Dtype) -> bool {
    dtype.class != Class::Complex || number.magnitude.is_finite()
}

fn exactly(number: Number, dtype: Dtype) -> Option<Vec<u8>> {
    let bytes = number.integral().to_bytes(dtype).filter(|_| means_the_same(number, dtype))?;
    let stored = Number::read(dtype, &bytes)?;
    let is_equal = stored.parts.iter().zip(number.parts).all(|(a, b)| *a == b || (a.is_nan() && b.is_nan()));
    (is_equal && number.integer.is_none_or(|value| stored.integral().integer == Some(value))).then_some(bytes)
}

/// Returns whether nothing was lost. An input that the type does not hold becomes 1.
fn convert(tensor: &mut Tensor, to: Dtype) -> bool {
    let (from, mut is_exact) = (tensor.dtype, !tensor.is_raw() && to.is_everyday());
    (tensor.dtype, tensor.bytes) = (to, None);
    let one = Number::whole(1).to_bytes(to).filter(|_| to.is_everyday());
    tensor.values = tensor.values.take().zip(one).map(|(values, one)| {
        let elements = values.chunks(from.bits / 8).map(|element| exactly(Number::read(from, element)?, to));
        elements.inspect(|bytes| is_exact &= bytes.is_some()).flat_map(|bytes| bytes.unwrap_or(one.clone())).collect()
    });
    is_exact &= tensor.range.iter().flatten().all(|&bound| exactly(bound, to).is_some());
    tensor.range = tensor.range.filter(|_| is_exact);
    for number in tensor.expect.iter_mut().flat_map(|expect| &mut expect.values).flatten().flatten() {
        *number = number.integral();
        is_exact &= number.to_bytes(to).is_some() && means_the_same(*number, to);
    }
    is_exact
}
