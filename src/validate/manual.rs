//! Where the vendor's manual and its code differ, and which products have an operator.

use super::Dtypes;
use crate::base::status::{ACLNN_ERR_INNER_NULLPTR, ACLNN_ERR_PARAM_INVALID};
use crate::base::{Card, DataType, Error, Finding, Kind, Operand, Products, Result, Status};

/// Warns of something that the vendor's code accepts and its manual leaves out.
#[inline]
pub fn undocumented(card: &Card, applies: bool, what: impl FnOnce() -> String) {
    if applies {
        card.warn(unlisted(&what()));
    }
}

/// That warning, for a kernel.
pub fn unlisted(what: &str) -> Finding {
    Finding::new(Kind::Undocumented, format!("{what}, which the vendor's manual does not allow"))
}

/// Warns of a tensor whose type is one of `unlisted`.
pub fn unlisted_dtype(card: &Card, tensor: &Operand, unlisted: &[DataType]) {
    let (name, dtype) = (tensor.name, tensor.dtype());
    undocumented(card, unlisted.contains(&dtype), || format!("{name} is of type {dtype}"));
}

/// The same where the manual's types are given.
pub fn listed_dtypes(card: &Card, tensor: &Operand, listed: Dtypes) {
    let (name, dtype) = (tensor.name, tensor.dtype());
    undocumented(card, !listed.contains(dtype), || format!("{name} is of type {dtype}"));
}

/// The same for BF16 on the products without it, where an operator's own checks let it pass.
pub fn unlisted_bfloat16(card: &Card, tensor: &Operand) {
    unlisted_dtype(card, tensor, if card.has_bfloat16() { &[] } else { &[DataType::ACL_BF16] });
}

/// The manual names these products. On the others the vendor's code goes ahead all the same, and programs rely on it.
pub fn listed_for(card: &Card, products: Products) {
    undocumented(card, !card.is(products), || format!("this operator is used on {}", card.product.name));
}

/// The operator's own checks refuse the other products.
pub fn only_on(card: &Card, products: Products) -> Result<()> {
    refuse_others(card, products, ACLNN_ERR_PARAM_INVALID, "does not support this operator")
}

/// The other products are known to have no kernel, which planning finds once the operator's checks have passed.
pub fn has_kernel_on(card: &Card, products: Products) -> Result<()> {
    refuse_others(card, products, ACLNN_ERR_INNER_NULLPTR, "has no kernel for this call")
}

/// The refusal of a mode that the card runs.
pub fn left_out(what: &str) -> Error {
    Error::invalid(format!("aclsim lacks {what}; the card does not, so this is no mistake of the program"))
}

fn refuse_others(card: &Card, products: Products, status: Status, reason: &str) -> Result<()> {
    if !card.is(products) {
        let (name, names) = (card.product.name, products.names().join(" or "));
        return Err(Error::new(status, format!("{name} {reason}; it runs with ACLSIM_SOC={names}")));
    }
    Ok(())
}
