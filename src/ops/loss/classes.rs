//! The cross entropy of logits against the numbers of their classes, in one kernel.

use super::nll::check_targets;
use super::reduction::{MEAN, NONE, SUM};
use crate::kernels::copy::view_of;
use crate::kernels::exponential::exp;
use crate::kernels::pool;
use crate::ops::prelude::*;

/// Plans `logProbOut` = the log-softmax of each row of `input`, and `lossOut` = its `aclnnNLLLoss`, with
/// `labelSmoothing` of each target spread over all classes. `reductionOptional` is "none", "sum" or "mean", which null
/// also means. As on the card, the arguments about a z-loss have no effect, and its two outputs are not written.
pub fn aclnnCrossEntropyLoss(
    card: &Card,
    input: In,
    target: In,
    weightOptional: Option<In>,
    reductionOptional: Option<Mut<Text>>,
    ignoreIndex: i64,
    labelSmoothing: f64,
    lseSquareScaleForZloss: f64,
    returnZloss: bool,
    lossOut: Const<Out>,
    logProbOut: Const<Out>,
    zlossOut: Const<Out>,
    lseForZlossOut: Const<Out>,
) -> Result<Plan> {
    check_types(card, &input, &target, &weightOptional, &[&lossOut, &logProbOut, &zlossOut, &lseForZlossOut])?;
    let labels = Labels::check(&input, &target, &weightOptional, reductionOptional, ignoreIndex, labelSmoothing)
        .map_err(validate::in_tiling)?;
    validate::undocumented(card, returnZloss || lseSquareScaleForZloss != 0.0, || "a z-loss is asked for".to_owned());
    let loss = validate::filled_from_start(card, lossOut, if labels.reduction == NONE { target.dims() } else { &[1] })?;
    let outputs = [loss, validate::filled_from_start(card, logProbOut, input.dims())?];
    let plan = whole(
        card,
        ([input, target], weightOptional, outputs),
        move |([input, target], weight, [mut loss, mut out])| {
            let (logits, targets, weights) = (input.dense::<f32>()?, target.dense::<i64>()?, labels.weights(weight)?);
            let divisor = labels.divisor(&targets, &weights)?;
            let (mut logarithms, classes) = (zeroed::<f32>(logits.len())?, labels.classes);
            pool::for_each_chunk(out.tuning, &mut logarithms, classes, 16 * classes, |row, result| {
                let logits = &logits[row * classes..][..classes];
                let largest = logits.iter().copied().fold(f32::NEG_INFINITY, f32::max);
                let logarithm = sum_of(logits, logits, &|x, _| exp(x - largest)).ln();
                fill(result, logits.iter().map(|x| x - largest - logarithm));
            });
            let mut losses = zeroed::<f32>(targets.len())?;
            for ((loss, row), &class) in zip(&mut losses, logarithms.chunks(classes)).zip(&*targets) {
                if class != ignoreIndex {
                    let spread = if labels.smoothing > 0.0 { labels.share() * dot(row, &weights) } else { 0.0 };
                    *loss = -(1.0 - labels.smoothing) * weights[class as usize] * row[class as usize] - spread;
                }
            }
            out.copy_from(&view_of(&mut logarithms, input.dims()))?;
            if labels.reduction == NONE { loss.store(&losses) } else { loss.store(&[sum(&losses) / divisor]) }
        },
    );
    Ok(plan?.with_reuse(Reuse::Generated))
}

