//! Each operator's formula, one element at a time.
//!
//! Everything here returns `None` where the vendor's manuals define no result, as for shapes that do not fit or an
//! index out of range. Such a call is never launched.

mod elementwise;
mod lookup;
mod update;

use super::data::Data;
use super::expected::{Expected, Standard};
use super::number::Precision;
use super::roles::{Formula, Role};

/// `product` matters only for indices outside `[0, n)`, and for where BF16 is rounded.
pub fn expect<'d>(data: &'d Data, product: Option<&str>, standard: Standard) -> Option<Expected<'d>> {
    use Formula::*;
    let operands = [Role::Input, Role::Source, Role::Alpha, Role::Out].into_iter().filter_map(|role| data.get(role));
    let mut expected =
        Expected::untouched(data.get(Role::Out)?, Precision::of(operands.map(|operand| operand.dtype)), standard)?;
    match data.call.formula()? {
        GatherV3 | GatherV2 | IndexSelect | Embedding | Gather | GatherNd | Take => {
            lookup::expect(data, product, &mut expected)
        }
        IndexCopy | IndexAdd => update::slices(data, &mut expected),
        Scatter | ScatterAdd => update::elements(data, &mut expected),
        EmbeddingBackward => update::embedding_gradient(data, &mut expected),
        Cast | Copy => elementwise::convert(data, &mut expected),
        Add | Mul => elementwise::combine(data, product, &mut expected),
    }?;
    Some(expected)
}

fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}
