//! The conversions for which the card has a kernel.

use strum::VariantArray;

use super::Dtypes;
use crate::base::DataType::{self, *};
use crate::base::{Card, Error, Operand, Result};

const FLOAT8: Dtypes = Dtypes::of(Dtypes::NARROW_FLOATS);
const FLOAT4: Dtypes = Dtypes::of(Dtypes::FLOAT4);

/// Register-based cores also convert between the two sides of each pair, in both directions.
const NARROW_PAIRS: [(Dtypes, Dtypes); 4] = [
    (Dtypes::CORE_FLOATS, FLOAT8),
    (Dtypes::CORE_FLOATS, FLOAT4),
    (FLOAT8, FLOAT4),
    (Dtypes::of(&[ACL_COMPLEX32]), Dtypes::of(&[ACL_FLOAT16, ACL_COMPLEX64])),
];

fn has_kernel(card: &Card, from: DataType, to: DataType) -> bool {
    let joins = |(a, b): (Dtypes, Dtypes)| a.contains(from) && b.contains(to) || b.contains(from) && a.contains(to);
    from == to
        || joins((Dtypes::CONVERTIBLE, Dtypes::CONVERTIBLE))
        || card.has_register_cores() && (NARROW_PAIRS.into_iter().any(joins) || (from, to) == (ACL_INT32, ACL_INT4))
}

/// Checks that values of type `from` can be stored in `out`.
pub fn convertible(card: &Card, from: DataType, out: &Operand) -> Result<()> {
    let (name, to) = (out.name, out.dtype());
    if !has_kernel(card, from, to) {
        let targets: Vec<_> = DataType::VARIANTS.iter().copied().filter(|&to| has_kernel(card, from, to)).collect();
        return Err(Error::unplannable(format!(
            "{name} is of type {to}; this product converts {from} only to {}",
            Dtypes::of(&targets)
        )));
    }
    Ok(())
}

/// The card cannot address half a byte, nor an element that has no size.
pub fn whole_bytes(operand: &Operand) -> Result<()> {
    let (name, dtype) = (operand.name, operand.dtype());
    if dtype.bits() == 0 && !operand.is_empty() {
        return Err(Error::unplannable(format!("{name} is of type {dtype}; it must be of a type of numbers")));
    }
    if dtype.is_packed() && !(dtype.bits() == 4 && operand.is_contiguous() && operand.offset().is_multiple_of(2)) {
        return Err(Error::unplannable(format!(
            "{name} is of type {dtype}, with strides {:?} and offset {}; elements smaller than a byte must have 4 \
             bits, be contiguous and start at an even offset",
            operand.strides(),
            operand.offset()
        )));
    }
    Ok(())
}
