//! The conversions for which the card has a kernel.

use strum::VariantArray;

use super::Dtypes;
use crate::base::DataType::{self, *};
use crate::base::{Error, Result, Soc};

const FLOATS: Dtypes = Dtypes::of(&[ACL_FLOAT, ACL_FLOAT16, ACL_BF16]);
const FLOAT8: Dtypes = Dtypes::of(&[ACL_HIFLOAT8, ACL_FLOAT8_E5M2, ACL_FLOAT8_E4M3FN]);
const FLOAT4: Dtypes = Dtypes::of(&[ACL_FLOAT4_E2M1, ACL_FLOAT4_E1M2]);

/// Register-based cores also convert between the two sides of each pair, in both directions.
const NARROW_PAIRS: [(Dtypes, Dtypes); 4] = [
    (FLOATS, FLOAT8),
    (FLOATS, FLOAT4),
    (FLOAT8, FLOAT4),
    (Dtypes::of(&[ACL_COMPLEX32]), Dtypes::of(&[ACL_FLOAT16, ACL_COMPLEX64])),
];

fn has_kernel(soc: Soc, from: DataType, to: DataType) -> bool {
    let joins = |(a, b): (Dtypes, Dtypes)| a.contains(from) && b.contains(to) || b.contains(from) && a.contains(to);
    from == to
        || joins((Dtypes::CONVERTIBLE, Dtypes::CONVERTIBLE))
        || soc.has_register_cores() && (NARROW_PAIRS.into_iter().any(joins) || (from, to) == (ACL_INT32, ACL_INT4))
}

/// Checks that values of type `from` can be stored in the argument `name`, of type `to`.
pub fn convertible(soc: Soc, from: DataType, name: &str, to: DataType) -> Result<()> {
    if !has_kernel(soc, from, to) {
        let targets: Vec<_> = DataType::VARIANTS.iter().copied().filter(|&to| has_kernel(soc, from, to)).collect();
        return Err(Error::unplannable(format!(
            "{name} is of type {to}; this product converts {from} only to {}",
            Dtypes::of(&targets)
        )));
    }
    Ok(())
}
