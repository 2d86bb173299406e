//! Attention for training, with a mask and a bias that are too large for a stored case.

use std::ptr;

use aclsim::DataType::*;
use aclsim::*;

use crate::device::{A2, Device, run};
use crate::report::Report;
use crate::tensor::{Shape, Tensor, blank};

fn triangle() -> Tensor {
    let mask = Shape::dense(ACL_BOOL, &[2048, 2048]).allocate();
    let mut bytes = vec![1; 2048 * 2048];
    bytes.chunks_mut(2048).enumerate().for_each(|(row, bytes)| bytes[..=row].fill(0));
    mask.memory.upload(0, &bytes);
    mask
}

/// With queries and keys of zeros, and each key's number as its value.
fn attend(device: &Device, length: usize, bias: *const aclTensor, mode: i64) -> (Report, Vec<f64>) {
    let (dims, numbers) = ([1, 1, length, 1], Vec::from_iter(0..length as u32));
    let (zeros, values) = (Tensor::of(ACL_FLOAT, &dims, &vec![0; length]), Tensor::of(ACL_FLOAT, &dims, &numbers));
    let [tops, totals, out] = [8, 8, 1].map(|width| blank(ACL_FLOAT, &[1, 1, length, width]));
    let (none, no_prefix, layout) = (ptr::null::<aclTensor>(), ptr::null::<aclIntArray>(), c"BNSD".as_ptr().cast_mut());
    #[rustfmt::skip]
    let report = run!(
        device, aclnnFlashAttentionScore, &zeros, &zeros, &values, bias, none, none, &triangle(), no_prefix,
        1.0, 1.0, 9, 0, 1, layout, 0, mode, &tops, &totals, none, &out
    );
    (report, out.values())
}

#[test]
fn a_true_triangle_gets_no_warning() {
    let (report, means) = attend(&Device::of(A2), 200, ptr::null(), 2);
    report.is_clean();
    assert_eq!(means, Vec::from_iter((0..200).map(|query| f64::from(query) / 2.0)));
}

#[test]
fn a_bias_for_the_last_queries_serves_the_earlier_ones_by_distance() {
    const LENGTH: usize = 1027;
    let device = Device::of(A2);
    // Only the key that lies two before a query counts, and the first two queries have none.
    let mut values = vec![-200f32; 1024 * LENGTH];
    values.chunks_mut(LENGTH).enumerate().for_each(|(row, values)| values[row + LENGTH - 1024 - 2] = 0.0);
    let bias = Shape::dense(ACL_FLOAT, &[1, 1, 1024, LENGTH]).allocate();
    bias.memory.upload(0, bytemuck::cast_slice(&values));

    let (report, means) = attend(&device, LENGTH, bias.handle, 2);
    report.is_clean();
    assert_eq!(means, Vec::from_iter([0.0, 0.5].into_iter().chain((0..LENGTH as u32 - 2).map(f64::from))));
    attend(&device, LENGTH, bias.handle, 4).0.is_refused(561103, "causal");
}
