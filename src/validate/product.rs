//! Which products have an operator.

use crate::base::{Error, Generation, PRODUCTS, Result, Soc};

/// Every operator runs on Atlas A2, A3 and Ascend 950. `older` lists the other generations that its manual names.
pub fn product_supported(soc: Soc, older: &[Generation]) -> Result<()> {
    let takes = |generation| {
        matches!(generation, Generation::AtlasA2 | Generation::RegisterBased) || older.contains(&generation)
    };
    if !takes(soc.generation()) {
        let products = PRODUCTS.iter().filter(|product| takes(product.generation));
        let names: Vec<_> = products.map(|product| product.name).collect();
        return Err(Error::invalid(format!(
            "{} does not support this operator; it runs with ACLSIM_SOC={}",
            soc.product.name,
            names.join(" or ")
        )));
    }
    Ok(())
}
