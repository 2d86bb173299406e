//! Adding up what the experts made of each token.

use crate::ops::bad_index::check_indices;
use crate::ops::prelude::*;
use crate::validate::{if_given, require};

/// The row of a choice that was dropped.
const DROPPED: i64 = -1;

struct Sum {
    expanded: In,
    rows: In,
    addends: [Option<In>; 2],
    bias: Option<In>,
    weights: Option<In>,
    experts: Option<In>,
    out: Out,
    /// Whether `rows` has the first choices of all tokens, then the second ones, and so on.
    is_by_column: bool,
    skips: Skips,
}

#[derive(Clone, Copy, PartialEq)]
enum Skips {
    Nothing,
    Dropped,
    /// Rows past the end, and those with a weight of 0.
    Unused,
}

/// Plans `out[i] = x1[i] + x2Optional[i]` plus, for each choice `j`, `scales[i, j]` times the sum of row
/// `expandedRowIdx[j * rows + i]` of `expandedX` and row `expandedExpertIdx[i, j]` of `bias`.
pub fn aclnnMoeFinalizeRouting(
    card: &Card,
    expandedX: In,
    x1: In,
    x2Optional: Option<In>,
    bias: In,
    scales: In,
    expandedRowIdx: In,
    expandedExpertIdx: In,
    out: Const<Out>,
) -> Result<Plan> {
    validate::only_on(card, A2)?;
    validate::same_dtype(&scales, &expandedX)?;
    let sum = Sum {
        expanded: expandedX,
        rows: expandedRowIdx,
        addends: [Some(x1), x2Optional],
        bias: Some(bias),
        weights: Some(scales),
        experts: Some(expandedExpertIdx),
        out,
        is_by_column: true,
        skips: Skips::Nothing,
    };
    sum.plan(card, &|sum| {
        validate::rank_within(&sum.expanded, 2..=2)?;
        validate::shape_is(&sum.rows, &sum.expanded.dims()[..1])
    })
}

/// Plans `aclnnMoeFinalizeRouting` with optional terms. A row of -1 adds nothing. In `dropPadMode` 1 and 3, `expandedX`
/// has an axis for the experts; in 2 and 3, `expandedRowIdx` has each token's choices side by side.
pub fn aclnnMoeFinalizeRoutingV2(
    card: &Card,
    expandedX: In,
    expandedRowIdx: In,
    x1Optional: Option<In>,
    x2Optional: Option<In>,
    biasOptional: Option<In>,
    scalesOptional: Option<In>,
    expertIdxOptional: Option<In>,
    dropPadMode: i64,
    out: Const<Out>,
) -> Result<Plan> {
    validate::only_on(card, NEWER)?;
    let own = Dtypes::of(&[expandedX.dtype()]).and_if(expandedX.dtype() == ACL_BF16, &[ACL_FLOAT]);
    if_given(&[&scalesOptional], |scales| {
        validate::dtype_in(scales, if card.is(P950) { Dtypes::core_floats(card) } else { own })
    })?;
    let sum = Sum {
        expanded: expandedX,
        rows: expandedRowIdx,
        addends: [x1Optional, x2Optional],
        bias: biasOptional,
        weights: scalesOptional,
        experts: expertIdxOptional,
        out,
        is_by_column: dropPadMode < 2,
        skips: Skips::Dropped,
    };
    sum.plan(card, &|sum| {
        validate::within("dropPadMode", dropPadMode, 0..=3)?;
        let rank = 2 + dropPadMode as usize % 2;
        validate::rank_within(&sum.expanded, rank..=rank)?;
        if rank == 2 && card.is(A2) {
            validate::shape_is(&sum.rows, &sum.expanded.dims()[..1])?;
        }
        if let (Some(bias), [Some(weights), Some(_)]) = (&sum.bias, [&sum.weights, &sum.experts]) {
            validate::at_least("the first axis of biasOptional", bias.dims()[0], weights.dims()[1])?;
        }
        require(card.is(A2) || sum.addends[0].is_some() || sum.addends[1].is_none(), || {
            "x1Optional is null; x2Optional needs it".into()
        })
    })
}

/// Plans `out[i]` = the sum over each choice `j` of `probsOptional[i, j]` times row `sortedIndices[i * k + j]` of
/// `permutedTokens`. A row past their end adds nothing. `restoreShapeOptional` is not used.
pub fn aclnnMoeTokenUnpermute(
    card: &Card,
    permutedTokens: In,
    sortedIndices: In,
    probsOptional: Option<In>,
    paddedMode: bool,
    #[expect(unused_variables, reason = "only the padded mode would use it")] restoreShapeOptional: Option<Ints>,
    out: Out,
) -> Result<Plan> {
    validate::only_on(card, NEWER | P310P)?;
    let unpadded = || require(!paddedMode, || "paddedMode is true; it must be false".into());
    if card.is(P950) {
        unpadded()?;
    }
    if_given(&[&probsOptional], |probs| validate::dtype_in(probs, Dtypes::core_floats(card)))?;
    let sum = Sum {
        expanded: permutedTokens,
        rows: sortedIndices,
        addends: [None, None],
        bias: None,
        weights: probsOptional,
        experts: None,
        out,
        is_by_column: false,
        skips: if card.is(P950) { Skips::Dropped } else { Skips::Unused },
    };
    sum.plan(card, &|sum| {
        unpadded()?;
        validate::rank_within(&sum.expanded, 2..=2)?;
        let most = if card.is(P950) { usize::MAX } else { 512 };
        if_given(&[&sum.weights], |probs| validate::within("the last axis of probsOptional", probs.dims()[1], 1..=most))
    })
}

