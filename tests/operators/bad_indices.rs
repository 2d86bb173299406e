//! What each operator does about an index out of range, by product and type.

use aclsim::DataType::{self, *};
use aclsim::*;

use crate::device::{A2, Device, REGISTER_BASED, run};
use crate::report::{AI_CORE_FAULT, AI_CPU_FAULT, Report};
use crate::tensor::{Scalar, Tensor, blank};

#[derive(Clone, Copy, Debug)]
enum Reader {
    GatherV3 { mode: i64 },
    GatherV2,
    IndexSelect,
    Embedding,
    Gather,
    GatherNd { wraps: bool },
    Take,
}
use Reader::*;

/// Reads elements 1 and `second` of the table 10, 20, 30.
fn read(product: &'static str, reader: Reader, dtype: DataType, second: f64) -> (Report, Vec<f64>) {
    let device = Device::of(product);
    let (table, out) = (Tensor::of(dtype, &[3, 1], &[10, 20, 30]), Tensor::of(dtype, &[2, 1], &[1, 1]));
    let [list, column] = [&[2][..], &[2, 1]].map(|dims| Tensor::of(ACL_INT64, dims, &[1.0, second]));
    let report = match reader {
        GatherV3 { mode } => run!(device, aclnnGatherV3, &table, 0, &list, 0, mode, &out),
        GatherV2 => run!(device, aclnnGatherV2, &table, 0, &list, &out),
        IndexSelect => run!(device, aclnnIndexSelect, &table, 0, &list, &out),
        Embedding => run!(device, aclnnEmbedding, &table, &list, &out),
        Gather => run!(device, aclnnGather, &table, 0, &column, &out),
        GatherNd { wraps } => run!(device, aclnnGatherNd, &table, &column, wraps, &out),
        Take => run!(device, aclnnTake, &table, &column, &out),
    };
    (report, out.values())
}

const READERS: [Reader; 7] =
    [GatherV3 { mode: 1 }, GatherV2, IndexSelect, Take, GatherNd { wraps: true }, Embedding, Gather];

#[test]
fn atlas_a2_faults_and_ascend950_mostly_writes_zeros() {
    for (reader, value) in READERS.into_iter().flat_map(|reader| [3.0, -4.0, 4294967296.0].map(|value| (reader, value)))
    {
        let words = format!("holds {value} at position 1; it must be in [");
        read(A2, reader, ACL_FLOAT, value).0.reports_index(AI_CORE_FAULT, &words);
        let (report, values) = read(REGISTER_BASED, reader, ACL_FLOAT, value);
        let faults = matches!(reader, Embedding | Gather);
        report.reports_index(if faults { AI_CORE_FAULT } else { 0 }, ", 3)");
        assert!(faults || values == [20.0, 0.0], "{reader:?}");
    }
}

#[test]
fn mode_2_asks_for_zeros() {
    let (report, values) = read(REGISTER_BASED, GatherV3 { mode: 2 }, ACL_FLOAT, -1.0);
    report.is_clean();
    assert_eq!(values, [20.0, 0.0]);
}

#[test]
fn types_on_the_ai_cpu_fail_with_its_status() {
    for (product, reader, dtype) in [
        (A2, GatherV3 { mode: 1 }, ACL_DOUBLE),
        (A2, Embedding, ACL_COMPLEX64),
        (A2, Gather, ACL_BOOL),
        (REGISTER_BASED, GatherV3 { mode: 2 }, ACL_COMPLEX128),
        (REGISTER_BASED, IndexSelect, ACL_UINT32),
        (REGISTER_BASED, Take, ACL_UINT64),
    ] {
        read(product, reader, dtype, 3.0).0.reports_index(AI_CPU_FAULT, "holds 3");
    }
    read(REGISTER_BASED, GatherV2, ACL_DOUBLE, 3.0).0.reports_index(0, "writes zeros");
}

