//! Sums, products and conversions.

use aclsim_checker::check::call::{Argument, Layout};
use aclsim_checker::dtype::{Class, DTYPES, Dtype, EVERYDAY, FLOAT, FLOAT16, INT32, INT64};
use aclsim_protocol::data_type::DataType::ACL_INT8;

use super::Drawn;
use super::draw::Values::{Bits, UpTo};
use super::draw::{ANY, BASIC, BASIC_OR_COMPLEX, Draw, dense, scalar};

pub const PAIRS_OF_TYPES: u64 = (EVERYDAY * EVERYDAY) as u64;
pub const LARGE_CALLS: u64 = 4;
const INT8: Dtype = Dtype::new(ACL_INT8);

pub fn of_tensors(draw: &mut Draw) -> Drawn {
    let [a, b] = [(); 2].map(|()| draw.dtype(BASIC_OR_COMPLEX));
    let (common, dims) = (a.promote(b).unwrap(), draw.dims(..=8));
    let is_in_place = common == a && draw.rng.bool();
    let out_type =
        draw.dtype(|dtype| BASIC_OR_COMPLEX(dtype) && (dtype.class, dtype.bits) >= (common.class, common.bits));
    let (mut a_dims, mut b_dims) = (dims.clone(), draw.narrowed(&dims));
    if !is_in_place && draw.rng.bool() {
        (a_dims, b_dims) = (b_dims, a_dims);
    }
    let (input, other) = (draw.target(a, &a_dims, UpTo(300)), draw.input(b, &b_dims, UpTo(300)));
    let out = draw.output(out_type, &dims);
    match draw.rng.choice([None, None, Some(1.0), Some(-3.0)]).unwrap() {
        Some(alpha) => Drawn::clean("aclnnAdd", [input, other, scalar(INT32, alpha), out])
            .in_place_if(is_in_place, "aclnnInplaceAdd"),
        None => Drawn::clean("aclnnMul", [input, other, out]).in_place_if(is_in_place, "aclnnInplaceMul"),
    }
}

pub fn with_scalars(draw: &mut Draw) -> Drawn {
    let (dtype, dims) = (draw.dtype(|dtype| BASIC_OR_COMPLEX(dtype) && dtype.class != Class::Bool), draw.dims(..=8));
    let (input, other, out) = (draw.target(dtype, &dims, UpTo(100)), scalar(INT64, 3.0), draw.output(dtype, &dims));
    let is_in_place = draw.rng.bool();
    if draw.rng.bool() {
        Drawn::clean("aclnnAdds", [input, other, scalar(INT8, 2.0), out]).in_place_if(is_in_place, "aclnnInplaceAdds")
    } else {
        Drawn::clean("aclnnMuls", [input, other, out]).in_place_if(is_in_place, "aclnnInplaceMuls")
    }
}

/// A table that is dequantised into its transpose, and then dense floats.
pub fn large(draw: &mut Draw) -> Drawn {
    if draw.seed == 0 {
        let (dims, rows) = ([2111, 33], 2111);
        let (weights, scales) =
            (draw.tensor(INT8, dense(&dims), UpTo(127)), draw.tensor(FLOAT16, dense(&[rows, 1]), UpTo(50)));
        let out = draw.tensor(FLOAT16, Layout { strides: vec![1, rows], ..dense(&dims) }, Bits);
        return Drawn::clean("aclnnMul", [weights, scales, out]);
    }
    let [a, b, out] = [UpTo(99), UpTo(99), Bits].map(|values| draw.tensor(FLOAT, dense(&[50_001]), values));
    match draw.seed {
        1 => Drawn::clean("aclnnAdd", [a, b, scalar(FLOAT, 1.0), out]),
        2 => Drawn::clean("aclnnMul", [a, b, out]),
        _ => Drawn::clean("aclnnInplaceAdd", [a, b, scalar(FLOAT, -0.5)]),
    }
}

pub fn cast(draw: &mut Draw) -> Drawn {
    let (from, to, dims) =
        (DTYPES[draw.seed as usize / EVERYDAY], DTYPES[draw.seed as usize % EVERYDAY], draw.dims(..=8));
    let arguments = [draw.input(from, &dims, UpTo(5000)), Argument::Integer(to.code.into()), draw.output(to, &dims)];
    Drawn::clean("aclnnCast", arguments).may_warn(true)
}

pub fn copy(draw: &mut Draw) -> Drawn {
    let (from, dims) = (draw.dtype(ANY), draw.dims(..=8));
    let (to, src_dims) = (if draw.rng.bool() { from } else { draw.dtype(BASIC) }, draw.narrowed(&dims));
    let src = draw.input(from, &src_dims, if from == to { Bits } else { UpTo(100) });
    Drawn::clean("aclnnInplaceCopy", [draw.output(to, &dims), src]).may_warn(true)
}