impl Sum {
    /// `check` has the operator's own rules for the tiling.
    fn plan(self, card: &Card, check: &dyn Fn(&Sum) -> Result<()>) -> Result<Plan> {
        validate::dtype_in(&self.expanded, Dtypes::core_floats(card))?;
        if_given(&[&self.addends[0], &self.addends[1], &self.bias], |term| validate::same_dtype(term, &self.expanded))?;
        validate::of_type(&self.rows, &[ACL_INT32])?;
        if_given(&[&self.experts], |experts| validate::of_type(experts, &[ACL_INT32]))?;
        validate::same_dtype(&self.out, &self.expanded)?;
        if self.out.is_empty() {
            return Ok(Plan::empty());
        }
        let [tokens, k, width] =
            self.lengths().and_then(|all| check(&self).map(|()| all)).map_err(validate::in_tiling)?;
        validate::taken_for_contiguous(card, &self.out);
        let Sum { expanded, rows, addends, bias, weights, experts, out, is_by_column, skips } = self;
        let experts = experts.filter(|_| bias.is_some());
        let (rows_name, experts_name) = (rows.name, experts.as_ref().map_or("", |experts| experts.name));
        let operands = ([expanded, rows], addends, [bias, weights, experts], Overwrites(out));
        let plan = whole(card, operands, move |([expanded, rows], addends, [bias, weights, experts], mut out)| {
            let (expanded, rows, experts) =
                (expanded.dense::<f32>()?, rows.dense::<i64>()?, dense_if_given::<i64>(&experts)?);
            let [first, second, bias, weights] = [&addends[0], &addends[1], &bias, &weights].map(dense_if_given::<f32>);
            let (addends, bias, weights, count) = ([first?, second?], bias?, weights?, expanded.len() / width);
            let weight = |token: usize, choice: usize| weights.as_ref().map_or(1.0, |all| all[token * k + choice]);
            let is_used =
                |at: usize| skips != Skips::Unused || rows[at] < count as i64 && weight(at / k, at % k) != 0.0;
            let rows: Vec<i64> = (0..rows.len()).map(|at| if is_used(at) { rows[at] } else { i64::MAX }).collect();
            let is_skipped: fn(i64) -> bool = match skips {
                Skips::Nothing => |_| false,
                Skips::Dropped => |row| row == DROPPED,
                Skips::Unused => |row| row == i64::MAX,
            };
            check_indices(rows_name, &rows, count, is_skipped)?;
            if let (Some(bias), Some(experts)) = (&bias, &experts) {
                check_indices(experts_name, experts, bias.len() / width, |_| false)?;
            }
            out.fill_rows(width, |token, sums: &mut [f32]| {
                sums.fill(0.0);
                for addend in addends.iter().flatten() {
                    add_terms(sums, &addend[token * width..]);
                }
                for choice in 0..k {
                    let row = rows[if is_by_column { choice * tokens + token } else { token * k + choice }];
                    if is_skipped(row) {
                        continue;
                    }
                    let (terms, weight) = (zip(&mut *sums, &expanded[row as usize * width..]), weight(token, choice));
                    match bias.as_ref().zip(experts.as_ref()) {
                        Some((bias, experts)) => zip(terms, &bias[experts[token * k + choice] as usize * width..])
                            .for_each(|((sum, value), bias)| *sum += (value + bias) * weight),
                        None => terms.for_each(|(sum, value)| *sum += value * weight),
                    }
                }
            })
        })?;
        Ok(plan.with_reuse(Reuse::Generated))
    }

    /// The tokens, the choices of each, and the length of a row.
    fn lengths(&self) -> Result<[usize; 3]> {
        let [choices] = validate::lengths_of(&self.rows)?;
        let [tokens, k] = self.weights.as_ref().map_or(Ok([choices, 1]), |weights| validate::lengths_of(weights))?;
        validate::at_least("the number of choices for a token", k, 1)?;
        validate::shape_is(&self.rows, &[tokens * k])?;
        validate::rank_within(&self.expanded, 2..=3)?;
        let width = self.expanded.dims()[self.expanded.rank() - 1];
        validate::shape_is(&self.out, &[tokens, width])?;
        if_given(&[&self.addends[0], &self.addends[1]], |addend| validate::shape_is(addend, &[tokens, width]))?;
        if_given(&[&self.experts], |experts| validate::shape_is(experts, &[tokens, k]))?;
        if let Some(bias) = &self.bias {
            let [count, _] = validate::lengths_of(bias)?;
            validate::shape_is(bias, &[count.max(1), width])?;
            require(self.experts.is_some(), || format!("expertIdxOptional is null; {} needs it", bias.name))?;
        }
        Ok([tokens, k, width])
    }
}
