//! Losses that are one term for each element, and the sums and means of those terms.

use crate::ops::prelude::*;

pub const NONE: i64 = 0;
pub const MEAN: i64 = 1;
pub const SUM: i64 = 2;

pub fn check_reduction(reduction: i64) -> Result<()> {
    validate::require((NONE..=SUM).contains(&reduction), || {
        format!("reduction is {reduction}; it must be 0 (none), 1 (mean) or 2 (sum)")
    })
}

/// For an operator that takes any other number for a sum.
pub fn unchecked_reduction(card: &Card, reduction: i64) {
    validate::undocumented(card, !(NONE..=SUM).contains(&reduction), || format!("reduction is {reduction}"));
}

/// The shape of the terms: that to which the operands broadcast, each of at most 8 dimensions.
pub fn shape_of_terms(operands: &[&Operand]) -> Result<Dims> {
    operands.iter().try_for_each(|operand| validate::rank_at_most(operand, 8))?;
    let dims = validate::broadcast_all(operands)?;
    let count: f64 = dims.iter().map(|&length| length.max(1) as f64).product();
    validate::require(
        count < (1u64 << 58) as f64 || operands.iter().any(|operand| operand.dims() == &dims[..]),
        || format!("{} is broadcast to {dims:?}; that must be fewer than 2^58 elements", operands[0].name),
    )?;
    Ok(dims)
}

/// What the terms of shape `dims` are divided by.
pub fn divisor(reduction: i64, dims: &[usize]) -> f32 {
    if reduction == MEAN { dims.iter().map(|&length| length as f64).product::<f64>() as f32 } else { 1.0 }
}

/// The shape of the loss.
pub fn reduced(reduction: i64, dims: &[usize]) -> &[usize] {
    if reduction == NONE { dims } else { &[] }
}

/// Terms of shape `dims`, whose inputs are converted to `dtype`.
pub struct Terms<'a> {
    pub dtype: DataType,
    pub dims: &'a [usize],
    pub divisor: f32,
}

impl<'a> Terms<'a> {
    pub fn new(dtype: DataType, dims: &'a [usize], reduction: i64) -> Terms<'a> {
        Terms { dtype, dims, divisor: divisor(reduction, dims) }
    }

    /// Plans `out` = the terms, summed along the axes that it lacks or has only once, and divided.
    pub fn plan<const N: usize>(
        self,
        card: &Card,
        inputs: [impl Into<Source>; N],
        out: Out,
        term: impl Fn([f32; N]) -> f32 + Send + Sync + 'static,
    ) -> Result<Plan> {
        let (axes, divisor) = (self.summed_axes(&out), self.divisor);
        let formula = if axes.is_empty() {
            Formula::of_elements(move |_, values| term(values) / divisor)
        } else {
            Formula::of_rows::<f32, N, 1, 0>(move |_, rows, [result], []| {
                let total: f64 = (0..rows[0].len()).map(|at| f64::from(term(rows.map(|row| row[at])))).sum();
                result[0] = (total / f64::from(divisor)) as f32;
            })
        };
        self.plan_formula(card, inputs.map(Into::into).into(), out, formula)
    }

    fn summed_axes(&self, out: &Out) -> Dims {
        let own = out.dims().iter().rev().chain(std::iter::repeat(&1));
        zip((0..self.dims.len()).rev(), own)
            .filter(|&(axis, &own)| own != self.dims[axis])
            .map(|(axis, _)| axis)
            .collect()
    }

    /// [`Self::plan`] with a formula on elements if no axis is summed, and else on rows.
    pub fn plan_formula(self, card: &Card, inputs: Vec<Source>, out: Out, formula: Formula) -> Result<Plan> {
        if self.dims.contains(&0) {
            return constants(card, [(out, if self.divisor == 0.0 { f64::NAN } else { 0.0 })]);
        }
        let (axes, mut kept) = (self.summed_axes(&out), Dims::from_slice(self.dims));
        axes.iter().for_each(|&axis| kept[axis] = 1);
        let inputs = inputs.into_iter().map(|input| match input {
            Source::Tensor(tensor) => tensor.broadcast_to(self.dims).into(),
            other => other,
        });
        rows(card, self.dtype, Axes::along(self.dims, &axes), inputs, [out.broadcast_to(&kept)], |_: DataType| {
            Some(formula)
        })
    }
}
