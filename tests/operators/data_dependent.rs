//! Mistakes that only the data shows, and operands of which an operator uses a part or nothing.

use aclsim::DataType::*;
use aclsim::*;

use crate::device::{A2, Device, run};
use crate::report::AI_CORE_FAULT;
use crate::tensor::{Scalar, Shape, Tensor, with_ints, with_list};

fn whole_numbers(values: &[i32]) -> Tensor {
    Tensor::of(ACL_INT64, &[values.len()], values)
}

fn floats(dims: &[usize], values: &[i32]) -> Tensor {
    Tensor::of(ACL_FLOAT, dims, values)
}

fn unwritten(dims: &[usize]) -> Tensor {
    Shape::dense(ACL_FLOAT, dims).allocate()
}

#[test]
fn a_bad_member_of_a_list_of_indices_is_named_and_nothing_is_written() {
    let device = Device::of(A2);
    let (table, pair) = (floats(&[2, 3], &[1, 2, 3, 4, 5, 6]), floats(&[2], &[7, 8]));
    let indices = || vec![whole_numbers(&[0, 1]), whole_numbers(&[2, -4])];
    let words = "indices[1] holds -4 at position 1; it must be in [-3, 3)";
    with_list(indices(), |list| run!(device, aclnnIndex, &table, list, &pair)).reports_index(AI_CORE_FAULT, words);
    with_list(indices(), |list| run!(device, aclnnIndexPutImpl, &table, list, &pair, false, true))
        .reports_index(AI_CORE_FAULT, words);
    assert_eq!((table.values(), pair.values()), (vec![1.0, 2.0, 3.0, 4.0, 5.0, 6.0], vec![7.0, 8.0]));
}

#[test]
fn a_mask_that_picks_another_number_of_elements_faults() {
    let device = Device::of(A2);
    let (table, three) = (floats(&[3], &[1, 2, 3]), floats(&[3], &[0, 0, 0]));
    let mask = || vec![Tensor::of(ACL_BOOL, &[3], &[1, 0, 1])];
    with_list(mask(), |list| run!(device, aclnnIndex, &table, list, &three)).overruns("it must be [2]");
    with_list(mask(), |list| run!(device, aclnnIndexPutImpl, &table, list, &three, false, false))
        .overruns("must broadcast to [2]");
}

#[test]
fn only_the_picked_rows_need_to_have_been_written() {
    let device = Device::of(A2);
    let (table, row, out) = (unwritten(&[3, 2]), floats(&[2], &[7, 8]), floats(&[1, 2], &[0, 0]));
    let pick = |number| vec![whole_numbers(&[number])];
    with_list(pick(1), |list| run!(device, aclnnIndexPutImpl, &table, list, &row, false, false)).is_clean();
    with_list(pick(1), |list| run!(device, aclnnIndexPutImpl, &table, list, &row, true, false)).is_clean();
    with_list(pick(-2), |list| run!(device, aclnnIndex, &table, list, &out)).is_clean();
    assert_eq!(out.values(), [14.0, 16.0]);

    let (table, nine) = (unwritten(&[3, 2]), Scalar::of(ACL_FLOAT, 9.0));
    with_ints(&[2], |index| run!(device, aclnnInplaceIndexFillTensor, &table, 0, index, &nine)).is_clean();
    run!(device, aclnnSlice, &table, 0, 2, 3, 1, &out).is_clean();
    assert_eq!(out.values(), [9.0, 9.0]);
}

#[test]
fn repeats_must_add_up_to_the_output_size() {
    let device = Device::of(A2);
    let (source, out) = (floats(&[2], &[1, 2]), floats(&[3], &[0, 0, 0]));
    run!(device, aclnnRepeatInterleave, &source, &whole_numbers(&[2, 2]), 3, &out).overruns("it must be 4");
    run!(device, aclnnRepeatInterleaveWithDim, &source, &whole_numbers(&[4, -1]), 0, 3, &out).overruns("holds -1");
    assert_eq!(out.values(), [0.0; 3]);
}

#[test]
fn a_target_that_is_no_class_faults() {
    let device = Device::of(A2);
    let (scores, weight, target) = (floats(&[2, 2], &[1, 2, 3, 4]), floats(&[2], &[1, 1]), whole_numbers(&[-1, 2]));
    let (loss, total, words) = (floats(&[], &[1]), floats(&[], &[1]), "target holds 2 at position 1");
    run!(device, aclnnNLLLoss, &scores, &target, &weight, 1, -1, &loss, &total).reports_index(AI_CORE_FAULT, words);
    run!(device, aclnnNLLLossBackward, &loss, &scores, &target, &weight, 1, -1, &total, &unwritten(&[2, 2]))
        .reports_index(AI_CORE_FAULT, words);
}

#[test]
fn the_gradient_of_unreduced_losses_reads_neither_the_scores_nor_the_total() {
    let device = Device::of(A2);
    let (gradient, weight, out) = (floats(&[1], &[3]), floats(&[2], &[1, 2]), floats(&[1, 2], &[1, 1]));
    let (scores, total) = (unwritten(&[1, 2]), unwritten(&[]));
    run!(device, aclnnNLLLossBackward, &gradient, &scores, &whole_numbers(&[1]), &weight, 0, -1, &total, &out)
        .is_clean();
    assert_eq!(out.values(), [0.0, -6.0]);
}

#[test]
fn a_position_outside_the_image_faults() {
    let device = Device::of(A2);
    let (gradient, indices) = (floats(&[1, 1, 1], &[1]), Tensor::of(ACL_INT32, &[1, 1, 1], &[1]));
    let (image, out) = (unwritten(&[1, 1, 1]), unwritten(&[1, 1, 1]));
    let call = |one, zero| {
        run!(device, aclnnMaxPool2dWithIndicesBackward, &gradient, &image, &indices, one, one, zero, one, false, &out)
    };
    with_ints(&[1], |one| with_ints(&[0], |zero| call(one, zero))).reports_index(AI_CORE_FAULT, "indices holds 1");
}