/// Plans `out` = the gradient of `aclnnCrossEntropyLoss` by its input. The arguments about a z-loss have no effect.
pub fn aclnnCrossEntropyLossGrad(
    card: &Card,
    gradLoss: In,
    logProb: In,
    target: In,
    weightOptional: Option<In>,
    gradZlossOptional: Option<In>,
    lseForZlossOptional: Option<In>,
    reductionOptional: Option<Mut<Text>>,
    ignoreIndex: i64,
    labelSmoothing: f64,
    lseSquareScaleForZloss: f64,
    out: Const<Out>,
) -> Result<Plan> {
    let alike = [Some(&*gradLoss), Some(&*out), gradZlossOptional.as_deref(), lseForZlossOptional.as_deref()];
    check_types(card, &logProb, &target, &weightOptional, &Vec::from_iter(alike.into_iter().flatten()))?;
    let labels = Labels::check(&logProb, &target, &weightOptional, reductionOptional, ignoreIndex, labelSmoothing)
        .map_err(validate::in_tiling)?;
    let count = if labels.reduction == NONE { target.element_count() } else { 1 };
    validate::count_is(&gradLoss, count).map_err(validate::in_tiling)?;
    validate::undocumented(card, lseSquareScaleForZloss != 0.0, || "a z-loss is asked for".to_owned());
    validate::undocumented(card, labelSmoothing != 0.0, || format!("labelSmoothing is {labelSmoothing}"));
    let operands =
        (validate::filled_from_start(card, out, logProb.dims())?, [gradLoss, logProb, target], weightOptional);
    let plan = whole(card, operands, move |(mut out, [gradient, logarithm, target], weight)| {
        let (gradients, logarithms) = (gradient.dense::<f32>()?, logarithm.dense::<f32>()?);
        let (targets, weights) = (target.dense::<i64>()?, labels.weights(weight)?);
        let (divisor, spread) = (labels.divisor(&targets, &weights)?, labels.share() * sum(&weights));
        out.fill_rows(labels.classes, |row, result: &mut [f32]| {
            if targets[row] == ignoreIndex {
                return result.fill(0.0);
            }
            let (class, factor) = (targets[row] as usize, gradients[row % count] / divisor);
            let own = (1.0 - labels.smoothing) * weights[class];
            let terms = zip(&logarithms[row * labels.classes..], &weights);
            fill(result, terms.map(|(&x, weight)| factor * (exp(x) * (own + spread) - labels.share() * weight)));
            result[class] -= factor * own;
        })
    });
    Ok(plan?.with_reuse(Reuse::Generated))
}

fn check_types(card: &Card, scores: &In, target: &In, weight: &Option<In>, alike: &[&Operand]) -> Result<()> {
    validate::only_on(card, NEWER)?;
    validate::dtype_in(scores, Dtypes::core_floats(card))?;
    validate::dtype_in(target, Dtypes::of(&[ACL_INT64]).and_if(card.is(P950), &[ACL_INT32]))?;
    weight.iter().try_for_each(|weight| validate::of_type(weight, &[ACL_FLOAT]))?;
    alike.iter().try_for_each(|operand| validate::same_dtype(operand, scores))
}

/// What the targets mean, and how their losses are combined.
#[derive(Clone, Copy)]
struct Labels {
    classes: usize,
    ignored: i64,
    smoothing: f32,
    reduction: i64,
}

impl Labels {
    fn check(
        scores: &In,
        target: &In,
        weight: &Option<In>,
        reduction: Option<Text>,
        ignored: i64,
        smoothing: f64,
    ) -> Result<Labels> {
        let reduction = match &reduction {
            Some(text) => [NONE, MEAN, SUM][validate::word_among(text, &["none", "mean", "sum"])?],
            None => MEAN,
        };
        validate::within("labelSmoothing", smoothing, 0.0..=1.0)?;
        validate::rank_within(scores, 2..=2)?;
        validate::last_axes_filled(scores, 1)?;
        validate::shape_is(target, &scores.dims()[..1])?;
        weight.iter().try_for_each(|weight| validate::shape_is(weight, &scores.dims()[1..]))?;
        Ok(Labels { classes: scores.dims()[1], ignored, smoothing: smoothing as f32, reduction })
    }

    /// The part of a target that smoothing gives to each class.
    fn share(self) -> f32 {
        self.smoothing / self.classes as f32
    }

    fn weights(self, given: Option<Tensor>) -> Result<Vec<f32>> {
        let mut weights = zeroed::<f32>(self.classes)?;
        match given {
            Some(given) => weights.copy_from_slice(&given.dense()?),
            None => weights.fill(1.0),
        }
        Ok(weights)
    }

    /// It also checks the targets.
    fn divisor(self, targets: &[i64], weights: &[f32]) -> Result<f32> {
        check_targets(targets, self.classes, self.ignored)?;
        let used =
            targets.iter().filter(|&&class| class != self.ignored).map(|&class| f64::from(weights[class as usize]));
        Ok(if self.reduction == MEAN { used.sum::<f64>() as f32 } else { 1.0 })
    }
}
