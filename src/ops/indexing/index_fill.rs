//! Fills slices along an axis.

use super::placement::{Placement, Updates};
use crate::base::{Footprint, InSlot, Kernel, OutSlot};
use crate::kernels::blocks::convert_element;
use crate::kernels::copy::{self, Constant};
use crate::kernels::offsets::Extent;
use crate::ops::prelude::*;
use crate::ops::shape::unchanged::pass_through;

/// Plans `out` = `self`, with `value` in the slices along `dim` that `index` names.
pub fn aclnnIndexFillTensor(card: &Card, self_: In, dim: Int, index: Ints, value: Scalar, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER);
    let dtype = check_types(card, &self_, &out)?;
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

/// Plans `out` = `self`, with `value` in the slices along `dim` that `index` holds. One out of range is passed over.
pub fn aclnnIndexFill(card: &Card, self_: In, dim: Int, index: In, value: Scalar, out: Out) -> Result<Plan> {
    validate::only_on(card, NEWER)?;
    let dtype = check_types(card, &self_, &out)?;
    validate::dtype_in(&index, Dtypes::INDEX)?;
    if self_.is_empty() {
        return Ok(Plan::empty());
    }
    validate::shape_is(&out, self_.dims())?;
    validate::rank_at_most(&self_, 8)?;
    let axis = validate::axis(dim, &self_)?;
    if index.is_empty() {
        return pass_through(card, self_, out);
    }
    let mut slice = Dims::from_slice(out.dims());
    let length = slice.get_mut(axis).map_or(1, |length| std::mem::replace(length, 1) as i64);
    let stride = out.strides().get(axis).map_or(0, |&stride| stride as i64);
    let placement = Placement::assigning(&slice, move |index, tuning| {
        let index = copy::dense::<i64>(index, tuning)?;
        let places = index.iter().filter(|place| (-length..length).contains(*place));
        let mut starts: Vec<_> = places.map(|place| place.rem_euclid(length) * stride).collect();
        starts.sort_unstable();
        starts.dedup();
        Ok((starts, None))
    });
    placement.plan(card, self_, index, Updates::Value(Constant::new(scalar_as(value, dtype)?)), out)
}

/// Plans `value` in the slices of `selfRef` along `dim` that `index` holds. One out of range is passed over.
pub fn aclnnInplaceIndexFill(card: &Card, selfRef: InOut, dim: Int, index: In, value: Scalar) -> Result<Plan> {
    let (input, out) = selfRef.split();
    aclnnIndexFill(card, input, dim, index, value, out)
}

fn check_types(card: &Card, input: &In, out: &Out) -> Result<DataType> {
    let older = Dtypes::INDEX.and(&[ACL_FLOAT, ACL_FLOAT16, ACL_BOOL]);
    validate::dtype_in(input, if card.is(P950) { Dtypes::BASIC } else { older }.and_bfloat16(card))?;
    validate::same_dtype(out, input).map(|()| input.dtype())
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
