//! The values of the operators that write through indices.

use aclsim::DataType::{self, *};
use aclsim::*;
use fastrand::Rng;
use num_complex::Complex64;

use crate::device::{A2, Device, REGISTER_BASED, for_each_seed, run};
use crate::oracle::*;
use crate::tensor::{Scalar, Shape, Tensor};

fn small_numbers(rng: &mut Rng, dtype: DataType, dims: &[usize]) -> Vec<Bits> {
    random_numbers(rng, dtype, dims, 2)
}

/// `self` and `out`, which is `None` for a call in place.
struct Target {
    input: Tensor,
    out: Option<Tensor>,
    before: Vec<Bits>,
}

impl Target {
    fn new(rng: &mut Rng, dtype: DataType, dims: &[usize], before: Vec<Bits>) -> Target {
        let input = Shape::random(rng, dtype, dims).holding(&before);
        Target { input, out: rng.bool().then(|| Shape::random(rng, dtype, dims).blank()), before }
    }

    fn out(&self) -> &Tensor {
        self.out.as_ref().unwrap_or(&self.input)
    }

    fn check_input(&self) {
        assert!(self.out.is_none() || self.input.elements() == self.before, "self was modified");
    }

    /// Applies `updates`, pairs of a position and an element, exactly, and rounds at the end.
    fn check(&self, updates: Vec<(Vec<usize>, Bits)>, combine: impl Fn(Complex64, Complex64) -> Complex64) {
        let Shape { dtype, dims, .. } = &self.input.shape;
        let mut expected: Vec<_> = self.before.iter().map(|&bits| decode(*dtype, bits)).collect();
        for (at, bits) in updates {
            expected[number(dims, &at)] = combine(expected[number(dims, &at)], decode(*dtype, bits));
        }
        let actual: Vec<_> = self.out().elements().iter().map(|&bits| decode(*dtype, bits)).collect();
        assert_eq!(actual, expected.iter().map(|&value| round(*dtype, value)).collect::<Vec<_>>(), "{dtype}");
        self.check_input();
    }
}

/// A call that places whole slices, with the position in `self` of each element of its source.
struct Slices {
    target: Target,
    dim: i64,
    index: Tensor,
    source: Tensor,
    updates: Vec<(Vec<usize>, Bits)>,
}

impl Slices {
    fn random(rng: &mut Rng, dtype: DataType, fill: fn(&mut Rng, DataType, &[usize]) -> Vec<Bits>) -> Slices {
        let (rank, slices) = (rng.usize(1..=8), rng.usize(1..6));
        let (dims, axis) = (random_dims(rng, rank), rng.usize(..rank));
        let (before, source_dims) = (fill(rng, dtype, &dims), replaced(&dims, axis, &[slices]));
        let index_dims = if slices == 1 && rng.bool() { vec![] } else { vec![slices] };
        let (index, picks) = Tensor::indices(rng, &index_dims, dims[axis], false);
        let (source, elements) = Tensor::input(rng, dtype, &source_dims, fill);
        let places = positions(&source_dims).into_iter().map(|at| replaced(&at, axis, &[picks[at[axis]]]));
        let (target, dim) = (Target::new(rng, dtype, &dims, before), either_end(rng, axis, rank));
        Slices { target, dim, index, source, updates: places.zip(elements).collect() }
    }
}

#[test]
fn index_copy_keeps_the_last_of_duplicates_bit_for_bit() {
    for_each_seed(&[A2, REGISTER_BASED], |device, rng| {
        let dtype = one_of(rng, &[&REAL, &COMPLEX]);
        let Slices { target, dim, index, source, updates } = Slices::random(rng, dtype, random_bits);
        match &target.out {
            Some(out) => run!(device, aclnnIndexCopy, &target.input, dim, &index, &source, out).is_clean(),
            None => run!(device, aclnnInplaceIndexCopy, &target.input, dim, &index, &source).is_clean(),
        }
        let mut expected = target.before.clone();
        updates.iter().for_each(|(at, bits)| expected[number(&target.input.shape.dims, at)] = *bits);
        assert_eq!(target.out().elements(), expected);
        target.check_input();
    });
}