#[test]
fn negative_indices_count_from_the_end_only_where_the_card_does() {
    for reader in [GatherV3 { mode: 1 }, IndexSelect, Embedding, GatherNd { wraps: false }] {
        read(A2, reader, ACL_FLOAT, -1.0)
            .0
            .reports_index(AI_CORE_FAULT, "holds -1 at position 1; it must be in [0, 3)");
    }
    read(REGISTER_BASED, Gather, ACL_FLOAT, -1.0).0.reports_index(AI_CORE_FAULT, "holds -1");
    for (reader, dtype, is_documented) in [
        (Gather, ACL_FLOAT, true),
        (GatherNd { wraps: true }, ACL_FLOAT, true),
        (GatherV2, ACL_FLOAT, true),
        (GatherV2, ACL_DOUBLE, true),
        (Take, ACL_FLOAT, false),
        (IndexSelect, ACL_DOUBLE, false),
    ] {
        let (report, values) = read(A2, reader, dtype, -1.0);
        if is_documented {
            report.is_clean()
        } else {
            report.warns("counts from the end")
        }
        assert_eq!(values, [20.0, 30.0]);
    }
}

#[test]
fn ascend950_checks_the_indices_of_many_wide_embedding_rows() {
    let device = Device::of(REGISTER_BASED);
    let (weight, indices) = (Tensor::of(ACL_FLOAT, &[1, 512], &[1; 512]), Tensor::of(ACL_INT32, &[32], &[1; 32]));
    let out = blank(ACL_FLOAT, &[32, 512]);
    run!(device, aclnnEmbedding, &weight, &indices, &out).reports_index(0, "indices holds 1 at position 0");
    assert!(out.elements().iter().all(|&bits| bits == 0));
}

#[test]
fn a_bad_update_faults_before_anything_is_written() {
    for (dtype, status, value) in
        [(ACL_FLOAT, AI_CORE_FAULT, 3), (ACL_INT32, AI_CORE_FAULT, -1), (ACL_DOUBLE, AI_CPU_FAULT, 3)]
    {
        let device = Device::of(A2);
        let (target, source) = (Tensor::of(dtype, &[3], &[1, 2, 3]), Tensor::of(dtype, &[2], &[8, 9]));
        let (index, one) = (Tensor::of(ACL_INT32, &[2], &[1, value]), Scalar::of(dtype, 1.0));
        let words = format!("index holds {value} at position 1; it must be in [0, 3)");
        run!(device, aclnnInplaceIndexCopy, &target, 0, &index, &source).reports_index(status, &words);
        run!(device, aclnnIndexAdd, &target, 0, &index, &source, &one, &target).reports_index(status, &words);
        run!(device, aclnnScatterAdd, &target, 0, &index, &source, &target).reports_index(status, &words);
        run!(device, aclnnInplaceScatterValue, &target, 0, &index, &one, 0).reports_index(status, &words);
        assert_eq!(target.values(), [1.0, 2.0, 3.0]);
    }
}

#[test]
fn ascend950_drops_a_bad_row_of_index_copy() {
    let device = Device::of(REGISTER_BASED);
    let (target, source) = (Tensor::of(ACL_FLOAT, &[3], &[1, 2, 3]), Tensor::of(ACL_FLOAT, &[2], &[8, 9]));
    let index = Tensor::of(ACL_INT32, &[2], &[-1, 1]);
    run!(device, aclnnInplaceIndexCopy, &target, 0, &index, &source).reports_index(0, "drops its update");
    assert_eq!(target.values(), [1.0, 9.0, 3.0]);
}

#[test]
fn indices_into_no_rows_fault() {
    let device = Device::of(A2);
    let (grad, index) = (Tensor::of(ACL_FLOAT, &[1, 1], &[1]), Tensor::of(ACL_INT32, &[1, 1], &[0]));
    let out = blank(ACL_FLOAT, &[0, 1]);
    run!(device, aclnnEmbeddingDenseBackward, &grad, &index, 0, 0, false, &out).reports_index(AI_CORE_FAULT, "[0, 0)");
    run!(device, aclnnInplaceScatter, &out, 0, &index, &grad, 0).reports_index(AI_CORE_FAULT, "[0, 0)");
}
