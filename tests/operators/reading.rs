//! Known values of the operators that read through indices.

use aclsim::DataType::*;
use aclsim::*;

use crate::device::{A2, Device, REGISTER_BASED, run};
use crate::tensor::{Shape, Tensor, blank};

#[test]
fn the_worked_examples_of_gather_v3() {
    let device = Device::of(REGISTER_BASED);
    let cases: [(&[usize], _, &[_], &[u8]); 5] = [
        (&[3, 3], 0, &[2, 3], &[4, 5, 6, 1, 2, 3]),
        (&[3, 3], 1, &[3, 2], &[2, 1, 5, 4, 8, 7]),
        (&[3, 2, 2], 0, &[2, 2, 2], &[5, 6, 7, 8, 1, 2, 3, 4]),
        (&[3, 2, 2], 1, &[3, 2, 2], &[3, 4, 1, 2, 7, 8, 5, 6, 11, 12, 9, 10]),
        (&[3, 2, 2], 2, &[3, 2, 2], &[2, 1, 4, 3, 6, 5, 8, 7, 10, 9, 12, 11]),
    ];
    let counting: Vec<u8> = (1..=36).collect();
    for (dims, dim, out_dims, expected) in cases {
        let (table, index) = (Tensor::of(ACL_FLOAT, dims, &counting), Tensor::of(ACL_INT64, &[2], &[1, 0]));
        let out = blank(ACL_FLOAT, out_dims);
        run!(device, aclnnGatherV3, &table, dim, &index, 0, 1, &out).is_clean();
        assert_eq!(out.elements(), Tensor::of(ACL_FLOAT, out_dims, expected).elements());
    }
    let (table, index) =
        (Tensor::of(ACL_INT8, &[3, 3, 2, 2], &counting), Tensor::of(ACL_INT32, &[3, 2], &[2, 0, 1, 1, 0, 2]));
    let out = blank(ACL_INT8, &[3, 2, 2, 2]);
    run!(device, aclnnGatherV3, &table, 1, &index, 1, 1, &out).is_clean();
    assert_eq!(out.elements(), [9, 1, 17, 17, 25, 33].map(|first| [first, first + 1, first + 2, first + 3]).concat());
}

#[test]
fn a_table_of_rank_0_has_one_element() {
    let device = Device::of(A2);
    let (table, zero, zeros) =
        (Tensor::of(ACL_FLOAT, &[], &[7]), Tensor::of(ACL_INT32, &[], &[0]), Tensor::of(ACL_INT32, &[2], &[0, 0]));
    let outs = [&[][..], &[], &[], &[2]].map(|dims| blank(ACL_FLOAT, dims));
    run!(device, aclnnGatherV3, &table, 0, &zero, 0, 1, &outs[0]).is_clean();
    run!(device, aclnnIndexSelect, &table, -1, &zero, &outs[1]).is_clean();
    run!(device, aclnnGatherV2, &table, 0, &zeros, &outs[2]).warns("only the first element of index");
    run!(device, aclnnGather, &table, 0, &zeros, &outs[3]).is_clean();
    assert_eq!(outs.map(|out| out.values()).concat(), [7.0; 5]);
}

#[test]
fn an_empty_input_leaves_the_output_alone() {
    let device = Device::of(A2);
    let (table, index) = (blank(ACL_FLOAT, &[0, 2]), Tensor::of(ACL_INT32, &[1], &[0]));
    let out = Tensor::of(ACL_FLOAT, &[1, 2], &[1, 2]);
    let report = run!(device, aclnnGatherV3, &table, 0, &index, 0, 1, &out);
    assert_eq!((report.workspace, out.values()), (0, vec![1.0, 2.0]));
    report.is_clean();
}

#[test]
fn rows_past_two_to_the_32_elements_are_reached() {
    const ROWS: usize = (1 << 26) + 8;
    let device = Device::of(A2);
    let table = Shape::dense(ACL_UINT8, &[ROWS, 64]).allocate();
    let rows = [ROWS - 1, 7, 1 << 25, 1 << 26];
    for (row, byte) in rows.into_iter().zip(1..) {
        table.memory.upload(row * 64, &[byte; 64]);
    }
    let (index, out) = (Tensor::of(ACL_INT32, &[4], &rows.map(|row| row as u32)), blank(ACL_UINT8, &[4, 64]));
    run!(device, aclnnGatherV3, &table, 0, &index, 0, 1, &out).is_clean();
    assert_eq!(out.elements(), [1, 2, 3, 4].map(|byte| [byte; 64]).concat());

    let (index, out) = (Tensor::of(ACL_INT64, &[4], &rows.map(|row| row as f64 * 64.0 + 5.0)), blank(ACL_UINT8, &[4]));
    run!(device, aclnnTake, &table, &index, &out).is_clean();
    assert_eq!(out.elements(), [1, 2, 3, 4]);
}
