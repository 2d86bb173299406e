//! Where values belong in a sorted row.

use super::types::{POSITIONS, REALS, SORTABLE};
use crate::base::View;
use crate::base::status::ACLNN_ERR_INNER;
use crate::kernels::blocks::convert_element;
use crate::kernels::copy::{self, Constant};
use crate::ops::bad_index::OnBadIndex;
use crate::ops::prelude::*;

/// Plans `out` = the first place in its row of `sortedSequence` where each element of `self` keeps it sorted, or the
/// last if `right`. `sorter`, if given, has the positions that sort each row.
#[doc(alias = "aclnn_searchsorted.h")]
pub fn aclnnSearchSorted(
    card: &Card,
    sortedSequence: In,
    self_: In,
    outInt32: bool,
    right: bool,
    sorter: Option<In>,
    out: Out,
) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    check_sequence(&sortedSequence, sorter.as_ref())?;
    validate::dtype_in(&self_, REALS)?;
    check_places(&out, outInt32)?;
    validate::keeps_shape(&self_, &out)?;
    if sortedSequence.rank() > 1 {
        validate::same_off_axis(&self_, &sortedSequence, sortedSequence.rank() - 1)?;
    }
    let search = Search { dtype: validate::common_type(&sortedSequence, &self_)?, right };
    search.plan(card, sortedSequence, Keys::Tensor(self_), sorter, out)
}

/// As `aclnnSearchSorted`, for one value, which is first converted to FLOAT and then to the type of the sequence.
#[doc(alias = "aclnn_searchsorted.h")]
pub fn aclnnSearchSorteds(
    card: &Card,
    sortedSequence: In,
    self_: Scalar,
    outInt32: bool,
    right: bool,
    sorter: Option<In>,
    out: Out,
) -> Result<Plan> {
    validate::listed_for(card, A2 | P910);
    validate::last_axes_filled(&out, out.rank())?;
    check_sequence(&sortedSequence, sorter.as_ref())?;
    check_places(&out, outInt32)?;
    validate::rank_within(&sortedSequence, 1..=1)?;
    let (dtype, count) = (sortedSequence.dtype(), out.element_count());
    validate::undocumented(card, count > 1, || format!("out has {count} elements for one result"));
    let key = Keys::One(Constant::new(convert_element(scalar_as(self_, ACL_FLOAT)?, dtype)));
    Search { dtype, right }.plan(card, sortedSequence, key, sorter, out.restrided(&[], &[], 0))
}

/// Plans `out` = how many of the sorted `boundaries` are below each element of `self`, or not above it if `right`.
pub fn aclnnBucketize(card: &Card, self_: In, boundaries: In, outInt32: bool, right: bool, out: Out) -> Result<Plan> {
    validate::only_on(card, P950).map_err(|error| error.with_status(ACLNN_ERR_INNER))?;
    validate::dtypes_in(&[&self_, &boundaries], SORTABLE.and(&[ACL_BF16]))?;
    check_places(&out, outInt32)?;
    validate::keeps_shape(&self_, &out)?;
    validate::rank_within(&boundaries, 1..=1)?;
    // A tensor without axes counts only if it is of a later category.
    let dtype = match self_.rank() == 0 && Category::of(self_.dtype()) <= Category::of(boundaries.dtype()) {
        true => boundaries.dtype(),
        false => validate::common_type(&self_, &boundaries)?,
    };
    Search { dtype, right }.plan(card, boundaries, Keys::Tensor(self_), None, out)
}

fn check_sequence(sequence: &In, sorter: Option<&In>) -> Result<()> {
    validate::dtype_in(sequence, REALS)?;
    validate::rank_within(sequence, 1..=8)?;
    sorter.map_or(Ok(()), |sorter| {
        validate::dtype_in(sorter, POSITIONS)?;
        validate::shape_is(sorter, sequence.dims())
    })
}

fn check_places(out: &Out, is_narrow: bool) -> Result<()> {
    validate::of_type(out, &[if is_narrow { ACL_INT32 } else { ACL_INT64 }])
}

enum Keys {
    Tensor(In),
    One(Constant),
}

#[derive(Clone, Copy)]
struct Search {
    /// The type in which the two sides are compared.
    dtype: DataType,
    right: bool,
}

impl Search {
    fn plan(self, card: &Card, sequence: In, keys: Keys, sorter: Option<In>, out: Out) -> Result<Plan> {
        if sequence.is_empty() {
            return constants(card, [(out, 0.0)]);
        }
        let (keys, key) = match keys {
            Keys::Tensor(keys) => (Some(keys), None),
            Keys::One(key) => (None, Some(key)),
        };
        whole(card, (sequence, keys, sorter, out), move |(sequence, keys, sorter, mut out)| {
            let key = key.as_ref().map(Constant::view);
            let keys = keys.as_deref().or(key.as_ref()).expect("one of the two");
            let sorter = dense_if_given::<i64>(&sorter)?;
            match Category::of(self.dtype) {
                _ if self.dtype == ACL_DOUBLE => self.run::<f64>(&sequence, keys, sorter.as_deref(), &mut out),
                Some(Category::Floating) => self.run::<f32>(&sequence, keys, sorter.as_deref(), &mut out),
                _ => self.run::<i64>(&sequence, keys, sorter.as_deref(), &mut out),
            }
        })
    }

    fn run<T: Lane + PartialOrd>(
        self,
        rows: &Tensor,
        keys: &View,
        sorter: Option<&[i64]>,
        out: &mut Target,
    ) -> Result<()> {
        let length = rows.dims()[rows.dims().len() - 1];
        OnBadIndex::AiCpuFault.check("sorter", sorter.unwrap_or_default(), length)?;
        let (rows, keys) = (rows.dense::<T>()?, copy::dense::<T>(keys, out.tuning)?);
        let keys_per_row = keys.len() / (rows.len() / length);
        out.fill_rows(1, |number, place: &mut [i64]| {
            let (key, start) = (keys[number].rounded(self.dtype), number / keys_per_row * length);
            let (mut low, mut high) = (0, length);
            // The same probes as the card's, for the same answer where a row is not sorted.
            while low < high {
                let middle = low.midpoint(high);
                let value = rows[start + sorter.map_or(middle, |sorter| sorter[start + middle] as usize)];
                let value = value.rounded(self.dtype);
                if value > key || !self.right && value == key { high = middle } else { low = middle + 1 }
            }
            place[0] = low as i64;
        })
    }
}
