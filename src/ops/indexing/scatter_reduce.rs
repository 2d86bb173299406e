//! Scatters that may leave the original values out of their reduction.

use super::scatter::{aclnnScatter, check_shapes};
use crate::base::dense_strides;
use crate::kernels::number::Value;
use crate::kernels::offsets::Offsets;
use crate::kernels::scatter::{Reduction, combine};
use crate::ops::bad_index::OnBadIndex;
use crate::ops::prelude::*;

/// Plans `aclnnScatter`, where `reduce` may also be 3 for the largest, 4 for the smallest and 5 for the mean. Without
/// `includeSelf`, an element that is updated loses its own value.
pub fn aclnnScatterReduce(
    card: &Card,
    self_: In,
    dim: Int,
    index: In,
    src: In,
    reduce: i64,
    includeSelf: bool,
    out: Out,
) -> Result<Plan> {
    use Reduction::*;
    if card.is(A2) {
        validate::dtype_in(&self_, Dtypes::of(&[ACL_FLOAT]))?;
        validate::require(reduce == 1 && includeSelf, || {
            format!("reduce is {reduce} and includeSelf is {includeSelf}; on this product they must be 1 and true")
        })?;
    }
    validate::within("reduce", reduce, 0..=5)?;
    let reduction = [Assign, Add, Multiply, Maximum, Minimum, Mean][reduce as usize];
    if index.is_empty() || reduction == Assign || includeSelf && matches!(reduction, Add | Multiply) {
        validate::listed_for(card, A2 | P310B | P310P | P910);
        return aclnnScatter(card, self_, dim, index, src, reduce, out);
    }
    validate::listed_for(card, A2);
    let dtypes = if matches!(reduction, Maximum | Minimum) { Dtypes::BASIC } else { Dtypes::NUMBERS };
    validate::dtype_in(&self_, dtypes.and_bfloat16(card))?;
    validate::same_dtype(&src, &self_)?;
    validate::same_dtype(&out, &self_)?;
    validate::dtype_in(&index, Dtypes::INDEX)?;
    let rule = Rule {
        axis: check_shapes(card, &self_, dim, &index, Some(&src), &out)?,
        reduction,
        includes_self: includeSelf,
    };
    rearrange(card, (self_, Overwrites(out), index, src), move |(input, mut out, index, src)| {
        match Category::of(input.dtype()) {
            Some(Category::Complex) => rule.run::<Complex64>([&input, &index, &src], &mut out),
            Some(Category::Floating) => rule.run::<f64>([&input, &index, &src], &mut out),
            _ => rule.run::<i64>([&input, &index, &src], &mut out),
        }
    })
}

/// Plans `aclnnScatterReduce` with `selfRef` as its own output.
pub fn aclnnInplaceScatterReduce(
    card: &Card,
    selfRef: InOut,
    dim: Int,
    index: In,
    src: In,
    reduce: i64,
    includeSelf: bool,
) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnScatterReduce(card, input, dim, index, src, reduce, includeSelf, out)
}

#[derive(Clone, Copy)]
struct Rule {
    axis: usize,
    reduction: Reduction,
    includes_self: bool,
}

impl Rule {
    fn run<T: Number>(self, tensors: [&Tensor; 3], out: &mut Target) -> Result<()> {
        let [input, index, src] = tensors.map(|it| if it.dims().is_empty() { it.unsqueezed(0) } else { it.clone() });
        let (picks, src) = (index.dense::<i64>()?, src.restrided(index.dims(), src.strides(), 0));
        OnBadIndex::AiCpuFault.check("index", &picks, input.dims()[self.axis])?;
        let (mut totals, mut strides) = (input.dense::<T>()?.into_owned(), dense_strides(input.dims()));
        let (mut counts, jump) = (zeroed::<i64>(totals.len())?, std::mem::take(&mut strides[self.axis]));
        for (start, (&pick, &update)) in zip(Offsets::of(index.dims(), &strides).iter(), zip(&*picks, &*src.dense()?)) {
            let at = start + pick as usize * jump;
            let is_first = counts[at] == 0 && !self.includes_self;
            totals[at] = if is_first { update } else { combine(&self.reduction, totals[at], update) };
            counts[at] += 1;
        }
        for (total, count) in
            zip(&mut totals, counts).filter(|&(_, count)| count > 0 && self.reduction == Reduction::Mean)
        {
            let count = count + i64::from(self.includes_self);
            *total = T::from_value(match total.to_value() {
                Value::Signed(sum) => Value::Signed(sum.div_euclid(count)),
                sum => Value::Complex(Complex64::from_value(sum).unscale(count as f64)),
            });
        }
        out.store(&totals)
    }
}
