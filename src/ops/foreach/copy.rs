//! Copying each tensor of a list.

use super::lists::{FLOATS, check_tiling};
use crate::ops::prelude::*;

/// Plans `out[i] = x[i]`. The lists have one type, or one is of FLOAT and the other of FLOAT16 or BF16.
pub fn aclnnForeachCopy(card: &Card, x: List<In>, out: List<Out>) -> Result<Plan> {
    validate::only_on(card, NEWER)?;
    validate::same_length(&out, &x)?;
    let Some((from, to)) = x.first().zip(out.first()) else { return Ok(Plan::empty()) };
    validate::dtype_in(from, Dtypes::BASIC.and(&[ACL_BF16, ACL_UINT16, ACL_UINT32]))?;
    let own = Dtypes::of(&[from.dtype()]).and_if(FLOATS.contains(from.dtype()), &[ACL_FLOAT]);
    validate::dtype_in(to, if from.dtype() == ACL_FLOAT { FLOATS } else { own })?;
    for (member, model) in zip(&*x, &*out).flat_map(|(x, out)| [(&**x, &**from), (&**out, &**to)]) {
        validate::same_dtype(member, model)?;
        validate::rank_at_most(member, 8)?;
        validate::public_format(&[member])?;
    }
    check_tiling(&x).map_err(validate::in_planning)?;
    let converts = from.dtype() != to.dtype();
    let mut pairs = Vec::new();
    for (x, out) in zip(x.value, out.value) {
        let out = if out.dims() == x.dims() { Ok(out) } else { validate::filled_from_start(card, out, x.dims()) };
        pairs.push((x, Overwrites(out.map_err(validate::in_planning)?)));
    }
    let plan = if converts { whole(card, pairs, copy_all) } else { rearrange(card, pairs, copy_all) };
    Ok(plan?.with_reuse(Reuse::Direct))
}

fn copy_all<'a>(pairs: Vec<(Tensor<'a>, Target<'a>)>) -> Result<()> {
    pairs.into_iter().try_for_each(|(x, mut out)| out.copy_from(&x))
}
