//! Values that turn out wrong only when the task runs: places, counts, offsets, and a matrix without a root.

use std::ptr;

use aclsim::DataType::*;
use aclsim::*;

use crate::device::{A2, Device, run};
use crate::report::{AI_CORE_FAULT, AI_CPU_FAULT};
use crate::tensor::{Tensor, blank};

fn table() -> Tensor {
    Tensor::of(ACL_FLOAT, &[2, 3], &[1, 2, 3, 4, 5, 6])
}

fn whole(dims: &[usize], values: &[i32]) -> Tensor {
    Tensor::of(ACL_INT64, dims, values)
}

#[test]
fn a_write_out_of_range_faults_and_writes_nothing() {
    let (device, target, pair) = (Device::of(A2), table(), Tensor::of(ACL_FLOAT, &[2], &[8, 9]));
    run!(device, aclnnInplacePut, &target, &whole(&[2], &[0, 6]), &pair, false)
        .reports_index(AI_CORE_FAULT, "index holds 6 at position 1");
    run!(device, aclnnScatterNdUpdate, &target, &whole(&[2, 2], &[0, 2, 2, 0]), &pair)
        .reports_index(AI_CORE_FAULT, "holds 2 at position 2; it must be in [0, 2)");
    let run_of_two = Tensor::of(ACL_FLOAT, &[1, 2], &[8, 9]);
    run!(device, aclnnInplaceScatterUpdate, &target, &whole(&[1], &[2]), &run_of_two, 1)
        .reports_index(AI_CORE_FAULT, "it must be in [0, 2)");
    run!(device, aclnnEmbeddingRenorm, &target, &whole(&[2], &[0, 2]), 1.0, 2.0)
        .reports_index(AI_CORE_FAULT, "indices holds 2");
    run!(device, aclnnInplaceMaskedScatter, &target, &Tensor::of(ACL_BOOL, &[3], &[1, 0, 1]), &pair)
        .overruns("the 4 that mask picks");
    assert_eq!(target.values(), table().values());
}

#[test]
fn the_ai_cpu_refuses_a_bin_or_a_sorter_out_of_range() {
    let (device, bad, out) = (Device::of(A2), whole(&[2], &[0, -1]), whole(&[2], &[0, 0]));
    run!(device, aclnnBincount, &bad, ptr::null::<aclTensor>(), 0, &out).reports_index(AI_CPU_FAULT, "self holds -1");
    let row = whole(&[2], &[1, 2]);
    run!(device, aclnnSearchSorted, &row, &row, false, false, &bad, &out)
        .reports_index(AI_CPU_FAULT, "sorter holds -1");
}

#[test]
fn runs_and_bags_must_lie_inside_their_input() {
    let (device, out) = (Device::of(A2), blank(ACL_FLOAT, &[2, 3]));
    run!(device, aclnnRepeatInterleaveGrad, &table(), &whole(&[3], &[1, 1, 2]), 1, &out).overruns("covers 4 slices");
    let [owners, sizes, winners] = [(); 3].map(|()| whole(&[2], &[0, 0]));
    let bags = |picks: &[i32], offsets: &[i32]| {
        let (picks, offsets, none) = (whole(&[2], picks), whole(&[2], offsets), ptr::null::<aclTensor>());
        #[rustfmt::skip]
        let report = run!(
            device, aclnnEmbeddingBag, &table(), &picks, &offsets, false, 0, false, none, false, -1, &out, &owners,
            &sizes, &winners
        );
        report
    };
    bags(&[0, 1], &[0, 3]).overruns("offsets holds 3");
    bags(&[0, 2], &[0, 1]).reports_index(AI_CORE_FAULT, "indices holds 2");
}

#[test]
fn cholesky_fails_for_a_matrix_that_is_not_positive_definite() {
    let (device, out) = (Device::of(A2), blank(ACL_FLOAT, &[2, 2]));
    let report = run!(device, aclnnLinalgCholesky, &Tensor::of(ACL_FLOAT, &[2, 2], &[1, 2, 2, 1]), false, &out);
    assert_eq!(report.synchronised, AI_CORE_FAULT);
}

#[test]
fn the_singular_vectors_of_a_deficient_matrix_are_orthonormal() {
    let (device, values) = (Device::of(A2), [1, 2, 3, 2, 4, 6, 0, 0, 0, 1, 2, 3]);
    let [sigma, u, v] = [&[3][..], &[4, 4], &[3, 3]].map(|dims| blank(ACL_DOUBLE, dims));
    run!(device, aclnnSvd, &Tensor::of(ACL_DOUBLE, &[4, 3], &values), true, true, &sigma, &u, &v).is_clean();
    let [sigma, u, v] = [sigma, u, v].map(|tensor| tensor.values());
    for (at, value) in values.into_iter().enumerate() {
        let product: f64 = (0..3).map(|k| u[at / 3 * 4 + k] * sigma[k] * v[at % 3 * 3 + k]).sum();
        assert!((product - f64::from(value)).abs() < 1e-13, "{product} at {at}");
    }
    for (matrix, size) in [(u, 4), (v, 3)] {
        for (a, b) in (0..size * size).map(|at| (at / size, at % size)) {
            let product: f64 = matrix.chunks(size).map(|row| row[a] * row[b]).sum();
            assert!((product - f64::from(a == b)).abs() < 1e-14, "{product} for columns {a} and {b}");
        }
    }
}
