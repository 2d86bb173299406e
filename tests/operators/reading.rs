//! The values of the operators that read through indices.

use aclsim::DataType::{self, *};
use aclsim::*;
use fastrand::Rng;

use crate::device::{A2, A3, Device, REGISTER_BASED, for_each_seed, run};
use crate::oracle::*;
use crate::tensor::{Shape, Tensor};

/// A table of random bits, and what an operator must pick from it.
struct Table {
    tensor: Tensor,
    elements: Vec<Bits>,
    dims: Vec<usize>,
}

impl Table {
    fn random(rng: &mut Rng, dtypes: &[&[DataType]], rank: usize) -> Table {
        let (dtype, dims) = (one_of(rng, dtypes), random_dims(rng, rank));
        let (tensor, elements) = Tensor::input(rng, dtype, &dims, random_bits);
        Table { tensor, elements, dims }
    }

    fn output(&self, rng: &mut Rng, dims: &[usize]) -> Tensor {
        Shape::random(rng, self.tensor.shape.dtype, dims).blank()
    }

    /// `source` turns a position in `out` into one in the table.
    fn check(&self, out: &Tensor, source: impl Fn(&[usize]) -> Vec<usize>) {
        let element = |at: &Vec<usize>| self.elements[number(&self.dims, &source(at))];
        assert_eq!(out.elements(), positions(&out.shape.dims).iter().map(element).collect::<Vec<_>>());
    }

    fn check_slices(&self, out: &Tensor, axis: usize, batch: usize, index_dims: &[usize], picks: &[usize]) {
        let end = axis + index_dims.len() - batch;
        self.check(out, |at| {
            let pick = picks[number(index_dims, &[&at[..batch], &at[axis..end]].concat())];
            [&at[..axis], &[pick], &at[end..]].concat()
        });
    }
}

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
        let out = Shape::dense(ACL_FLOAT, out_dims).blank();
        run!(device, aclnnGatherV3, &table, dim, &index, 0, 1, &out).is_clean();
        assert_eq!(out.elements(), Tensor::of(ACL_FLOAT, out_dims, expected).elements());
    }
    let (table, index) =
        (Tensor::of(ACL_INT8, &[3, 3, 2, 2], &counting), Tensor::of(ACL_INT32, &[3, 2], &[2, 0, 1, 1, 0, 2]));
    let out = Shape::dense(ACL_INT8, &[3, 2, 2, 2]).blank();
    run!(device, aclnnGatherV3, &table, 1, &index, 1, 1, &out).is_clean();
    assert_eq!(out.elements(), [9, 1, 17, 17, 25, 33].map(|first| [first, first + 1, first + 2, first + 3]).concat());
}

#[test]
fn gather_v3_with_any_axis_batch_and_mode() {
    for_each_seed(&[A2, A3, REGISTER_BASED, REGISTER_BASED], |device, rng| {
        let rank = rng.usize(1..=8);
        let table = Table::random(rng, &[&REAL, &COMPLEX], rank);
        let free = device.product == REGISTER_BASED;
        let axis = if free { rng.usize(..rank) } else { 0 };
        let (batch, mode) = (rng.usize(..=axis), if free { rng.i64(0..3) } else { 1 });
        let extra = rng.usize(..=if rank < 3 { 8 - batch } else { 2.min(8 - batch) });
        let index_dims = [&table.dims[..batch], &random_dims(rng, extra)].concat();
        let (index, picks) = Tensor::indices(rng, &index_dims, table.dims[axis], false);
        let out = table.output(rng, &replaced(&table.dims, axis, &index_dims[batch..]));
        let dim = if free { either_end(rng, axis, rank) } else { 0 };
        run!(device, aclnnGatherV3, &table.tensor, dim, &index, batch as i64, mode, &out).succeeds();
        table.check_slices(&out, axis, batch, &index_dims, &picks);
    });
}

#[test]
fn gather_v2_index_select_and_embedding() {
    for_each_seed(&[A2, REGISTER_BASED], |device, rng| {
        let (operator, rank) = (rng.u8(..3), rng.usize(1..=8));
        let table = Table::random(
            rng,
            &[&REAL, &COMPLEX, &WIDE_UNSIGNED[..if operator == 1 { 3 } else { 0 }]],
            if operator == 2 { 2 } else { rank },
        );
        let axis = if operator == 2 { 0 } else { rng.usize(..rank) };
        let (dim, index_rank) = (either_end(rng, axis, rank), rng.usize(..if operator == 1 { 2 } else { 4 }));
        let mut index_dims = random_dims(rng, index_rank);
        let (index, picks) = Tensor::indices(rng, &index_dims, table.dims[axis], operator == 0);
        if index_rank == 0 && operator != 2 {
            index_dims.push(1);
        }
        let out = table.output(rng, &replaced(&table.dims, axis, &index_dims));
        match operator {
            0 => run!(device, aclnnGatherV2, &table.tensor, dim, &index, &out).succeeds(),
            1 => run!(device, aclnnIndexSelect, &table.tensor, dim, &index, &out).is_clean(),
            _ => run!(device, aclnnEmbedding, &table.tensor, &index, &out).is_clean(),
        }
        table.check_slices(&out, axis, 0, &index_dims, &picks);
    });
}

