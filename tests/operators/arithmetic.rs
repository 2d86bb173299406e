//! The values of the sums and products.

use aclsim::DataType::{self, *};
use aclsim::*;
use fastrand::Rng;

use crate::device::{A2, Device, REGISTER_BASED, for_each_seed, run};
use crate::oracle::*;
use crate::tensor::{Scalar, Shape, Tensor};

/// The vendor's promotions, as positions in `REAL` followed by `COMPLEX`.
const PROMOTIONS: [&str; 12] = [
    "0123456789ab",
    "1133456789ab",
    "2323456789ab",
    "3333456789ab",
    "4444456789ab",
    "5555556789ab",
    "6666666889ab",
    "7777778789ab",
    "8888888889ab",
    "9999999999bb",
    "aaaaaaaaabab",
    "bbbbbbbbbbbb",
];

#[test]
fn add_and_mul_promote_and_broadcast() {
    let dtypes = [&REAL[..], &COMPLEX].concat();
    for_each_seed(&[A2, REGISTER_BASED], |device, rng| {
        let (a, b, rank) = (rng.usize(..12), rng.usize(..12), rng.usize(..=8));
        let common = usize::from_str_radix(&PROMOTIONS[a][b..=b], 12).unwrap();
        let in_place = common == a && rng.bool();
        let (out_type, dims) = (dtypes[if in_place { a } else { rng.usize(common..12) }], random_dims(rng, rank));
        let (mut a_dims, mut b_dims) = (dims.clone(), narrowed(rng, &dims));
        if !in_place && rng.bool() {
            (a_dims, b_dims) = (b_dims, a_dims);
        }
        let (a, b, common) = (dtypes[a], dtypes[b], dtypes[common]);
        let a_elements = random_numbers(rng, a, &a_dims, 300);
        let input = Shape::random(rng, a, &a_dims).holding(&a_elements);
        let (other, b_elements) = Tensor::input(rng, b, &b_dims, |rng, _, dims| random_numbers(rng, b, dims, 300));
        let (out, alpha) =
            (Shape::random(rng, out_type, &dims).blank(), one_of(rng, &[&[None, None, Some(1.0), Some(-3.0)]]));
        let report = match (alpha.map(|alpha| Scalar::of(ACL_INT32, alpha)), in_place) {
            (Some(alpha), false) => run!(device, aclnnAdd, &input, &other, &alpha, &out),
            (Some(alpha), true) => run!(device, aclnnInplaceAdd, &input, &other, &alpha),
            (None, false) => run!(device, aclnnMul, &input, &other, &out),
            (None, true) => run!(device, aclnnInplaceMul, &input, &other),
        };
        report.is_clean();
        let expected = positions(&dims).into_iter().map(|at| {
            let x = round(common, decode(a, a_elements[number(&a_dims, &at)]));
            let y = round(common, decode(b, b_elements[number(&b_dims, &at)]));
            let exact = match alpha {
                Some(alpha) if common == ACL_BF16 && device.product == A2 => x + round(common, y * alpha),
                Some(alpha) => x + y * alpha,
                None => x * y,
            };
            round(out_type, round(common, exact))
        });
        let actual = if in_place { &input } else { &out }.elements().into_iter().map(|bits| decode(out_type, bits));
        assert_eq!(
            actual.collect::<Vec<_>>(),
            expected.collect::<Vec<_>>(),
            "{a} and {b} with {alpha:?} to {out_type}"
        );
    });
}

