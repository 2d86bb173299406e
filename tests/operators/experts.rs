//! The fused operators fault on indices and lists that lead outside their tensors.

use std::ptr;

use aclsim::DataType::*;
use aclsim::*;

use crate::device::{A2, Device, run};
use crate::report::AI_CORE_FAULT;
use crate::tensor::{Tensor, blank};

const NONE: *const aclTensor = ptr::null();
const NO_ARRAY: *const aclIntArray = ptr::null();

fn ones(dtype: DataType, dims: &[usize]) -> Tensor {
    Tensor::of(dtype, dims, &vec![1; dims.iter().product()])
}

#[test]
fn an_expert_that_does_not_exist_cannot_be_counted() {
    let device = Device::of(A2);
    let (x, experts) = (ones(ACL_FLOAT, &[2, 1]), Tensor::of(ACL_INT32, &[2, 1], &[0, 2]));
    let (expanded, rows, counts) = (blank(ACL_FLOAT, &[2, 1]), blank(ACL_INT32, &[2]), blank(ACL_INT32, &[2]));
    run!(device, aclnnMoeInitRoutingV2, &x, &experts, 0, 0, 2, 0, 2, false, &expanded, &rows, &counts, NONE)
        .reports_index(AI_CORE_FAULT, "expertIdx holds 2 at position 1");
}

#[test]
fn experts_must_be_sorted_to_be_counted() {
    let device = Device::of(A2);
    run!(device, aclnnMoeComputeExpertTokens, &Tensor::of(ACL_INT32, &[2], &[1, 0]), 2, &blank(ACL_INT32, &[2]))
        .reports_index(AI_CORE_FAULT, "sortedExperts holds 0 at position 1");
}

#[test]
fn a_row_past_the_end_cannot_be_combined() {
    let device = Device::of(A2);
    let (x, rows, out) = (ones(ACL_FLOAT, &[2, 1]), Tensor::of(ACL_INT32, &[2], &[0, 2]), blank(ACL_FLOAT, &[2, 1]));
    run!(device, aclnnMoeFinalizeRoutingV2, &x, &rows, NONE, NONE, NONE, NONE, NONE, 0, &out)
        .reports_index(AI_CORE_FAULT, "expandedRowIdx holds 2 at position 1");
}

#[test]
fn groups_must_end_inside_their_tensor_and_cover_it() {
    for (end, words) in [(3, "groupIndexOptional holds 3 at position 0"), (1, "they must have all 2")] {
        let device = Device::of(A2);
        let (x, smooth) = (ones(ACL_FLOAT16, &[2, 1]), ones(ACL_FLOAT16, &[1, 1]));
        let (ends, y, scale) = (Tensor::of(ACL_INT32, &[1], &[end]), blank(ACL_INT8, &[2, 1]), blank(ACL_FLOAT, &[2]));
        run!(device, aclnnDynamicQuantV2, &x, &smooth, &ends, 2, &y, &scale, NONE).reports_index(AI_CORE_FAULT, words);
    }
}

#[test]
fn a_place_must_lie_in_the_cache() {
    let device = Device::of(A2);
    let (new, places) = (ones(ACL_FLOAT, &[1, 1, 1]), Tensor::of(ACL_INT32, &[1], &[2]));
    let ([keys, values], mode) = ([(); 2].map(|()| blank(ACL_FLOAT, &[1, 2, 1, 1])), c"Norm".as_ptr().cast_mut());
    #[rustfmt::skip]
    let report = run!(
        device, aclnnScatterPaKvCache, &new, &keys, &places, &new, &values, NONE, NONE, NONE, mode, ptr::null_mut(),
        NO_ARRAY, NO_ARRAY
    );
    report.reports_index(AI_CORE_FAULT, "slotMapping holds 2 at position 0");
}
