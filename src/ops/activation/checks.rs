//! The types and checks that several activations share.

use crate::ops::prelude::*;

/// For the operators whose checks keep BF16 only from Ascend910 and Ascend310P.
pub(super) fn floats_unless_old(card: &Card) -> Dtypes {
    Dtypes::core_floats(card).and_if(card.is(P310B), &[ACL_BF16])
}

/// `out` may be of any type that holds the values of `input`.
pub(super) fn check_widening(input: &In, dtypes: Dtypes, out: &Out) -> Result<()> {
    validate::dtype_in(input, dtypes)?;
    validate::can_hold(out.name, out.dtype(), input.name, input.dtype())?;
    validate::keeps_shape(input, out)
}

/// A scalar that must not be complex.
pub(super) fn real(scalar: Scalar) -> Result<f32> {
    validate::can_hold("the kernel's parameter", ACL_FLOAT, scalar.name, scalar.dtype)?;
    value_of(scalar)
}
