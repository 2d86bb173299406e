//! Connectionist temporal classification.

use super::ctc_paths::{NEVER, Sequence};
use crate::kernels::gather::BadIndex;
use crate::ops::bad_index::OnBadIndex;
use crate::ops::prelude::*;

/// Plans `negLogLikelihoodOut` = the loss of each sequence of `logProbs`, of shape [T, N, C] or [T, C], and
/// `logAlphaOut` = the sums of its partial paths. `targets` has a row for each, or all their labels one after another.
pub fn aclnnCtcLoss(
    card: &Card,
    logProbs: In,
    targets: In,
    inputLengths: Ints,
    targetlengths: Ints,
    blank: i64,
    zeroInfinity: bool,
    negLogLikelihoodOut: Out,
    logAlphaOut: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::rank_within(&logProbs, 2..=3)?;
    let is_single = logProbs.rank() == 2;
    let scores = if is_single { logProbs.unsqueezed(1) } else { logProbs };
    let batch = Batch::check(&scores, &targets, &inputLengths, &targetlengths, blank)?;
    let width = batch.most_states().next_multiple_of(if card.is(P950) { 1 } else { 8 });
    validate::shape_is(&negLogLikelihoodOut, if is_single { &[] } else { &scores.dims()[1..2] })?;
    validate::shape_is(&logAlphaOut, &[batch.count(), batch.steps, width])?;
    batch.check_types(card, &scores, &targets, width, &[&negLogLikelihoodOut, &logAlphaOut])?;
    // Only one of the card's kernels does this itself; the others leave it to the caller.
    let is_zeroed =
        zeroInfinity && card.is(A2) && scores.dtype() != ACL_DOUBLE && batch.is_small(width) && !targets.is_empty();
    whole(
        card,
        ([scores, targets], [negLogLikelihoodOut, logAlphaOut]),
        move |([scores, targets], [mut loss, mut out])| {
            let (scores, targets) = (scores.dense::<f64>()?, targets.dense::<i64>()?);
            let (mut losses, mut alphas) = (zeroed::<f64>(batch.count())?, zeroed::<f64>(out.element_count())?);
            alphas.fill(NEVER);
            for ((sequence, alpha), loss) in
                zip(batch.sequences(&scores, &targets)?, alphas.chunks_mut(batch.steps * width)).zip(&mut losses)
            {
                sequence.forward(alpha, width);
                let likelihood = sequence.likelihood(alpha, width);
                *loss = if is_zeroed && likelihood == NEVER { 0.0 } else { -likelihood };
            }
            out.store(&alphas)?;
            loss.store(&losses)
        },
    )
}

/// Plans `out` = the gradient of `aclnnCtcLoss` by the logits of which `logProbs` is the log-softmax. With
/// `zeroInfinity` it is 0 for a sequence without any path.
pub fn aclnnCtcLossBackward(
    card: &Card,
    gradOut: In,
    logProbs: In,
    targets: In,
    inputLengths: Ints,
    targetLengths: Ints,
    negLogLikelihood: In,
    logAlpha: In,
    blank: i64,
    zeroInfinity: bool,
    out: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P310P | P910);
    validate::rank_within(&logProbs, 3..=3)?;
    let batch = Batch::check(&logProbs, &targets, &inputLengths, &targetLengths, blank)?;
    validate::all_shaped(&[batch.count()], &[&gradOut, &negLogLikelihood])?;
    // It may be wider than it needs to be.
    let width = logAlpha.dims().get(2).map_or(0, |&width| width).max(batch.most_states());
    validate::shape_is(&logAlpha, &[batch.count(), batch.steps, width])?;
    validate::shape_is(&out, logProbs.dims())?;
    batch.check_types(card, &logProbs, &targets, width, &[&gradOut, &negLogLikelihood, &logAlpha, &out])?;
    let inputs = [gradOut, logProbs, targets, negLogLikelihood, logAlpha];
    whole(card, (inputs, out), move |([factors, scores, targets, losses, alphas], mut out)| {
        let (factors, scores, targets) = (factors.dense::<f64>()?, scores.dense::<f64>()?, targets.dense::<i64>()?);
        let (losses, alphas) = (losses.dense::<f64>()?, alphas.dense::<f64>()?);
        let mut gradients = zeroed::<f64>(scores.len())?;
        let sequences = zip(batch.sequences(&scores, &targets)?, alphas.chunks(batch.steps * width));
        for (number, (sequence, alpha)) in sequences.enumerate() {
            if zeroInfinity && (losses[number] == f64::INFINITY || sequence.likelihood(alpha, width) == NEVER) {
                continue;
            }
            let gradient = &mut gradients[number * batch.classes..];
            sequence.subtract_shares(alpha, width, losses[number], gradient)?;
            for (row, scores) in
                zip(gradient.chunks_mut(sequence.pitch), sequence.scores.chunks(sequence.pitch)).take(sequence.steps)
            {
                zip(&mut row[..batch.classes], scores)
                    .for_each(|(value, score)| *value = (*value + score.exp()) * factors[number]);
            }
        }
        out.store(&gradients)
    })
}