#[test]
fn index_add_scales_and_sums() {
    for_each_seed(&[A2, REGISTER_BASED], |device, rng| {
        let (dtype, alpha) = (one_of(rng, &[&REAL]), Complex64::from(one_of(rng, &[&[1.0, -2.0, 2.5]])));
        let Slices { target, dim, index, source, updates } = Slices::random(rng, dtype, small_numbers);
        let scalar = Scalar::of(ACL_DOUBLE, alpha);
        run!(device, aclnnIndexAdd, &target.input, dim, &index, &source, &scalar, target.out()).is_clean();
        target.check(updates, |total, update| total + round(dtype, alpha) * update);
    });
}

#[test]
fn every_form_of_scatter() {
    for_each_seed(&[A2, REGISTER_BASED], |device, rng| {
        let (dtype, rank, reduce) = (one_of(rng, &[&REAL, &COMPLEX]), rng.usize(1..=8), rng.i64(0..3));
        let (dims, axis) = (random_dims(rng, rank), rng.usize(..rank));
        let mut index_dims: Vec<_> = dims.iter().map(|&length| rng.usize(1..=length)).collect();
        index_dims[axis] = rng.usize(1..5);
        let src_dims: Vec<_> = index_dims.iter().map(|length| length + rng.usize(..2)).collect();
        let (index, picks) = Tensor::indices(rng, &index_dims, dims[axis], false);
        let (src, elements) = Tensor::input(rng, dtype, &src_dims, small_numbers);
        let before = small_numbers(rng, dtype, &dims);
        let (target, dim) = (Target::new(rng, dtype, &dims, before), either_end(rng, axis, rank));
        let (input, value) = (&target.input, rng.bool().then(|| Scalar::of(ACL_FLOAT, 2.5)));
        let report = match (&target.out, &value) {
            (_, None) if reduce == 1 && rng.bool() => {
                run!(device, aclnnScatterAdd, input, dim, &index, &src, target.out())
            }
            (Some(out), None) => run!(device, aclnnScatter, input, dim, &index, &src, reduce, out),
            (None, None) => run!(device, aclnnInplaceScatter, input, dim, &index, &src, reduce),
            (Some(out), Some(value)) => run!(device, aclnnScatterValue, input, dim, &index, value, reduce, out),
            (None, Some(value)) => run!(device, aclnnInplaceScatterValue, input, dim, &index, value, reduce),
        };
        report.is_clean();
        let updates = positions(&index_dims).into_iter().zip(picks).map(|(at, pick)| {
            let bits = if value.is_some() { encode(dtype, 2.5) } else { elements[number(&src_dims, &at)] };
            (replaced(&at, axis, &[pick]), bits)
        });
        target.check(updates.collect(), |total, update| [update, total + update, total * update][reduce as usize]);
    });
}

#[test]
fn the_reductions_beyond_the_manual_run_with_a_warning() {
    let device = Device::of(A2);
    let index = Tensor::of(ACL_INT64, &[3], &[2, 0, 2]);
    for (dtype, reduce, expected) in
        [(ACL_INT64, 3, [4.0, 2.0, 8.0]), (ACL_FLOAT, 4, [1.0, 2.0, -2.0]), (ACL_FLOAT16, 5, [2.5, 2.0, 3.0])]
    {
        let (target, src) = (Tensor::of(dtype, &[3], &[1, 2, 3]), Tensor::of(dtype, &[3], &[8, 4, -2]));
        run!(device, aclnnInplaceScatter, &target, 0, &index, &src, reduce).warns(&format!("reduce is {reduce}"));
        assert_eq!(target.values(), expected);
    }
}

#[test]
fn an_empty_index_copies_self_only_in_scatter() {
    let device = Device::of(A2);
    let (input, out) = (Tensor::of(ACL_FLOAT, &[2], &[1, 2]), Tensor::of(ACL_FLOAT, &[2], &[8, 9]));
    let (index, source) = (Shape::dense(ACL_INT64, &[0]).blank(), Shape::dense(ACL_FLOAT, &[0]).blank());
    run!(device, aclnnIndexCopy, &input, 0, &index, &source, &out).is_clean();
    run!(device, aclnnIndexAdd, &input, 0, &index, &source, &Scalar::of(ACL_FLOAT, 1.0), &out).is_clean();
    assert_eq!(out.values(), [8.0, 9.0]);
    run!(device, aclnnScatterAdd, &input, 0, &index, &source, &out).is_clean();
    assert_eq!(out.values(), [1.0, 2.0]);
}

