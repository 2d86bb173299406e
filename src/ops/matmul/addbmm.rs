//! `beta * self + alpha *` the sum of a batch of products.

use super::addend::{Addend, broadcast_with};
use super::batch::check_batches;
use super::cube::*;
use super::factor::{batch_of, plain};
use crate::kernels::copy::view_of;
use crate::kernels::matmul::multiply;
use crate::ops::prelude::*;

/// Plans `out = beta * self + alpha * sum(batch1[i] @ batch2[i])`, with `self` and the batches broadcast.
pub fn aclnnAddbmm(
    card: &Card,
    self_: In,
    batch1: In,
    batch2: In,
    beta: Scalar,
    alpha: Scalar,
    out: Out,
    cubeMathType: i8,
) -> Result<Plan> {
    check_types(card, [&batch1, &batch2], &[&self_, &out], cubeMathType)?;
    check_batches(&batch1, &batch2)?;
    let dims @ [rows, columns] = [batch1.dims()[1], batch2.dims()[2]];
    if self_.is_empty() != dims.contains(&0) || *broadcast_with(&self_, &dims)? != dims {
        validate::shape_is(&self_, &dims)?;
    }
    validate::shape_is(&out, &dims)?;
    validate::same_format(&batch2, &batch1)?;
    let (beta, alpha, batch) = (value_of::<f32>(beta)?, value_of::<f32>(alpha)?, batch_of(&batch1, &batch2)?[0]);
    let Precision { rounding, result, .. } = Precision::new(card, &batch1, &batch2, out.dtype(), cubeMathType);
    // A BF16 addend is scaled in FLOAT.
    let scaled = if self_.dtype() == ACL_FLOAT16 { ACL_FLOAT16 } else { ACL_FLOAT };
    let has_product = alpha != 0.0 && !batch1.is_empty() && !batch2.is_empty();
    let (addend, factors) = ((beta != 0.0).then_some(self_), has_product.then(|| [batch1, batch2].map(plain)));
    whole(card, (addend, Overwrites(out), factors), move |(addend, mut out, factors)| {
        let mut sums = zeroed::<f32>(rows * columns)?;
        if let Some(factors) = factors {
            // The card keeps each product in a tensor before it adds them.
            let [a, b] = factors.each_ref().map(|factor| Matrix::of(factor).rounded(rounding));
            let mut products = zeroed::<f32>(batch.saturating_mul(sums.len()))?;
            multiply([&a, &b], &view_of(&mut products, &[batch, rows, columns]), &|_, _| {}, result, out.tuning)?;
            for product in products.chunks(sums.len()) {
                zip(&mut sums, product).for_each(|(sum, term)| *sum += term);
            }
            sums.iter_mut().for_each(|sum| *sum = alpha * sum.rounded(result));
        }
        if let Some(addend) = addend {
            let values = Addend::new(addend.dense()?, addend.dims(), &dims);
            for (row, sums) in sums.chunks_mut(columns).enumerate() {
                values.apply(row * columns, sums, |sum, value| (beta * value).rounded(scaled) + sum);
            }
        }
        out.store(&sums)
    })
}

/// Plans `selfRef = beta * selfRef + alpha * sum(batch1[i] @ batch2[i])`.
pub fn aclnnInplaceAddbmm(
    card: &Card,
    selfRef: InOut,
    batch1: In,
    batch2: In,
    beta: Scalar,
    alpha: Scalar,
    cubeMathType: i8,
) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnAddbmm(card, input, batch1, batch2, beta, alpha, out, cubeMathType)
}