struct Batch {
    steps: usize,
    classes: usize,
    blank: usize,
    input_lengths: Vec<usize>,
    target_lengths: Vec<usize>,
    /// The length of a row of the targets, if they have rows.
    target_pitch: Option<usize>,
}

impl Batch {
    fn check(scores: &In, targets: &In, input_lengths: &Ints, target_lengths: &Ints, blank: i64) -> Result<Batch> {
        let [steps, count, classes] = [0, 1, 2].map(|axis| scores.dims()[axis]);
        validate::at_least("the first length of logProbs", steps, 1)?;
        validate::within("blank", blank, 0..=classes as i64 - 1)?;
        validate::rank_within(targets, 1..=2)?;
        for (lengths, most) in [(input_lengths, steps), (target_lengths, targets.dims()[targets.rank() - 1])] {
            validate::count_in(lengths, &[count])?;
            validate::each_value(
                lengths,
                |length| (0..=most as i64).contains(&length),
                || format!("from 0 to {most}"),
            )?;
        }
        let [input_lengths, target_lengths] = [input_lengths, target_lengths]
            .map(|lengths| Vec::from_iter(lengths.iter().map(|&length| length as usize)));
        let target_pitch = targets.dims().get(1).copied();
        match target_pitch {
            Some(pitch) => validate::shape_is(targets, &[count, pitch])?,
            None => validate::shape_is(targets, &[target_lengths.iter().copied().fold(0, usize::saturating_add)])?,
        }
        Ok(Batch { steps, classes, blank: blank as usize, input_lengths, target_lengths, target_pitch })
    }

    fn check_types(&self, card: &Card, scores: &In, targets: &In, width: usize, alike: &[&Operand]) -> Result<()> {
        let has_halves = card.is(P950) || card.is(A2) && self.is_small(width);
        validate::dtype_in(scores, Dtypes::of(&[ACL_FLOAT, ACL_DOUBLE]).and_if(has_halves, Dtypes::HALVES))?;
        validate::dtype_in(targets, Dtypes::INDEX.and(&[ACL_BOOL, ACL_FLOAT, ACL_FLOAT16]))?;
        alike.iter().try_for_each(|operand| validate::same_dtype(operand, scores))
    }

    /// Whether it fits the only kernel of A2 that takes 16 bits.
    fn is_small(&self, width: usize) -> bool {
        self.classes <= 200_000 && self.count() <= 8180 && (width - 1) / 2 <= 1000
    }

    fn count(&self) -> usize {
        self.input_lengths.len()
    }

    fn most_states(&self) -> usize {
        2 * self.target_lengths.iter().max().unwrap_or(&0) + 1
    }

    /// Fails if a label is no class.
    fn sequences<'a>(&self, scores: &'a [f64], targets: &'a [i64]) -> Result<Vec<Sequence<'a>>> {
        let (mut sequences, mut start, bound) = (Vec::new(), 0, self.classes);
        for (number, (&steps, &length)) in zip(&self.input_lengths, &self.target_lengths).enumerate() {
            let labels = &targets[start..][..length];
            let bad = labels.iter().position(|label| !(0..bound as i64).contains(label));
            let bad = bad.map(|at| BadIndex { value: labels[at], position: start + at, bound });
            OnBadIndex::Fault.outcome(bad, "targets", false)?;
            let (scores, pitch) = (&scores[number * bound..], self.count() * bound);
            sequences.push(Sequence { labels, blank: self.blank, steps, scores, pitch });
            start += self.target_pitch.unwrap_or(length);
        }
        Ok(sequences)
    }
}
