//! Single elements, each picked along one axis.

use super::lookup::{Lookup, Negative};
use crate::kernels::gather::Selection;
use crate::ops::bad_index::OnBadIndex;
use crate::ops::prelude::*;

/// Plans `out[i] = self[i]` for each position `i` of `index`, with the coordinate on `dim` replaced by `index[i]`.
pub fn aclnnGather(card: &Card, self_: In, dim: Int, index: In, out: Out) -> Result<Plan> {
    validate::listed_for(card, A2);
    let register_cores = card.has_register_cores();
    let dtypes = Dtypes::BASIC.and(Dtypes::WIDE_UNSIGNED).and_bfloat16(card).and_if(register_cores, Dtypes::FLOAT8);
    validate::dtype_in(&self_, dtypes)?;
    if !index.is_empty() {
        validate::dtype_in(&index, Dtypes::INDEX)?;
    }
    validate::same_dtype(&out, &self_)?;
    validate::rank_within(&index, if self_.rank() <= 1 { 0..=1 } else { self_.rank()..=self_.rank() })?;
    validate::rank_at_most(&self_, 8)?;
    validate::shape_is(&out, index.dims())?;
    let axis = validate::axis(dim, &self_)?;
    if !index.is_empty() {
        validate::no_longer_than(&index, &self_, Some(axis))?;
        if self_.is_empty() {
            return Err(Error::invalid(format!("self has length 0 on axis {axis}; index must then be empty too")));
        }
    }

    let on_ai_cpu = self_.dtype() == ACL_DOUBLE || self_.dtype() == ACL_BOOL && !register_cores;
    if !on_ai_cpu && self_.rank() > 1 && !index.is_empty() {
        validate::has_kernel_on(card, NEWER | P310P)?;
    }
    let negative = if register_cores { Negative::OutOfRange } else { Negative::FromEnd };
    let lookup = Lookup::new(Selection::Elements { axis }, negative, OnBadIndex::fault(!on_ai_cpu));
    lookup.plan(card, self_, index, out)
}
