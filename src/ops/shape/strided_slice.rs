//! Indexes a tensor as NumPy does with slices, integers, new axes and an ellipsis.

use super::unchanged::pass_through;
use crate::ops::prelude::*;
use crate::ops::resampling::separable::remap;

/// Plans `out = self[begin[0]:end[0]:strides[0], ...]`. Bit `i` of a mask leaves out the begin or the end of entry `i`,
/// or makes it an ellipsis, a new axis or the single index `begin[i]`.
pub fn aclnnStridedSlice(
    card: &Card,
    self_: In,
    begin: Ints,
    end: Ints,
    strides: Ints,
    beginMask: i64,
    endMask: i64,
    ellipsisMask: i64,
    newAxisMask: i64,
    shrinkAxisMask: i64,
    out: Out,
) -> Result<Plan> {
    const DTYPES: Dtypes = Dtypes::INDEX
        .and(&[ACL_FLOAT, ACL_FLOAT16, ACL_BF16, ACL_INT8, ACL_UINT8, ACL_INT16, ACL_BOOL])
        .and(Dtypes::WIDE_UNSIGNED)
        .and(&[ACL_COMPLEX32, ACL_COMPLEX64])
        .and(Dtypes::NARROW_FLOATS);
    validate::only_on(card, P950)?;
    validate::dtype_in(&self_, DTYPES)?;
    validate::same_dtype(&out, &self_)?;
    validate::rank_at_most(&self_, 8)?;
    [&end, &strides].into_iter().try_for_each(|array| validate::count_in(array, &[begin.len()]))?;
    validate::each_value(&strides, |stride| stride != 0, || "other than 0".to_owned())?;
    validate::require(ellipsisMask.count_ones() <= 1, || {
        format!("ellipsisMask is {ellipsisMask}; it may have one bit at most")
    })?;
    if let Some(at) = (0..begin.len()).find(|&at| has(shrinkAxisMask, at) && strides[at] < 0) {
        return Err(Error::invalid(format!(
            "strides[{at}] is {}; with shrinkAxisMask it must be positive",
            strides[at]
        )));
    }
    if self_.is_empty() {
        return Ok(Plan::empty());
    }
    if begin.is_empty() {
        return pass_through(card, self_, out);
    }

    let dims = self_.dims();
    let named = (0..begin.len()).filter(|&at| !has(ellipsisMask | newAxisMask, at)).count();
    let Some(unnamed) = dims.len().checked_sub(named) else {
        return Err(Error::unplannable(format!("begin indexes {named} axes; self has only {}", dims.len())));
    };
    let (mut runs, mut shape) =
        (dims.iter().map(|&count| Run { start: 0, step: 1, count }).collect::<Vec<_>>(), Dims::new());
    let mut axis = 0;
    for at in 0..begin.len() {
        if has(ellipsisMask, at) {
            shape.extend_from_slice(&dims[axis..axis + unnamed]);
            axis += unnamed;
        } else if has(newAxisMask, at) {
            shape.push(1);
        } else {
            let length = dims[axis] as i64;
            if has(shrinkAxisMask, at) {
                validate::within("begin", begin[at], -length..=length - 1).map_err(validate::in_planning)?;
                runs[axis] = Run { start: begin[at].rem_euclid(length), step: 1, count: 1 };
            } else {
                let bounds =
                    [(beginMask, begin[at]), (endMask, end[at])].map(|(mask, bound)| (!has(mask, at)).then_some(bound));
                runs[axis] = Run::between(bounds, strides[at], length);
                shape.push(runs[axis].count);
            }
            axis += 1;
        }
    }
    shape.extend_from_slice(&dims[axis..]);
    validate::shape_fits(&out, &shape)?;
    rearrange(card, (self_, out), move |(source, mut out)| {
        let counts: Dims = runs.iter().map(|run| run.count).collect();
        remap(&source, &counts, &mut out, &|axis, place| (runs[axis].start + place as i64 * runs[axis].step) as usize)
    })
}

fn has(mask: i64, bit: usize) -> bool {
    bit < 64 && mask >> bit & 1 == 1
}

/// The places that are taken of one axis.
struct Run {
    start: i64,
    step: i64,
    count: usize,
}

impl Run {
    fn between([begin, end]: [Option<i64>; 2], step: i64, length: i64) -> Run {
        let (first, past) = if step > 0 { (0, length) } else { (length - 1, -1) };
        let place =
            |bound: i64| (if bound < 0 { bound + length } else { bound }).clamp(first.min(past), first.max(past));
        let (start, end) = (begin.map_or(first, place), end.map_or(past, place));
        let distance = ((end - start) * step.signum()).max(0).unsigned_abs();
        Run { start, step, count: distance.div_ceil(step.unsigned_abs()) as usize }
    }
}
