//! The operators that read through indices.

use aclsim_checker::check::call::Argument::Integer;
use aclsim_checker::dtype::INT32;

use super::draw::Values::Bits;
use super::draw::{ANY, BASIC_OR_COMPLEX, Draw, NOT_COMPLEX, count, replaced};
use super::{A2, Drawn, REGISTER_BASED};

pub fn gather_v3(draw: &mut Draw) -> Drawn {
    let (dtype, dims) = (draw.dtype(BASIC_OR_COMPLEX), draw.dims(1..=8));
    let is_free = draw.product == REGISTER_BASED;
    let ((axis, dim), mode) = if is_free { (draw.axis(&dims), draw.rng.i64(0..3)) } else { ((0, Integer(0)), 1) };
    let batch = draw.rng.usize(..=axis);
    let extra = draw.dims(..=if dims.len() < 3 { 8 - batch } else { 2.min(8 - batch) });
    let index = draw.indices(&[&dims[..batch], &extra].concat(), dims[axis], false);
    let (table, out) = (draw.input(dtype, &dims, Bits), draw.output(dtype, &replaced(&dims, axis, &extra)));
    Drawn::clean("aclnnGatherV3", [table, dim, index, Integer(batch as i64), Integer(mode), out]).may_warn(true)
}

pub fn slices(draw: &mut Draw) -> Drawn {
    let operator = draw.rng.choice(["aclnnGatherV2", "aclnnIndexSelect", "aclnnEmbedding"]).unwrap();
    let [is_v2, is_select, is_embedding] = ["V2", "Select", "Embedding"].map(|end| operator.ends_with(end));
    let dtype = draw.dtype(if is_select { ANY } else { BASIC_OR_COMPLEX });
    let dims = draw.dims(if is_embedding { 2..=2 } else { 1..=8 });
    let (axis, dim) = if is_embedding { (0, Integer(0)) } else { draw.axis(&dims) };
    let mut index_dims = draw.dims(..if is_select { 2 } else { 4 });
    let index = draw.indices(&index_dims, dims[axis], is_v2);
    if index_dims.is_empty() && !is_embedding {
        index_dims.push(1);
    }
    let (table, out) = (draw.input(dtype, &dims, Bits), draw.output(dtype, &replaced(&dims, axis, &index_dims)));
    Drawn::clean(operator, if is_embedding { vec![table, index, out] } else { vec![table, dim, index, out] })
        .may_warn(is_v2)
}

pub fn gather(draw: &mut Draw) -> Drawn {
    let (dtype, dims) = (draw.dtype(NOT_COMPLEX), draw.dims(1..=8));
    let (axis, dim) = draw.axis(&dims);
    let mut index_dims: Vec<_> = dims.iter().map(|&length| draw.rng.i64(1..=length)).collect();
    index_dims[axis] = draw.rng.i64(1..7);
    let index = draw.indices(&index_dims, dims[axis], draw.product == A2);
    let (table, out) = (draw.input(dtype, &dims, Bits), draw.output(dtype, &index_dims));
    Drawn::clean("aclnnGather", [table, dim, index, out]).may_warn(true)
}

pub fn gather_nd(draw: &mut Draw) -> Drawn {
    let (dtype, dims, outer, wraps) = (draw.dtype(NOT_COMPLEX), draw.dims(1..=6), draw.dims(..3), draw.rng.bool());
    let (bounds, inner) = dims.split_at(draw.rng.usize(1..=dims.len()));
    let indices = draw.coordinates(INT32, &[&outer[..], &[bounds.len() as i64]].concat(), bounds, wraps);
    let (table, out) = (draw.input(dtype, &dims, Bits), draw.output(dtype, &[&outer, inner].concat()));
    Drawn::clean("aclnnGatherNd", [table, indices, Integer(wraps.into()), out])
}

pub fn take(draw: &mut Draw) -> Drawn {
    let (dtype, dims, index_dims) = (draw.dtype(ANY), draw.dims(..=8), draw.dims(..=8));
    let (table, index) = (draw.input(dtype, &dims, Bits), draw.indices(&index_dims, count(&dims), true));
    Drawn::clean("aclnnTake", [table, index, draw.output(dtype, &index_dims)]).may_warn(true)
}
