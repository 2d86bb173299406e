//! The operators that write through indices.

use aclsim_checker::check::call::Argument::{self, Integer};
use aclsim_checker::dtype::{BF16, Class, DOUBLE, Dtype, FLOAT};

use super::Drawn;
use super::draw::Values::{self, Bits, UpTo};
use super::draw::{BASIC, BASIC_OR_COMPLEX, Draw, replaced, scalar};

const SMALL: Values = UpTo(2);

/// `self`, `dim`, `index`, `source` and `out` of a call that places whole slices.
fn slices(draw: &mut Draw, dtype: Dtype, values: Values) -> Vec<Argument> {
    let (dims, slices) = (draw.dims(1..=8), draw.rng.i64(1..6));
    let (axis, dim) = draw.axis(&dims);
    let index_dims = if slices == 1 && draw.rng.bool() { vec![] } else { vec![slices] };
    let (input, index) = (draw.target(dtype, &dims, values), draw.indices(&index_dims, dims[axis], false));
    vec![input, dim, index, draw.input(dtype, &replaced(&dims, axis, &[slices]), values), draw.output(dtype, &dims)]
}

pub fn index_copy(draw: &mut Draw) -> Drawn {
    let dtype = draw.dtype(BASIC_OR_COMPLEX);
    Drawn::clean("aclnnIndexCopy", slices(draw, dtype, Bits)).in_place_if(draw.rng.bool(), "aclnnInplaceIndexCopy")
}

pub fn index_add(draw: &mut Draw) -> Drawn {
    let (dtype, alpha) = (draw.dtype(BASIC), draw.rng.choice([1.0, -2.0, 2.5]).unwrap());
    let mut arguments = slices(draw, dtype, SMALL);
    arguments.insert(4, scalar(DOUBLE, alpha));
    Drawn::clean("aclnnIndexAdd", arguments).may_warn(true)
}

pub fn scatter(draw: &mut Draw) -> Drawn {
    let (dtype, dims, reduce) = (draw.dtype(BASIC_OR_COMPLEX), draw.dims(1..=8), draw.rng.i64(0..3));
    let (axis, dim) = draw.axis(&dims);
    let mut index_dims: Vec<_> = dims.iter().map(|&length| draw.rng.i64(1..=length)).collect();
    index_dims[axis] = draw.rng.i64(1..5);
    let src_dims: Vec<_> = index_dims.iter().map(|length| length + draw.rng.i64(0..2)).collect();
    let (input, index) = (draw.target(dtype, &dims, SMALL), draw.indices(&index_dims, dims[axis], false));
    let (src, out, is_in_place) = (draw.input(dtype, &src_dims, SMALL), draw.output(dtype, &dims), draw.rng.bool());
    if draw.rng.bool() {
        Drawn::clean("aclnnScatterValue", [input, dim, index, scalar(FLOAT, 2.5), Integer(reduce), out])
            .in_place_if(is_in_place, "aclnnInplaceScatterValue")
    } else if reduce == 1 && draw.rng.bool() {
        Drawn::clean("aclnnScatterAdd", [input, dim, index, src, out])
    } else {
        Drawn::clean("aclnnScatter", [input, dim, index, src, Integer(reduce), out])
            .in_place_if(is_in_place, "aclnnInplaceScatter")
    }
}

pub fn embedding_backward(draw: &mut Draw) -> Drawn {
    let dtype = draw.dtype(|dtype| dtype.class == Class::Float && dtype != DOUBLE);
    let (dims, width, index_type) = (draw.dims(1..4), draw.rng.i64(1..40), draw.dtype(|one| BASIC(one) && one != BF16));
    let rows = draw.rng.i64(1..if index_type.class == Class::Bool { 3 } else { 9 });
    let grad = draw.input(dtype, &[&dims[..], &[width]].concat(), SMALL);
    let (indices, out) = (draw.coordinates(index_type, &dims, &[rows], false), draw.output(dtype, &[rows, width]));
    let [rows, padding, scaled] = [rows, draw.rng.i64(-1..4), draw.rng.i64(0..2)].map(Integer);
    Drawn::clean("aclnnEmbeddingDenseBackward", [grad, indices, rows, padding, scaled, out])
}
