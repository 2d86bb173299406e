//! Where each choice of an expert goes once the choices are sorted by expert. It knows no operator's rules.

use std::ops::Range;

use crate::kernels::copy::Constant;
use crate::ops::prelude::*;

/// The choices that have a row in the expanded tensor, as pairs of that row and the choice's row-major number.
pub struct Slots(pub Vec<(usize, usize)>);

impl Slots {
    /// The choices of the `active` experts follow each other, in their own order within each expert.
    pub fn sorted(experts: &[i64], active: Option<&Range<i64>>) -> Slots {
        let is_active = |&choice: &usize| active.is_none_or(|active| active.contains(&experts[choice]));
        let mut order: Vec<usize> = (0..experts.len()).filter(is_active).collect();
        order.sort_by_key(|&choice| experts[choice]);
        Slots(order.into_iter().enumerate().collect())
    }

    /// Gives each expert `capacity` rows instead, and drops the choices that come too late. No expert is negative.
    pub fn limited(self, experts: &[i64], capacity: usize) -> Slots {
        let runs = self.0.chunk_by(|a, b| experts[a.1] == experts[b.1]);
        let places = runs.flat_map(|run| run.iter().take(capacity).enumerate());
        Slots(places.map(|(place, &(_, choice))| (experts[choice] as usize * capacity + place, choice)).collect())
    }

    /// Stores the row of each choice, or -1 if it has none.
    pub fn store_rows(&self, out: &mut Target) -> Result<()> {
        let mut rows = zeroed::<i64>(out.element_count())?;
        rows.fill(-1);
        self.0.iter().for_each(|&(row, choice)| rows[choice] = row as i64);
        out.store(&rows)
    }

    /// Those that have one of the first `count` rows.
    pub fn within(&self, count: usize) -> impl Iterator<Item = (usize, usize)> {
        self.0.iter().copied().take_while(move |&(row, _)| row < count)
    }

    /// Copies to each row of `out` the row of `x` that `token` names for its choice. If `out` has an axis for the
    /// experts, its other rows become zeros.
    pub fn expand(&self, x: &Tensor, out: &mut Target, token: &dyn Fn(usize) -> usize) -> Result<()> {
        let is_padded = out.dims().len() > x.dims().len();
        if is_padded {
            out.copy_from(&Constant::new(0.into()).view())?;
        }
        let capacity = if is_padded { out.dims()[1] } else { 1 };
        for (row, choice) in self.within(out.dims()[0].saturating_mul(capacity)) {
            let (item, place, token) = (row / capacity, row % capacity, token(choice));
            let mut target = out.part(|out| match out.narrowed(0, item..item + 1) {
                item if is_padded => item.narrowed(1, place..place + 1),
                item => item,
            });
            target.copy_from(&x.narrowed(0, token..token + 1))?;
        }
        Ok(())
    }
}

/// How often each of the `active` experts is chosen, or with `accumulates` it and those before it.
pub fn tally(experts: &[i64], active: &Range<i64>, accumulates: bool) -> Result<Vec<i64>> {
    let mut counts = zeroed::<i64>((active.end - active.start) as usize)?;
    let chosen = experts.iter().filter(|expert| active.contains(expert));
    chosen.for_each(|expert| counts[(expert - active.start) as usize] += 1);
    if accumulates {
        (1..counts.len()).for_each(|expert| counts[expert] += counts[expert - 1]);
    }
    Ok(counts)
}
