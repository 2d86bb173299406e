//! Ways to write an output that move elements bit for bit, whatever their type.

use super::tensor::Target;
use super::whole::whole;
use crate::base::DataType::ACL_DOUBLE;
use crate::base::{Card, Element, Out, Plan, Result, View};
use crate::kernels::copy::{Constant, view_of};
use crate::kernels::gather::{Gather, Locality, Selection};
use crate::kernels::number::zeroed;
use crate::validate;

impl Target<'_> {
    /// Gives every element the `value`.
    pub fn fill_with(&mut self, value: Element) -> Result<()> {
        self.copy_from(&Constant::new(value).view())
    }

    /// Makes its slices along `axis` those of `source` that `picks` numbers. The two have one type.
    pub fn pick_slices(&mut self, source: &View, axis: usize, picks: impl Iterator<Item = usize>) -> Result<()> {
        self.pick(Selection::Axis { axis, batch_dims: 0 }, source, &[self.dims()[axis]], picks)
    }

    /// Makes its elements those of `source` that `picks` numbers in row-major order. The two have one type.
    pub fn pick_elements(&mut self, source: &View, picks: impl Iterator<Item = usize>) -> Result<()> {
        self.pick(Selection::Flat, source, self.dims(), picks)
    }

    fn pick(
        &self,
        selection: Selection,
        source: &View,
        dims: &[usize],
        picks: impl Iterator<Item = usize>,
    ) -> Result<()> {
        if self.element_count() > 0 {
            let mut index = zeroed::<i64>(dims.iter().product())?;
            index.iter_mut().zip(picks).for_each(|(place, pick)| *place = pick as i64);
            let gather = Gather { selection, wrap_negative: false, locality: Locality::Clustered };
            let bad = gather.run(source, &view_of(&mut index, dims), &self.view, self.tuning);
            assert_eq!(bad, None, "every pick lies inside the source");
        }
        Ok(())
    }
}

/// Plans filling each output with its value, which is what most operators make of an empty input.
pub fn constants(card: &Card, outputs: impl IntoIterator<Item = (Out, f64)>) -> Result<Plan> {
    let (outputs, values): (Vec<_>, Vec<_>) = outputs.into_iter().filter(|(out, _)| !out.is_empty()).unzip();
    outputs.iter().try_for_each(|out| validate::convertible(card, ACL_DOUBLE, out))?;
    whole(card, outputs, move |outputs| {
        outputs.into_iter().zip(&values).try_for_each(|(mut out, &value)| out.fill_with(value.into()))
    })
}
