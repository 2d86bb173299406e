//! The checks of shapes, and of the list of groups.

use super::call::{Call, Division, NO_SPLIT, PAIRS, SPLIT_DEPTH, SPLIT_ROWS};
use crate::ops::matmul::factor::{is_tiled, is_transposed, same_depth};
use crate::ops::prelude::*;
use crate::validate::require;

/// How the kernel finds the groups.
pub enum Groups {
    /// Where each ends on the divided axis.
    Known(Vec<i64>),
    Listed {
        list: In,
        kind: i64,
    },
}

pub fn check(card: &Card, call: &Call, division: Division) -> Result<Groups> {
    let Call { x, weights, out, split, .. } = call;
    let counts = [x.len(), weights.len(), out.len()];
    let is_on_host = matches!(division, Division::Host { .. });
    let is_taken = match (*split, counts) {
        _ if card.is(P310P) => *split == SPLIT_ROWS && counts == [1; 3],
        (NO_SPLIT, _) => counts == [x.len(); 3],
        (SPLIT_DEPTH, _) => counts == [1; 3],
        (_, [inputs, groups, 1]) => inputs == 1 || inputs == groups,
        (_, [inputs, groups, outputs]) => inputs == 1 && groups == outputs && is_on_host,
    };
    require(is_taken, || {
        format!("x, weight and the output have {counts:?} tensors, which does not fit the groupType {split}")
    })?;
    check_factors(card, call)?;
    check_results(call)?;
    let count = match (*split, &weights[..]) {
        (SPLIT_DEPTH, _) => out[0].dims()[0],
        (SPLIT_ROWS, [only]) => only.dims()[0],
        _ => weights.len(),
    };
    let is_scaled = out[0].dtype() != ACL_INT32;
    check_rows(call, &call.bias, count, false)?;
    if is_scaled {
        check_rows(call, &call.scales, count, call.is_mixed())?;
    }
    call.widening.iter().try_for_each(|list| check_rows(call, list, count, weights[0].dtype() == ACL_INT4))?;
    zip(&call.widening[0], &call.widening[1])
        .try_for_each(|(scale, offset)| validate::shape_is(offset, scale.dims()))?;
    if let Some(tokens) = call.tokens.first().filter(|_| is_scaled) {
        require([x.len(), out.len(), call.tokens.len()] == [1; 3], || {
            "perTokenScaleOptional is given; it, x and the output must then have one tensor each".into()
        })?;
        validate::rank_within(&x[0], 2..=2)?;
        let column = [x[0].dims()[0], 1];
        validate::shape_among(tokens, &[&column[..1], &column[..1 + usize::from(call.is_mixed())]])?;
    }
    groups(card, call, division, count)
}

fn check_factors(card: &Card, Call { x, weights, split, is_tiled: has_tiles, .. }: &Call) -> Result<()> {
    let inner = |factor: &Operand| factor.dims()[factor.rank() - 1 - usize::from(is_transposed(factor))];
    for x in x {
        validate::rank_within(x, if *split == NO_SPLIT { 2..=6 } else { 2..=2 })?;
        validate::public_format(&[x])?;
        let is_ambiguous = x.dims()[x.rank() - 2..].iter().any(|&length| length < 2);
        require(is_ambiguous || is_transposed(x) == (*split == SPLIT_DEPTH), || {
            format!(
                "{} has strides {:?}; it must be transposed for the groupType 2, and only then",
                x.name,
                x.strides()
            )
        })?;
        validate::within("the contiguous axis of x", inner(x), 0..=65535)?;
    }
    let rank = if *split == SPLIT_ROWS && weights.len() == 1 { 3 } else { 2 };
    for (at, weight) in weights.iter().enumerate() {
        validate::rank_within(weight, rank..=rank)?;
        if !is_tiled(weight) {
            validate::public_format(&[weight])?;
        }
        let ([depth, width], is_turned) = (*weight.dims().last_chunk().expect("two axes"), is_transposed(weight));
        require(depth < 2 || width < 2 || is_turned == (is_transposed(&weights[0]) && *split != SPLIT_DEPTH), || {
            format!(
                "{} has strides {:?}; all weights or none must be transposed, and with the groupType 2 none",
                weight.name,
                weight.strides()
            )
        })?;
        same_depth(&x[at % x.len()], weight)?;
        validate::within("the contiguous axis of weight", inner(weight), 0..=65535)?;
        if *has_tiles {
            validate::multiple_of(
                "the contiguous axis of a weight in FRACTAL_NZ",
                inner(weight),
                256 / weight.dtype().bits(),
            )?;
            validate::multiple_of(
                "the other axis of a weight in FRACTAL_NZ",
                if is_turned { width } else { depth },
                16,
            )?;
        }
        validate::multiple_of("the last axis of weight", width, if card.is(P310P) { 16 } else { 1 })?;
    }
    Ok(())
}

