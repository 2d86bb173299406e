//! Random scatters against a loop over their coordinates.

use fastrand::Rng;

use super::*;
use crate::base::DataType::{ACL_INT32, ACL_INT64};
use crate::kernels::testing::Tensor;

fn number(bytes: &[u8]) -> i32 {
    i32::from_le_bytes(bytes[..4].try_into().unwrap())
}

/// `repeated` are the axes along which the index does not change.
fn check(rng: &mut Rng, dims: &[usize], axis: usize, bound: usize, repeated: &[usize]) {
    let (reduction, index_type) =
        ([Reduction::Assign, Reduction::Add][rng.usize(..2)], [ACL_INT32, ACL_INT64][rng.usize(..2)]);
    let (source, mut index) = (Tensor::random(rng, ACL_INT32, dims, true), Tensor::random(rng, index_type, dims, true));
    repeated.iter().for_each(|&axis| index.strides[axis] = 0);
    let has_bad = rng.bool();
    Tensor::for_each_point(dims, |point| {
        let pick =
            if has_bad && rng.u8(..50) == 0 { [-1, bound as i64][rng.usize(..2)] } else { rng.i64(0..bound as i64) };
        index.set(point, &pick.to_le_bytes()[..index_type.size()]);
    });
    let mut out_dims = dims.to_vec();
    out_dims[axis] = bound;
    let out = Tensor::random(rng, ACL_INT32, &out_dims, false);

    let (mut expected, mut first_bad, mut position) = (out.clone(), None, 0);
    Tensor::for_each_point(dims, |point| {
        let (pick, mut target) = (number(index.get(point)), point.to_vec());
        if (0..bound as i32).contains(&pick) {
            target[axis] = pick as usize;
            let kept = if reduction == Reduction::Add { number(expected.get(&target)) } else { 0 };
            expected.set(&target, &kept.wrapping_add(number(source.get(point))).to_le_bytes());
        } else {
            first_bad.get_or_insert((i64::from(pick), position));
        }
        position += 1;
    });

    for threads in [1, 3] {
        let (tuning, [source, index, out]) = (Tuning { threads, isa: None }, [&source, &index, &out].map(Tensor::load));
        let found = first_bad_index(&index.view(), bound, tuning).map(|bad| (bad.value, bad.position));
        assert_eq!(found, first_bad, "{dims:?} along {axis}");
        Scatter { axis, index: &index.view(), source: &source.view(), out: &out.view() }.run(reduction, &[], tuning);
        assert!(out.matches(&expected), "{reduction:?} of {dims:?} along {axis} on {threads} threads");
    }
}

#[test]
fn small_views_match_the_oracle() {
    let mut rng = Rng::with_seed(1);
    for _ in 0..2000 {
        let dims: Vec<_> = (0..rng.usize(1..5)).map(|_| rng.usize(1..5)).collect();
        let repeated: Vec<_> = (0..dims.len()).filter(|_| rng.u8(..3) == 0).collect();
        let (axis, bound) = (rng.usize(..dims.len()), rng.usize(1..6));
        check(&mut rng, &dims, axis, bound, &repeated);
    }
}

#[test]
fn each_way_to_share_matches_the_oracle() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..2 {
        check(&mut rng, &[250, 200], 1, 90, &[]);
        check(&mut rng, &[200, 250], 0, 90, &[]);
        check(&mut rng, &[2500, 20], 0, 90, &[1]);
        check(&mut rng, &[50_000], 0, 300, &[]);
    }
}
