//! Sums over the paths that spell a sequence of labels, as logarithms. Even states are blanks, and odd ones labels.

use crate::ops::prelude::*;

pub const NEVER: f64 = f64::NEG_INFINITY;

/// One member of the batch.
pub struct Sequence<'a> {
    pub labels: &'a [i64],
    pub blank: usize,
    pub steps: usize,
    /// The logarithms of the probabilities from its first step on, and the distance between two steps there.
    pub scores: &'a [f64],
    pub pitch: usize,
}

fn add(a: f64, b: f64) -> f64 {
    let (low, high) = if a < b { (a, b) } else { (b, a) };
    if low == NEVER { high } else { high + (low - high).exp().ln_1p() }
}

impl Sequence<'_> {
    fn states(&self) -> usize {
        2 * self.labels.len() + 1
    }

    fn class(&self, state: usize) -> usize {
        if state.is_multiple_of(2) { self.blank } else { self.labels[state / 2] as usize }
    }

    fn score(&self, step: usize, state: usize) -> f64 {
        self.scores[step * self.pitch + self.class(state)]
    }

    /// Whether a path may come to `state` from two states before.
    fn is_skipped_to(&self, state: usize) -> bool {
        (2..self.states()).contains(&state) && self.class(state) != self.class(state - 2)
    }

    /// Writes the sums of the paths up to each step and state, in rows of `width`.
    pub fn forward(&self, alpha: &mut [f64], width: usize) {
        for step in 0..self.steps {
            for state in 0..self.states() {
                let before = |back: usize| alpha[(step - 1) * width + state - back];
                let arriving = match (step, state) {
                    (0, 0 | 1) => 0.0,
                    (0, _) => NEVER,
                    (_, 0) => before(0),
                    _ => add(add(before(0), before(1)), if self.is_skipped_to(state) { before(2) } else { NEVER }),
                };
                alpha[step * width + state] = arriving + self.score(step, state);
            }
        }
    }

    /// The sum of all its paths.
    pub fn likelihood(&self, alpha: &[f64], width: usize) -> f64 {
        match self.steps.checked_sub(1) {
            Some(last) => alpha[last * width..][..self.states()].iter().rev().take(2).copied().fold(NEVER, add),
            None if self.labels.is_empty() => 0.0,
            None => NEVER,
        }
    }

    /// Subtracts from `gradient`, which is laid out like the scores, the share of the paths through each step and
    /// class.
    pub fn subtract_shares(&self, alpha: &[f64], width: usize, loss: f64, gradient: &mut [f64]) -> Result<()> {
        // The sums of the paths after this step, from each state. Two more states spare tests at the end.
        let mut beta = zeroed::<f64>(self.states() + 2)?;
        beta.fill(NEVER);
        beta[self.states().saturating_sub(2)..self.states()].fill(0.0);
        for step in (0..self.steps).rev() {
            for (state, beta) in beta[..self.states()].iter_mut().enumerate() {
                gradient[step * self.pitch + self.class(state)] -= (alpha[step * width + state] + *beta + loss).exp();
                *beta += self.score(step, state);
            }
            for state in 0..self.states() {
                let skipping = if self.is_skipped_to(state + 2) { beta[state + 2] } else { NEVER };
                beta[state] = add(add(beta[state], beta[state + 1]), skipping);
            }
        }
        Ok(())
    }
}
