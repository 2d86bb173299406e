//! The types that several activations take.

use crate::ops::prelude::*;

/// For the operators whose checks keep BF16 only from Ascend910 and Ascend310P.
pub(super) fn floats_unless_old(card: &Card) -> Dtypes {
    Dtypes::core_floats(card).and_if(card.is(P310B), &[ACL_BF16])
}
