//! Known values of the operators that write through indices.

use aclsim::DataType::*;
use aclsim::*;

use crate::device::{A2, Device, REGISTER_BASED, run};
use crate::tensor::{Scalar, Shape, Tensor, blank};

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
    let (index, source) = (blank(ACL_INT64, &[0]), blank(ACL_FLOAT, &[0]));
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
fn out_may_be_self_itself() {
    let device = Device::of(A2);
    let gapped = Shape { strides: vec![2], offset: 1, storage: 6, ..Shape::dense(ACL_INT32, &[3]) };
    let (target, index) = (gapped.holding(&[1, 2, 3]), Tensor::of(ACL_INT64, &[3], &[2, 0, 2]));
    let source = Tensor::of(ACL_INT32, &[3], &[10, 20, 30]);
    run!(device, aclnnIndexAdd, &target, 0, &index, &source, &Scalar::of(ACL_INT32, 2.0), &target).is_clean();
    assert_eq!(target.values(), [41.0, 2.0, 83.0]);
    run!(device, aclnnScatterAdd, &target, 0, &index, &source, &target).is_clean();
    assert_eq!(target.values(), [61.0, 2.0, 123.0]);
}

#[test]
fn an_empty_gradient_gives_zeros() {
    let device = Device::of(A2);
    let (grad, indices) = (blank(ACL_FLOAT, &[0, 3]), blank(ACL_INT32, &[0]));
    let out = blank(ACL_FLOAT, &[2, 3]);
    run!(device, aclnnEmbeddingDenseBackward, &grad, &indices, 2, u64::MAX, false, &out).is_clean();
    assert_eq!(out.elements(), [0; 6]);
}
