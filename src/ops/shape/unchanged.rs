//! Calls whose result is their input.

use crate::ops::prelude::*;

/// Plans a call that leaves `source` as it is, for which the card only copies it into `out`.
pub fn pass_through(card: &Card, source: In, out: Out) -> Result<Plan> {
    validate::format_kept(&source, &out)?;
    validate::result_fits(source.dims(), &out)?;
    unchanged(card, source, out)
}

/// The same where `out` is known to have the shape, and an empty `input` may have any format.
pub fn passed_on(card: &Card, input: In, out: Out) -> Result<Plan> {
    if !input.is_empty() {
        validate::format_kept(&input, &out)?;
    }
    unchanged(card, input, out)
}