#[test]
fn tensors_of_rank_0_are_updated() {
    let device = Device::of(REGISTER_BASED);
    let (target, zero, five) =
        (Tensor::of(ACL_INT32, &[], &[1]), Tensor::of(ACL_INT64, &[], &[0]), Tensor::of(ACL_INT32, &[], &[5]));
    let (zeros, pair) = (Tensor::of(ACL_INT64, &[2], &[0, 0]), Tensor::of(ACL_INT32, &[2], &[2, 3]));
    run!(device, aclnnInplaceIndexCopy, &target, -1, &zero, &five).is_clean();
    run!(device, aclnnIndexAdd, &target, 0, &zeros, &pair, &Scalar::of(ACL_INT32, 2.0), &target).is_clean();
    run!(device, aclnnInplaceScatter, &target, 0, &zeros, &pair, 2).is_clean();
    run!(device, aclnnInplaceScatter, &pair, 0, &zero, &five, 1).is_clean();
    assert_eq!((target.values(), pair.values()), (vec![90.0], vec![7.0, 3.0]));
}

#[test]
fn overwriting_rows_of_fresh_memory_reads_nothing() {
    let device = Device::of(A2);
    let (cache, index) = (Shape::dense(ACL_UINT8, &[4, 2]).allocate(), Tensor::of(ACL_INT32, &[1], &[0]));
    run!(device, aclnnInplaceIndexCopy, &cache, 0, &index, &Tensor::of(ACL_UINT8, &[1, 2], &[5, 6])).is_clean();
    assert_eq!(cache.memory.download(2), [5, 6]);
}

#[test]
fn embedding_backward_sums_the_rows_of_each_index() {
    for_each_seed(&[A2, REGISTER_BASED], |device, rng| {
        let (dtype, rank) = (one_of(rng, &[&[ACL_FLOAT, ACL_FLOAT16, ACL_BF16]]), rng.usize(1..4));
        let (dims, width, scaled) = (random_dims(rng, rank), rng.usize(1..40), rng.bool());
        let index_type = one_of(rng, &[&REAL[..7], &REAL[8..]]);
        let rows = rng.usize(1..if index_type == ACL_BOOL { 3 } else { 9 });
        let picks: Vec<_> = (0..count(&dims)).map(|_| rng.usize(..rows)).collect();
        let elements: Vec<_> = picks.iter().map(|&pick| encode(index_type, pick as f64)).collect();
        let (indices, padding) = (Shape::random(rng, index_type, &dims).holding(&elements), rng.i64(-1..4) as u64);
        let (grad, grads) = Tensor::input(rng, dtype, &[&dims[..], &[width]].concat(), small_numbers);
        let out = Shape::random(rng, dtype, &[rows, width]).blank();
        run!(device, aclnnEmbeddingDenseBackward, &grad, &indices, rows as u64, padding, scaled, &out).is_clean();
        let expected = positions(&[rows, width]).into_iter().map(|at| {
            let sources = (0..picks.len()).filter(|&n| picks[n] == at[0] && at[0] as u64 != padding);
            let terms: Vec<_> = sources.map(|n| decode(dtype, grads[n * width + at[1]]).re).collect();
            let divisor = if scaled { terms.len().max(1) } else { 1 };
            round(dtype, (terms.iter().sum::<f64>() / divisor as f64).into()).re
        });
        assert_eq!(out.values(), expected.collect::<Vec<_>>());
    });
}

#[test]
fn an_empty_gradient_gives_zeros() {
    let device = Device::of(A2);
    let (grad, indices) = (Shape::dense(ACL_FLOAT, &[0, 3]).blank(), Shape::dense(ACL_INT32, &[0]).blank());
    let out = Shape::dense(ACL_FLOAT, &[2, 3]).blank();
    run!(device, aclnnEmbeddingDenseBackward, &grad, &indices, 2, u64::MAX, false, &out).is_clean();
    assert_eq!(out.elements(), [0; 6]);
}
