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

fn converted<A: Number, B: Number>(value: A) -> B {
    B::from_value(value.to_value())
}
