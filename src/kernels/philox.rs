//! Random numbers from Philox4x32-10. Each is a function of the seed, the offset and its own number alone.

use std::f32::consts::TAU;

const MULTIPLIERS: [u64; 2] = [0xD251_1F53, 0xCD9E_8D57];
const KEY_STEPS: [u32; 2] = [0x9E37_79B9, 0xBB67_AE85];

/// The four words of a counter, which is given as its low half and its high half.
#[inline]
fn philox(key: u64, [low, high]: [u64; 2]) -> [u32; 4] {
    let mut key = [key as u32, (key >> 32) as u32];
    let mut words = [low as u32, (low >> 32) as u32, high as u32, (high >> 32) as u32];
    for _ in 0..10 {
        let (a, b) = (MULTIPLIERS[0] * u64::from(words[0]), MULTIPLIERS[1] * u64::from(words[2]));
        words = [(b >> 32) as u32 ^ words[1] ^ key[0], b as u32, (a >> 32) as u32 ^ words[3] ^ key[1], a as u32];
        key = [key[0].wrapping_add(KEY_STEPS[0]), key[1].wrapping_add(KEY_STEPS[1])];
    }
    words
}

/// An endless row of words. The offset has a half of the counter to itself, so the rows of two offsets never meet.
#[derive(Clone, Copy)]
pub struct Draws {
    seed: u64,
    offset: u64,
    offset_is_low: bool,
}

impl Draws {
    pub fn new(seed: i64, offset: i64) -> Draws {
        Draws { seed: seed as u64, offset: offset as u64, offset_is_low: false }
    }

    /// As kernels count that give each thread a sequence of its own, in which `offset` words are skipped.
    pub fn by_thread(seed: i64, offset: i64) -> Draws {
        Draws { seed: seed as u64, offset: (offset as u64).div_ceil(4), offset_is_low: true }
    }

    /// With another seed, and `offset` added to its own.
    pub fn moved(self, seed: i64, offset: i64) -> Draws {
        let moved = if self.offset_is_low { Draws::by_thread(seed, offset) } else { Draws::new(seed, offset) };
        Draws { offset: moved.offset.wrapping_add(self.offset), ..moved }
    }

    /// The words from `4 * number` on.
    #[inline]
    pub fn block(&self, number: usize) -> [u32; 4] {
        let number = number as u64;
        philox(self.seed, if self.offset_is_low { [self.offset, number] } else { [number, self.offset] })
    }

    /// Fills `values` with what `convert` makes of each block, starting at word `first`.
    #[inline]
    pub fn fill<T: Copy>(&self, first: usize, values: &mut [T], convert: impl Fn([u32; 4]) -> [T; 4]) {
        let (head, rest) = values.split_at_mut(values.len().min(first.next_multiple_of(4) - first));
        if !head.is_empty() {
            head.copy_from_slice(&convert(self.block(first / 4))[first % 4..][..head.len()]);
        }
        let (start, (blocks, tail)) = (first.div_ceil(4), rest.as_chunks_mut::<4>());
        blocks.iter_mut().enumerate().for_each(|(number, block)| *block = convert(self.block(start + number)));
        if !tail.is_empty() {
            tail.copy_from_slice(&convert(self.block(start + blocks.len()))[..tail.len()]);
        }
    }
}

/// A number in [0, 1) from the lowest `bits` of a word.
#[inline]
pub fn fraction(word: u32, bits: u32) -> f32 {
    (word & ((1 << bits) - 1)) as f32 / (1 << bits) as f32
}

/// A number in (0, 1] from all of a word, to compare with a probability.
#[inline]
pub fn chance(word: u32) -> f32 {
    const STEP: f32 = 1.0 / (1u64 << 32) as f32;
    word as f32 * STEP + STEP / 2.0
}

/// Two standard normal numbers, by the method of Box and Muller.
#[inline]
pub fn normal_pair(first: u32, second: u32) -> [f32; 2] {
    let radius = (-2.0 * libm::logf(fraction(first, 23).max(1e-7))).sqrt();
    let (sine, cosine) = libm::sincosf(TAU * fraction(second, 23));
    [sine * radius, cosine * radius]
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The known answers that the generator's authors publish with Random123.
    #[test]
    fn it_gives_the_published_words() {
        assert_eq!(philox(0, [0, 0]), [0x6627_e8d5, 0xe169_c58d, 0xbc57_ac4c, 0x9b00_dbd8]);
        assert_eq!(philox(u64::MAX, [u64::MAX; 2]), [0x408f_276d, 0x41c8_3b0e, 0xa20b_c7c6, 0x6d54_51fd]);
        let digits_of_pi = philox(0x299f_31d0_a409_3822, [0x85a3_08d3_243f_6a88, 0x0370_7344_1319_8a2e]);
        assert_eq!(digits_of_pi, [0xd16c_fe09, 0x94fd_cceb, 0x5001_e420, 0x2412_6ea1]);
    }

    #[test]
    fn a_row_is_the_same_wherever_it_is_cut() {
        let draws = Draws::new(7, 12);
        let all: Vec<u32> = (0..6).flat_map(|number| draws.block(number)).collect();
        for (first, count) in (0..9).flat_map(|first| (0..14).map(move |count| (first, count))) {
            let mut part = vec![0; count];
            draws.fill(first, &mut part, |words| words);
            assert_eq!(part, all[first..first + count]);
        }
    }
}
