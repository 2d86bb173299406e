//! Random permutations.

use crate::kernels::philox::Draws;
use crate::ops::prelude::*;

/// Plans filling `out` with the numbers below `n` in a random order. A null gives 561103.
pub fn aclnnRandperm(card: &Card, n: i64, seed: i64, offset: i64, out: Out) -> Result<Plan> {
    validate::listed_for(card, NEWER | P910);
    validate::dtype_in(&out, Dtypes::FLOATS.and(Dtypes::INTEGERS).and_bfloat16(card))?;
    validate::at_least("n", n, 0)?;
    validate::shape_is(&out, &[n as usize])?;
    let draws = Draws::new(seed, offset);
    whole(card, out, move |mut out| {
        let mut numbers = zeroed::<i64>(out.element_count())?;
        // Each number in turn takes any place so far, and sends what was there to the end.
        for number in 0..numbers.len() {
            let [low, high, ..] = draws.block(number).map(u128::from);
            let place = (((high << 32 | low) * (number as u128 + 1)) >> 64) as usize;
            numbers[number] = numbers[place];
            numbers[place] = number as i64;
        }
        out.store(&numbers)
    })
}
