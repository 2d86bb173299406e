//! Tiles a tensor.

use super::unchanged::pass_through;
use crate::ops::prelude::*;

/// Plans `out` = `repeats[i]` copies of `self` along each axis `i`, with the last axes aligned.
pub fn aclnnRepeat(card: &Card, self_: In, repeats: Ints, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    let dtypes = Dtypes::NUMBERS.and(&[ACL_BF16, ACL_UINT32, ACL_UINT64]).and_if(card.is(NEWER | P310P), &[ACL_UINT16]);
    validate::dtype_in(&self_, dtypes.and_if(card.is(P950), Dtypes::NARROW_FLOATS))?;
    validate::unlisted_bfloat16(card, &self_);
    validate::same_dtype(&out, &self_)?;
    validate::rank_at_most(&self_, 8)?;
    validate::count_in(&repeats, &(self_.rank()..=8).collect::<Dims>())?;
    validate::each_at_least(&repeats, 0)?;
    if self_.is_empty() || out.is_empty() || repeats.contains(&0) {
        return Ok(Plan::empty());
    }
    if repeats.is_empty() {
        return pass_through(card, self_, out);
    }
    let source = (self_.rank()..repeats.len()).fold(self_, |source, _| source.unsqueezed(0));
    let counts: Dims = repeats.iter().map(|&count| count as usize).collect();
    let shape: Dims = zip(source.dims(), &counts).map(|(length, &count)| length.saturating_mul(count)).collect();
    validate::shape_is(&out, &shape)?;
    rearrange(card, (source, Overwrites(out)), move |(source, mut out)| {
        // Each axis becomes two: one for the copies and one inside a copy.
        let axes = || (0..counts.len()).rev();
        let spread = axes().fold(source.clone(), |view, axis| view.unsqueezed(axis));
        let split = |axis: usize| [counts[axis], source.dims()[axis]];
        out.part(|out| axes().fold(out.clone(), |view, axis| view.unflattened(axis, &split(axis)))).copy_from(&spread)
    })
}
