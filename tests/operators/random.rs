//! The distributions of the random operators. Seeds are fixed, and each bound is five standard deviations wide.

use std::collections::BTreeSet;

use aclsim::DataType::*;
use aclsim::*;

use crate::device::{A2, Device, REGISTER_BASED, run};
use crate::tensor::{Scalar, Tensor, blank, with_ints};

const COUNT: usize = 20_000;

/// Checks how often each category occurs against its probability.
#[track_caller]
fn assert_shares(categories: impl IntoIterator<Item = usize>, probabilities: &[f64]) {
    let mut counts = vec![0.0; probabilities.len()];
    categories.into_iter().for_each(|category| counts[category] += 1.0);
    let total: f64 = counts.iter().sum();
    let is_likely = |(count, p): (&f64, &f64)| (count - total * p).abs() <= 5.0 * (total * p * (1.0 - p)).sqrt();
    assert!(total > 0.0 && counts.iter().zip(probabilities).all(is_likely), "{counts:?} for {probabilities:?}");
}

#[test]
fn normal_numbers_fall_between_the_standard_deviations_as_they_should() {
    let (device, out) = (Device::of(A2), blank(ACL_FLOAT, &[COUNT]));
    run!(device, aclnnInplaceNormal, &out, 3.0, 2.0, 1, 0).is_clean();
    let band = |value: f64| (((value - 3.0) / 2.0).clamp(-2.5, 2.5) + 3.0) as usize;
    assert_shares(out.values().into_iter().map(band), &[0.02275, 0.13591, 0.34134, 0.34134, 0.13591, 0.02275]);
}

#[test]
fn uniform_and_whole_numbers_are_spread_evenly() {
    let (device, reals, wholes) = (Device::of(A2), blank(ACL_FLOAT16, &[COUNT]), blank(ACL_INT32, &[COUNT]));
    run!(device, aclnnInplaceUniform, &reals, -2.0, 2.0, 1, 0).is_clean();
    assert_shares(reals.values().iter().map(|value| (value + 2.0) as usize), &[0.25; 4]);
    run!(device, aclnnInplaceRandom, &wholes, 5, 10, 1, 0).is_clean();
    assert_shares(wholes.values().iter().map(|&value| value as usize - 5), &[0.2; 5]);
}

/// PyTorch's adapter advances the offset by 12, whatever the size of the tensor.
#[test]
fn the_draws_of_successive_offsets_and_seeds_have_nothing_in_common() {
    let (device, out) = (Device::of(A2), blank(ACL_FLOAT, &[COUNT]));
    let draw = |seed: u64, offset: u64| {
        run!(device, aclnnInplaceUniform, &out, 0.0, 1.0, seed, offset).is_clean();
        out.values()
    };
    let first = draw(1, 0);
    assert_eq!(draw(1, 0), first);
    let pairs = |values: &[f64]| BTreeSet::from_iter(values.windows(2).map(|two| [two[0].to_bits(), two[1].to_bits()]));
    for other in [draw(1, 12), draw(1, 1), draw(2, 0)] {
        assert!(pairs(&first).is_disjoint(&pairs(&other)), "one is the other, shifted");
        assert_shares(first.iter().zip(&other).map(|(a, b)| 2 * (2.0 * a) as usize + (2.0 * b) as usize), &[0.25; 4]);
    }
}

#[test]
fn all_orders_of_a_permutation_are_alike() {
    let (device, out) = (Device::of(A2), blank(ACL_INT64, &[3]));
    let orders = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]].map(|order| order.map(f64::from));
    let order = |call: i64| {
        run!(device, aclnnRandperm, 3, 1, 12 * call, &out).is_clean();
        let values = out.values();
        orders.iter().position(|order| values == order).expect("a permutation")
    };
    assert_shares((0..600).map(order), &[1.0 / 6.0; 6]);
}

#[test]
fn categories_are_sampled_by_their_weights() {
    for product in [A2, REGISTER_BASED] {
        let device = Device::of(product);
        let (weights, picks) = (Tensor::of(ACL_FLOAT, &[4], &[1, 0, 3, 4]), blank(ACL_INT64, &[COUNT]));
        run!(device, aclnnMultinomial, &weights, COUNT as i64, true, 1, 0, &picks).is_clean();
        assert_shares(picks.values().iter().map(|&pick| pick as usize), &[0.125, 0.0, 0.375, 0.5]);

        let (weights, picks) =
            (Tensor::of(ACL_FLOAT, &[4000, 3], &[1, 1, 2].repeat(4000)), blank(ACL_INT64, &[4000, 2]));
        run!(device, aclnnMultinomial, &weights, 2, false, 1, 0, &picks).is_clean();
        let twelfths = [0.0, 1.0, 2.0, 1.0, 0.0, 2.0, 3.0, 3.0, 0.0].map(|count| count / 12.0);
        assert_shares(picks.values().chunks(2).map(|pair| (3.0 * pair[0] + pair[1]) as usize), &twelfths);
    }
}

#[test]
fn ones_come_as_often_as_they_are_asked_for() {
    for product in [A2, REGISTER_BASED] {
        let (device, out) = (Device::of(product), blank(ACL_BOOL, &[COUNT]));
        run!(device, aclnnInplaceBernoulli, &out, &Scalar::of(ACL_DOUBLE, 0.3), 1, 12).is_clean();
        assert_shares(out.values().iter().map(|&one| one as usize), &[0.7, 0.3]);
    }
}

#[test]
fn dropout_in_one_call_or_in_two_and_in_place_keeps_the_same_elements() {
    let device = Device::of(A2);
    let (input, out) = (Tensor::of(ACL_FLOAT, &[COUNT], &[3; COUNT]), blank(ACL_FLOAT, &[COUNT]));
    let [mask, other_mask] = [(); 2].map(|()| blank(ACL_UINT8, &[COUNT.div_ceil(128) * 16]));
    run!(device, aclnnDropout, &input, 0.25, true, 1, 12, &out, &mask).is_clean();
    assert_shares(out.values().iter().map(|&value| value as usize), &[0.25, 0.0, 0.0, 0.0, 0.75]);

    let generate = |shape| run!(device, aclnnDropoutGenMaskV2, shape, 0.25, 1, 12, ACL_FLOAT, &other_mask);
    with_ints(&[COUNT as i64], generate).is_clean();
    run!(device, aclnnDropoutDoMask, &input, &other_mask, 0.25, &input).is_clean();
    assert_eq!((mask.values(), out.values()), (other_mask.values(), input.values()));
}

#[test]
fn a_mask_rounds_its_probability_to_the_type_that_is_named() {
    let (device, mask) = (Device::of(A2), blank(ACL_UINT8, &[4096]));
    let draw = |prob: f64, dtype: DataType| {
        with_ints(&[8, 4096], |shape| run!(device, aclnnDropoutGenMaskV2, shape, prob, 1, 0, dtype, &mask)).is_clean();
        mask.values()
    };
    assert_eq!(draw(0.501, ACL_BF16), draw(0.5, ACL_FLOAT));
    assert_ne!(draw(0.501, ACL_FLOAT), draw(0.5, ACL_FLOAT));
}
