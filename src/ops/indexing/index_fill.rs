//! Fills slices along an axis.

use crate::base::{Footprint, InSlot, Kernel, OutSlot};
use crate::kernels::blocks::convert_element;
use crate::kernels::copy::{self, Constant};
use crate::kernels::offsets::Extent;
use crate::ops::prelude::*;
use crate::ops::shape::unchanged::pass_through;

/// Plans `out` = `self`, with `value` in the slices along `dim` that `index` names.
pub fn aclnnIndexFillTensor(card: &Card, self_: In, dim: Int, index: Ints, value: Scalar, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER);
    let (dtype, older) = (self_.dtype(), Dtypes::INDEX.and(&[ACL_FLOAT, ACL_FLOAT16, ACL_BOOL]));
    validate::dtype_in(&self_, if card.is(P950) { Dtypes::BASIC } else { older }.and_bfloat16(card))?;
    validate::same_dtype(&out, &self_)?;
    if Category::of(value.dtype) == Some(Category::Complex) {
        return Err(Error::invalid(format!("value is of type {}; it must be real", value.dtype)));
    }
    if self_.is_empty() {
        return if index.is_empty() { pass_through(card, self_, out) } else { Ok(Plan::empty()) };
    }
    validate::shape_is(&out, self_.dims())?;
    validate::rank_at_most(&self_, 8)?;
    let axis = validate::axis(dim, &self_)?;
    let length = self_.dims().get(axis).map_or(1, |&length| length as i64);
    validate::each_value(&index, |place| (-length..length).contains(&place), || format!("in [-{length}, {length})"))?;
    if index.is_empty() {
        return pass_through(card, self_, out);
    }

    // The older products build a FLOAT tensor of the values on the host, and upload it.
    let value = convert_element(scalar_as(value, if card.is(P950) { dtype } else { ACL_FLOAT })?, dtype);
    let mut places: Vec<_> = index.iter().map(|place| place.rem_euclid(length) as usize).collect();
    places.sort_unstable();
    places.dedup();
    let (out, mut operands) = (if out.rank() == 0 { out.unsqueezed(0) } else { out }, Operands::default());
    // In place, the other slices may be unwritten or in use elsewhere.
    let (input, out) = match self_.handle == out.handle {
        true => (None, operands.writes_some(out)),
        false => (Some(operands.reads(self_)), operands.overwrites(out, 0..1)),
    };
    let plan = validate::planned(card, operands, Fill { axis, places, value: Constant::new(value), input, out })?;
    Ok(plan.unrepeatable_if(!card.is(P950), "it uploads tensors that it has built on the host"))
}

/// Plans `value` in the slices of `selfRef` along `dim` that `index` names.
pub fn aclnnInplaceIndexFillTensor(card: &Card, selfRef: InOut, dim: Int, index: Ints, value: Scalar) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnIndexFillTensor(card, input, dim, index, value, out)
}

struct Fill {
    axis: usize,
    places: Vec<usize>,
    value: Constant,
    input: Option<InSlot>,
    out: OutSlot,
}

impl Kernel for Fill {
    fn run(&self, launch: &Launch) -> Result<Done> {
        let out = &launch[self.out];
        if let Some(input) = self.input {
            copy::copy(&launch[input], out, launch.tuning)?;
        }
        for &place in &self.places {
            copy::copy(&self.value.view(), &out.narrowed(self.axis, place..place + 1), launch.tuning)?;
        }
        Ok(Done::default())
    }

    fn visit_touched(&self, launch: &Launch, _out: usize, visit: &mut dyn FnMut(Footprint)) {
        let out = &launch[self.out];
        let mut axes: Vec<_> = Extent::all_of(out).map(|axis| (axis.length, axis.stride)).collect();
        let (_, stride) = axes.remove(self.axis);
        let slice = Footprint::strided(0, out.dtype().size(), axes);
        self.places.iter().for_each(|place| visit(slice.shifted(place * stride)));
    }
}
