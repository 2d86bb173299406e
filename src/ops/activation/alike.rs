//! The two ways in which the tensors of an activation or a loss must agree.

use crate::ops::prelude::*;

/// `model` is of one of `dtypes`, and the others have its type and shape.
pub fn check_alike(model: &Operand, dtypes: Dtypes, others: &[&Operand]) -> Result<()> {
    validate::dtype_in(model, dtypes)?;
    others.iter().try_for_each(|other| validate::same_dtype(other, model))?;
    others.iter().try_for_each(|other| validate::shape_is(other, model.dims()))
}

/// Each is of one of `dtypes`. Gives the type in which they are combined.
pub fn check_mixed(operands: &[&Operand], dtypes: Dtypes) -> Result<DataType> {
    operands.iter().try_for_each(|operand| validate::dtype_in(operand, dtypes))?;
    validate::common_type_of(operands)
}

/// For the operators whose checks keep BF16 only from Ascend910 and Ascend310P.
pub(super) fn floats_unless_old(card: &Card) -> Dtypes {
    Dtypes::core_floats(card).and_if(card.is(P310B), &[ACL_BF16])
}
