//! The kernel against an oracle that adds one element at a time.

use std::sync::atomic::AtomicU8;

use fastrand::Rng;
use half::{bf16, f16};

use super::*;
use crate::base::DataType::{self, *};
use crate::kernels::testing::Tensor;

const FLOATS: [DataType; 3] = [ACL_FLOAT, ACL_FLOAT16, ACL_BF16];
const INDEX_TYPES: [DataType; 9] =
    [ACL_INT64, ACL_INT32, ACL_INT16, ACL_INT8, ACL_UINT8, ACL_BOOL, ACL_FLOAT16, ACL_FLOAT, ACL_DOUBLE];

fn encode(dtype: DataType, value: f32) -> Vec<u8> {
    match dtype {
        ACL_FLOAT => value.to_le_bytes().into(),
        ACL_FLOAT16 => f16::from_f32(value).to_le_bytes().into(),
        ACL_BF16 => bf16::from_f32(value).to_le_bytes().into(),
        ACL_DOUBLE => f64::from(value).to_le_bytes().into(),
        _ => (value as i64).to_le_bytes()[..dtype.size()].into(),
    }
}

fn decode(tensor: &Tensor, point: &[usize]) -> f32 {
    let bytes = tensor.get(point);
    match tensor.dtype {
        ACL_FLOAT => f32::from_le_bytes(bytes.try_into().unwrap()),
        ACL_FLOAT16 => f16::from_le_bytes([bytes[0], bytes[1]]).into(),
        ACL_BF16 => bf16::from_le_bytes([bytes[0], bytes[1]]).into(),
        ACL_DOUBLE => f64::from_le_bytes(bytes.try_into().unwrap()) as f32,
        ACL_BOOL => (bytes[0] != 0).into(),
        ACL_UINT8 => bytes[0].into(),
        // The values are small, so the low byte has the sign.
        _ => (bytes[0] as i8).into(),
    }
}

fn random(rng: &mut Rng, dtypes: &[DataType], dims: &[usize], range: std::ops::Range<f32>) -> Tensor {
    let dtype = dtypes[rng.usize(..dtypes.len())];
    let mut tensor = Tensor::random(rng, dtype, dims, true);
    Tensor::for_each_point(dims, |point| {
        tensor.set(point, &encode(dtype, range.start + rng.f32() * (range.end - range.start)));
    });
    tensor
}

fn check(rng: &mut Rng, index_dims: &[usize], rows: usize, width: usize, threads: &[usize]) {
    let beyond = if rng.u8(..4) == 0 { 2.0 } else { 0.0 };
    let indices = random(rng, &INDEX_TYPES, index_dims, -beyond..rows as f32 + beyond);
    let grad = random(rng, &FLOATS, &[index_dims, &[width]].concat(), -100.0..100.0);
    let (dtype, padding, takes_mean) = (FLOATS[rng.usize(..3)], rng.bool().then(|| rng.usize(..=rows)), rng.bool());
    let before = Tensor::random(rng, dtype, &[rows, width], false);

    let (mut sums, mut counts, mut first_bad, mut position) = (vec![vec![0.0; width]; rows], vec![0; rows], None, 0);
    Tensor::for_each_point(index_dims, |point| {
        let value = decode(&indices, point).trunc() as i64;
        if !(0..rows as i64).contains(&value) {
            first_bad = first_bad.or(Some(BadIndex { value, position, bound: rows }));
        } else if padding != Some(value as usize) {
            counts[value as usize] += 1;
            for (column, sum) in sums[value as usize].iter_mut().enumerate() {
                *sum += decode(&grad, &[point, &[column]].concat());
            }
        }
        position += 1;
    });
    let mut expected = before.clone();
    Tensor::for_each_point(&[rows, width], |point| {
        let divisor = if takes_mean { counts[point[0]].max(1) } else { 1 };
        expected.set(point, &encode(dtype, sums[point[0]][point[1]] / divisor as f32));
    });

    let case = format!("{grad:?}, {indices:?}, {before:?}, padding {padding:?}, mean {takes_mean}");
    let scratch: Vec<_> = (0..scratch_bytes(indices.count(), rows) + 7).map(|_| AtomicU8::new(0xa5)).collect();
    let scratch = &scratch[rng.usize(..8)..][..scratch.len() - 7];
    let (grad, indices) = (grad.load(), indices.load());
    for &threads in threads {
        let (out, tuning) = (before.load(), Tuning { threads, isa: None });
        assert_eq!(run(&grad.view(), &indices.view(), &out.view(), padding, takes_mean, scratch, tuning), first_bad);
        assert!(out.matches(&expected), "{case} with {threads} threads");
    }
    for cpu in Cpu::variants() {
        let (out, (sorted, _)) = (before.load(), Sorted::new(&indices.view(), rows, padding, scratch));
        sum_rows(cpu, &grad.view(), &sorted, &out.view(), takes_mean, Tuning { threads: 1, isa: None });
        assert!(out.matches(&expected), "{case} on {cpu:?}");
    }
}

#[test]
fn random_cases_match_the_oracle_on_every_path() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..300 {
        let index_dims: Vec<_> = (0..rng.usize(..4)).map(|_| rng.usize(..6)).collect();
        let (rows, width) = (rng.usize(1..8), [rng.usize(1..6), 32, rng.usize(1..300)][rng.usize(..3)]);
        check(&mut rng, &index_dims, rows, width, &[1]);
    }
}

#[test]
fn wide_rows_give_the_same_sums_at_any_thread_count() {
    let mut rng = Rng::with_seed(2);
    for width in [COLUMNS + 1, 2 * COLUMNS + 300] {
        check(&mut rng, &[3, 20], 25, width, &[1, 2, 5]);
    }
}
