//! Where the seed and the offset come from: arguments, or tensors that are read when the task runs, as a graph needs.

use crate::base::{Tuning, View};
use crate::kernels::copy::dense;
use crate::kernels::philox::Draws;
use crate::ops::prelude::*;

pub const SIGNED: Dtypes = Dtypes::of(&[ACL_INT64]);
pub const SIGNED_OR_UNSIGNED: Dtypes = SIGNED.and(&[ACL_UINT64]);

pub struct Origin {
    pub draws: Draws,
    /// The tensors of a seed that takes the place of theirs, and of an offset that is added to theirs.
    stored: Option<[In; 2]>,
}

impl Origin {
    pub fn given(draws: Draws) -> Origin {
        Origin { draws, stored: None }
    }

    pub fn stored(draws: Draws, seed: In, offset: In) -> Origin {
        Origin { draws, stored: Some([seed, offset]) }
    }

    pub fn dtypes_in(&self, allowed: Dtypes) -> Result<()> {
        self.stored.iter().flatten().try_for_each(|tensor| validate::dtype_in(tensor, allowed))
    }

    /// The elements that a plan reads, after the checks of every generator's kernel.
    pub fn into_tensors(self, card: &Card) -> Result<Option<[In; 2]>> {
        self.dtypes_in(SIGNED_OR_UNSIGNED).map_err(validate::in_planning)?;
        for tensor in self.stored.iter().flatten() {
            let (name, count) = (tensor.name, tensor.element_count());
            validate::require(count > 0, || format!("{name} is empty; it must have one element"))?;
            validate::undocumented(card, count > 1, || format!("{name} has {count} elements"));
        }
        Ok(self.stored.map(|tensors| tensors.map(|tensor| tensor.restrided(&[], &[], 0).unpacked())))
    }

    /// Plans `write`, which gets the draws as they stand when the task runs.
    pub fn plan(
        self,
        card: &Card,
        out: Out,
        write: impl Fn(Draws, &mut Target) -> Result<()> + Send + Sync + 'static,
    ) -> Result<Plan> {
        if out.is_empty() {
            return Ok(Plan::empty());
        }
        let draws = self.draws;
        whole(card, (self.into_tensors(card)?, out), move |(stored, mut out)| {
            let stored = stored.as_ref().map(|tensors| tensors.each_ref().map(|tensor| &**tensor));
            write(resumed(draws, stored, out.tuning)?, &mut out)
        })
    }
}

/// `draws`, moved to the stored seed and offset if there are any.
pub fn resumed(draws: Draws, stored: Option<[&View; 2]>, tuning: Tuning) -> Result<Draws> {
    let Some([seed, offset]) = stored else { return Ok(draws) };
    Ok(draws.moved(dense::<i64>(seed, tuning)?[0], dense::<i64>(offset, tuning)?[0]))
}