#[test]
fn gather_picks_elements() {
    for_each_seed(&[A2, REGISTER_BASED], |device, rng| {
        let rank = rng.usize(1..=8);
        let (table, axis) = (Table::random(rng, &[&REAL, &WIDE_UNSIGNED], rank), rng.usize(..rank));
        let mut dims: Vec<_> = table.dims.iter().map(|&length| rng.usize(1..=length)).collect();
        dims[axis] = rng.usize(1..7);
        let (index, picks) = Tensor::indices(rng, &dims, table.dims[axis], device.product == A2);
        let out = table.output(rng, &dims);
        run!(device, aclnnGather, &table.tensor, either_end(rng, axis, rank), &index, &out).succeeds();
        table.check(&out, |at| replaced(at, axis, &[picks[number(&dims, at)]]));
    });
}

#[test]
fn gather_nd_picks_by_coordinates() {
    for_each_seed(&[REGISTER_BASED], |device, rng| {
        let (rank, outer_rank, wraps) = (rng.usize(1..=6), rng.usize(..3), rng.bool());
        let (table, outer) = (Table::random(rng, &[&REAL, &WIDE_UNSIGNED], rank), random_dims(rng, outer_rank));
        let depth = rng.usize(1..=rank);
        let picks: Vec<_> = (0..count(&outer) * depth).map(|n| rng.usize(..table.dims[n % depth])).collect();
        let mut written =
            |(n, &pick)| pick as f64 - if wraps && rng.bool() { table.dims[n % depth] as f64 } else { 0.0 };
        let values: Vec<_> = picks.iter().enumerate().map(|pick| encode(ACL_INT32, written(pick))).collect();
        let indices = Shape::random(rng, ACL_INT32, &[&outer[..], &[depth]].concat()).holding(&values);
        let out = table.output(rng, &[&outer, &table.dims[depth..]].concat());
        run!(device, aclnnGatherNd, &table.tensor, &indices, wraps, &out).is_clean();
        table.check(&out, |at| {
            [&picks[number(&outer, &at[..outer_rank]) * depth..][..depth], &at[outer_rank..]].concat()
        });
    });
}

#[test]
fn take_numbers_elements_in_view_order() {
    for_each_seed(&[A2, REGISTER_BASED], |device, rng| {
        let (rank, index_rank) = (rng.usize(..=8), rng.usize(..=8));
        let (table, dims) =
            (Table::random(rng, &[&REAL, &COMPLEX, &WIDE_UNSIGNED], rank), random_dims(rng, index_rank));
        let (index, picks) = Tensor::indices(rng, &dims, table.elements.len(), true);
        let out = table.output(rng, &dims);
        run!(device, aclnnTake, &table.tensor, &index, &out).succeeds();
        assert_eq!(out.elements(), picks.iter().map(|&pick| table.elements[pick]).collect::<Vec<_>>());
    });
}

#[test]
fn a_table_of_rank_0_has_one_element() {
    let device = Device::of(A2);
    let (table, zero, zeros) =
        (Tensor::of(ACL_FLOAT, &[], &[7]), Tensor::of(ACL_INT32, &[], &[0]), Tensor::of(ACL_INT32, &[2], &[0, 0]));
    let outs = [&[][..], &[], &[], &[2]].map(|dims| Shape::dense(ACL_FLOAT, dims).blank());
    run!(device, aclnnGatherV3, &table, 0, &zero, 0, 1, &outs[0]).is_clean();
    run!(device, aclnnIndexSelect, &table, -1, &zero, &outs[1]).is_clean();
    run!(device, aclnnGatherV2, &table, 0, &zeros, &outs[2]).warns("only the first element of index");
    run!(device, aclnnGather, &table, 0, &zeros, &outs[3]).is_clean();
    assert_eq!(outs.map(|out| out.values()).concat(), [7.0; 5]);
}

#[test]
fn an_empty_input_leaves_the_output_alone() {
    let device = Device::of(A2);
    let (table, index) = (Shape::dense(ACL_FLOAT, &[0, 2]).blank(), Tensor::of(ACL_INT32, &[1], &[0]));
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
    let (index, out) =
        (Tensor::of(ACL_INT32, &[4], &rows.map(|row| row as u32)), Shape::dense(ACL_UINT8, &[4, 64]).blank());
    run!(device, aclnnGatherV3, &table, 0, &index, 0, 1, &out).is_clean();
    assert_eq!(out.elements(), [1, 2, 3, 4].map(|byte| [byte; 64]).concat());

    let (index, out) =
        (Tensor::of(ACL_INT64, &[4], &rows.map(|row| row as f64 * 64.0 + 5.0)), Shape::dense(ACL_UINT8, &[4]).blank());
    run!(device, aclnnTake, &table, &index, &out).is_clean();
    assert_eq!(out.elements(), [1, 2, 3, 4]);
}
