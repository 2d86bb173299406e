//! Functions that are computed in DOUBLE whatever the type, so that one loop serves them all.

use crate::ops::prelude::*;

/// Plans `out = function(input)` for a floating `dtype`.
pub fn real(card: &Card, dtype: DataType, input: In, out: Out, function: fn(f64) -> f64) -> Result<Plan> {
    map(card, dtype, [input], [out], formula!(floats, |x| converted::<f64, T>(function(converted(x)))))
}

/// The same for a floating or complex `dtype`.
pub fn real_or_complex(
    card: &Card,
    dtype: DataType,
    input: In,
    out: Out,
    of_real: fn(f64) -> f64,
    of_complex: fn(Complex64) -> Complex64,
) -> Result<Plan> {
    if !Dtypes::COMPLEX.contains(&dtype) {
        return real(card, dtype, input, out, of_real);
    }
    let formula = formula!([Complex32, Complex64], |z| converted::<Complex64, T>(of_complex(converted(z))));
    map(card, dtype, [input], [out], formula)
}

/// Plans a function of two operands of a floating `dtype`.
pub fn of_two(
    card: &Card,
    dtype: DataType,
    operands: [Source; 2],
    out: Out,
    function: fn(f64, f64) -> f64,
) -> Result<Plan> {
    map(
        card,
        dtype,
        operands,
        [out],
        formula!(floats, |a, b| converted::<f64, T>(function(converted(a), converted(b)))),
    )
}

/// The most common checks: each side has a list of types, and the shape is kept.
pub fn check_lists(input: &In, inputs: Dtypes, out: &Out, outputs: Dtypes) -> Result<()> {
    validate::dtype_in(input, inputs)?;
    validate::dtype_in(out, outputs)?;
    validate::keeps_shape(input, out)
}

/// The checks where any `out` will do that holds fractions. Gives the type to compute in.
pub fn check_fractions(input: &In, inputs: Dtypes, out: &Out) -> Result<DataType> {
    validate::dtype_in(input, inputs)?;
    let dtype = validate::floating(input.dtype());
    validate::can_hold(out.name, out.dtype(), "the result", dtype)?;
    validate::keeps_shape(input, out)?;
    Ok(dtype)
}

/// For an operator that converts integers to the type of `out` rather than to FLOAT.
pub fn own_or_output_type(input: &In, out: &Out) -> DataType {
    if input.dtype() == validate::floating(input.dtype()) { input.dtype() } else { out.dtype() }
}

/// Register-based cores refuse a private format, of which the others only log a warning.
pub fn public_on_register_cores(card: &Card, operands: &[&Operand]) -> Result<()> {
    if card.is(P950) { validate::public_format(operands) } else { Ok(()) }
}

/// All have the format of the first, which is a public one.
pub fn one_public_format(operands: &[&Operand]) -> Result<()> {
    operands.iter().try_for_each(|operand| validate::same_format(operand, operands[0]))?;
    validate::public_format(operands)
}

/// Plans handing `input` on as it is, in its own format.
pub fn passed_on(card: &Card, input: In, out: Out) -> Result<Plan> {
    if !input.is_empty() {
        validate::format_kept(&input, &out)?;
    }
    unchanged(card, input, out)
}

fn converted<A: Number, B: Number>(value: A) -> B {
    B::from_value(value.to_value())
}