fn check_results(Call { x, weights, out, split, .. }: &Call) -> Result<()> {
    out.iter().try_for_each(|out| validate::public_format(&[out]).and(validate::rank_within(out, 2..=6)))?;
    let total = |rows: &mut dyn Iterator<Item = usize>| rows.fold(0, usize::saturating_add);
    let rows = total(&mut x.iter().map(|x| x.dims()[0]));
    for (at, weight) in weights.iter().enumerate() {
        let (width, own) = (weight.dims()[weight.rank() - 1], &out[at % out.len()]);
        match *split {
            NO_SPLIT => validate::shape_is(own, &[&x[at].dims()[..x[at].rank() - 1], &[width]].concat())?,
            SPLIT_DEPTH => validate::shape_is(own, &[own.dims()[0], rows, width])?,
            _ => validate::shape_is(own, &[if out.len() == 1 { rows } else { own.dims()[0] }, width])?,
        }
    }
    let filled = total(&mut out.iter().map(|out| out.dims()[0]));
    require(*split != SPLIT_ROWS || filled == rows, || format!("the outputs have {filled} rows; x has {rows}"))
}

/// Checks a list with a row for each group, or with `may_have_runs` one for each run of its weight's rows.
fn check_rows(call: &Call, list: &[In], count: usize, may_have_runs: bool) -> Result<()> {
    let (length, wanted) = (list.len(), call.weights.len());
    require(length == 0 || length == wanted, || {
        format!("the list of {} has {length} tensors; weight has {wanted}", list[0].name)
    })?;
    let mut run_lengths = Vec::new();
    for (tensor, weight) in zip(list, &call.weights) {
        let [depth, width] = *weight.dims().last_chunk().expect("two axes");
        let mut dims = if weight.rank() == 3 { vec![count, width] } else { vec![width] };
        if may_have_runs && list[0].rank() == weight.rank() && tensor.rank() == weight.rank() {
            let runs = tensor.dims()[tensor.rank() - 2].max(1);
            validate::multiple_of("the rows of a weight", depth, runs * (1 + usize::from(is_transposed(weight))))?;
            dims.insert(dims.len() - 1, runs);
            run_lengths.push(depth / runs);
        }
        validate::shape_is(tensor, &dims)?;
    }
    require(run_lengths.iter().all(|&length| length == run_lengths[0]), || {
        format!("the scales hold for runs of {run_lengths:?} rows of the weights; all must be equally long")
    })
}

fn groups(card: &Card, Call { x, out, split, .. }: &Call, division: Division, count: usize) -> Result<Groups> {
    let ends_of = |rows: &mut dyn Iterator<Item = usize>| -> Vec<i64> {
        let add = |end: &mut i64, rows: usize| {
            *end = end.saturating_add(rows as i64);
            Some(*end)
        };
        rows.scan(0, add).collect()
    };
    let implied = match (x.len(), out.len()) {
        (inputs, _) if inputs > 1 || *split == NO_SPLIT => Some(ends_of(&mut x.iter().map(|x| x.dims()[0]))),
        (_, 1) => None,
        _ => Some(ends_of(&mut out.iter().map(|out| out.dims()[0]))),
    };
    let is_needed = x.len() == 1 && *split != NO_SPLIT;
    match division {
        Division::Host { ends, is_first_version } => {
            let ends = ends.filter(|ends| !ends.is_empty());
            let Some(ends) = ends else {
                return implied.filter(|_| !is_needed).map(Groups::Known).ok_or_else(missing_list);
            };
            require(*split != NO_SPLIT || is_first_version && x.iter().all(|x| x.rank() == 2), || {
                "groupListOptional is given; with separate tensors it must be null".into()
            })?;
            validate::count_in(&ends, &[count])?;
            validate::within("the length of groupListOptional", count, 1..=128)?;
            let total = x[0].dims()[usize::from(*split == SPLIT_DEPTH)] as i64;
            let is_right = implied
                .map_or(ends[0] >= 0 && ends.is_sorted() && ends[count - 1] == total, |implied| implied == *ends);
            require(is_right, || {
                format!("groupListOptional is {:?}; it must say where the rows of each group end", ends.value)
            })?;
            Ok(Groups::Known(ends.value))
        }
        Division::Device { list, kind } => {
            validate::within("groupListType", kind, 0..=if card.is(A2) && *split == SPLIT_ROWS { PAIRS } else { 1 })?;
            if let Some(list) = &list {
                validate::of_type(list, &[ACL_INT64])?;
                validate::shape_is(list, &[count, 2][..1 + usize::from(kind == PAIRS)])?;
                validate::within("the length of groupListOptional", count, 1..=1024)?;
            }
            implied.map(Groups::Known).or(list.map(|list| Groups::Listed { list, kind })).ok_or_else(missing_list)
        }
    }
}

fn missing_list() -> Error {
    Error::invalid("groupListOptional is null; one x that is divided into groups needs it")
}