#[test]
fn scalars_act_on_every_element() {
    for_each_seed(&[A2, REGISTER_BASED], |device, rng| {
        let (dtype, rank, form) = (one_of(rng, &[&REAL[1..], &COMPLEX]), rng.usize(..=8), rng.u8(..4));
        let (dims, other, alpha) = (random_dims(rng, rank), Scalar::of(ACL_INT64, 3.0), Scalar::of(ACL_INT8, 2.0));
        let elements = random_numbers(rng, dtype, &dims, 100);
        let (input, out) =
            (Shape::random(rng, dtype, &dims).holding(&elements), Shape::random(rng, dtype, &dims).blank());
        let report = match form {
            0 => run!(device, aclnnAdds, &input, &other, &alpha, &out),
            1 => run!(device, aclnnInplaceAdds, &input, &other, &alpha),
            2 => run!(device, aclnnMuls, &input, &other, &out),
            _ => run!(device, aclnnInplaceMuls, &input, &other),
        };
        report.is_clean();
        let exact = elements.iter().map(|&bits| decode(dtype, bits)).map(|x| if form < 2 { x + 6.0 } else { x * 3.0 });
        let actual = if form % 2 == 0 { &out } else { &input }.elements().into_iter().map(|bits| decode(dtype, bits));
        assert_eq!(actual.collect::<Vec<_>>(), exact.map(|value| round(dtype, value)).collect::<Vec<_>>());
    });
}

#[test]
fn products_differ_in_the_type_that_a_scalar_takes() {
    let result = |product, dtype: DataType, multiplies: bool| {
        let device = Device::of(product);
        let (input, out) = (Tensor::of(dtype, &[1], &[3]), Shape::dense(ACL_DOUBLE, &[1]).blank());
        let (other, one) = (Scalar::of(ACL_DOUBLE, 0.1), Scalar::of(ACL_INT32, 1.0));
        match multiplies {
            true => run!(device, aclnnMuls, &input, &other, &out).is_clean(),
            false => run!(device, aclnnAdds, &input, &other, &one, &out).is_clean(),
        }
        out.values()[0]
    };
    assert_eq!(result(A2, ACL_INT32, false), 3.0 + 0.1);
    assert_eq!(result(REGISTER_BASED, ACL_INT32, false), f64::from(3.0f32 + 0.1));
    assert_eq!(result(A2, ACL_FLOAT16, false), 3.099609375);
    assert_eq!(result(REGISTER_BASED, ACL_FLOAT16, false), f64::from(3.0f32 + 0.1));
    assert_eq!(result(A2, ACL_FLOAT16, true), 0.2998046875);
    assert_eq!(result(REGISTER_BASED, ACL_FLOAT16, true), 0.300048828125);
}

#[test]
fn dequantising_a_table_that_threads_share() {
    let (device, rng, dims) = (Device::of(A2), &mut Rng::with_seed(1), [2111, 33]);
    let (weights, scales) =
        (random_numbers(rng, ACL_INT8, &dims, 127), random_numbers(rng, ACL_FLOAT16, &dims[..1], 50));
    let (input, other) =
        (Shape::dense(ACL_INT8, &dims).holding(&weights), Shape::dense(ACL_FLOAT16, &[dims[0], 1]).holding(&scales));
    let out = Shape { strides: vec![1, dims[0]], ..Shape::dense(ACL_FLOAT16, &dims) }.blank();
    run!(device, aclnnMul, &input, &other, &out).is_clean();
    let product = |(n, &weight)| decode(ACL_INT8, weight).re * decode(ACL_FLOAT16, scales[n / dims[1]]).re;
    assert!(out.elements().into_iter().eq(weights.iter().enumerate().map(|pair| encode(ACL_FLOAT16, product(pair)))));
}

#[test]
fn dense_floats_that_threads_share() {
    let (device, rng, dims) = (Device::of(A2), &mut Rng::with_seed(1), [50_001]);
    let [a, b] = [(); 2].map(|()| Shape::dense(ACL_FLOAT, &dims).holding(&random_numbers(rng, ACL_FLOAT, &dims, 99)));
    let expected = a.values().into_iter().zip(b.values()).map(|(a, b)| (a + b) * b - 0.5 * b);
    let out = Shape::dense(ACL_FLOAT, &dims).blank();
    run!(device, aclnnAdd, &a, &b, &Scalar::of(ACL_FLOAT, 1.0), &out).is_clean();
    run!(device, aclnnMul, &out, &b, &a).is_clean();
    run!(device, aclnnInplaceAdd, &a, &b, &Scalar::of(ACL_FLOAT, -0.5)).is_clean();
    assert!(a.values().into_iter().eq(expected));
}
