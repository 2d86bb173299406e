//! Restrictions on an input's values that follow from the mathematics. No other rule looks at an operator's name.

use super::registration::Registration;
use crate::model::ValueDomain;
use crate::platform::squash;

const SUFFIXES: [&str; 6] = ["_inplace", "_list", "_scalar", "_tensor", "_v2", "_v3"];

pub fn value_domain(op_name: &str, registration: &Registration, input: usize) -> Option<ValueDomain> {
    let mut name = op_name.strip_prefix("foreach_").unwrap_or(op_name);
    while let Some(shorter) = SUFFIXES.iter().find_map(|suffix| name.strip_suffix(suffix)) {
        name = shorter;
    }
    let range = |min, max| ValueDomain::Range { min, max };
    Some(match (squash(name).as_str(), input) {
        ("acos" | "asin" | "atanh", 0) => range(-1.0, Some(1.0)),
        ("acosh", 0) => range(1.0, None),
        ("log1p", 0) => range(-1.0, None),
        ("log" | "log2" | "log10" | "rsqrt", 0) => ValueDomain::Positive,
        ("sqrt", 0) => ValueDomain::NonNegative,
        ("reciprocal", 0) | ("div" | "floordiv" | "truediv", 1) => ValueDomain::NonZero,
        ("pow", 0) if exponent_may_be_fractional(registration) => ValueDomain::NonNegative,

        // The rest follow from each operator's formula.
        ("realdiv" | "truncatediv", 1) => ValueDomain::NonZero, // y = x1 / x2, the second rounded toward zero
        ("mod" | "floormod" | "truncatemod", 1) => ValueDomain::NonZero, // y = x1 - round(x1 / x2) * x2
        ("addcdiv", 2) => ValueDomain::NonZero,                 // y = first + value * second / third
        ("inv", 0) => ValueDomain::NonZero,                     // y = 1 / x
        ("erfinv", 0) => range(-1.0, Some(1.0)),                // erf(y) = x
        _ => return None,
    })
}

fn exponent_may_be_fractional(registration: &Registration) -> bool {
    match registration.inputs.get(1) {
        Some(exponent) => exponent.dtype_names().iter().any(|name| name.contains("float") || name == "double"),
        None => registration.attributes.iter().any(|attribute| attribute.kind.as_deref() == Some("float")),
    }
}
