//! Two registers of AVX2, with FMA and F16C.

use std::arch::x86_64::*;

use super::Floats;

/// Evaluates the expression for both halves.
macro_rules! both {
    (|$half:ident| $body:expr) => {
        [
            {
                let $half = 0usize;
                $body
            },
            {
                let $half = 1usize;
                $body
            },
        ]
    };
}

impl Floats for [__m256; 2] {
    methods! {
        fn splat(value: f32) -> Self = [_mm256_set1_ps(value); 2];
        fn splat_f16(bits: u16) -> Self = [_mm256_cvtph_ps(_mm_set1_epi16(bits as i16)); 2];

        fn load_f32(from: *const u8) -> Self = both!(|half| _mm256_loadu_ps(from.add(32 * half).cast()));
        fn load_f16(from: *const u8) -> Self = both!(|half| _mm256_cvtph_ps(_mm_loadu_si128(from.add(16 * half).cast())));
        fn load_bf16(from: *const u8) -> Self = both!(|half| {
            let wide = _mm256_cvtepu16_epi32(_mm_loadu_si128(from.add(16 * half).cast()));
            _mm256_castsi256_ps(_mm256_slli_epi32::<16>(wide))
        });
        fn load_i8(from: *const u8) -> Self =
            both!(|half| _mm256_cvtepi32_ps(_mm256_cvtepi8_epi32(_mm_loadu_si64(from.add(8 * half)))));
        fn load_i4(from: *const u8) -> Self = both!(|half| {
            let word = _mm256_set1_epi32(from.add(4 * half).cast::<i32>().read_unaligned());
            let on_top = _mm256_sllv_epi32(word, _mm256_setr_epi32(28, 24, 20, 16, 12, 8, 4, 0));
            _mm256_cvtepi32_ps(_mm256_srai_epi32::<28>(on_top))
        });
        fn store(self: Self, to: *mut f32) -> () = _ = both!(|half| _mm256_storeu_ps(to.add(8 * half), self[half]));
        fn store_f16(self: Self, to: *mut u8) -> () = _ = both!(|half| {
            _mm_storeu_si128(to.add(16 * half).cast(), _mm256_cvtps_ph::<_MM_FROUND_TO_NEAREST_INT>(self[half]))
        });

        fn times(self: Self, other: Self) -> Self = both!(|half| _mm256_mul_ps(self[half], other[half]));
        fn times_plus(self: Self, factor: Self, addend: Self) -> Self =
            both!(|half| _mm256_fmadd_ps(self[half], factor[half], addend[half]));
        fn sum(self: Self) -> f32 = {
            let eight = _mm256_add_ps(self[0], self[1]);
            let four = _mm_add_ps(_mm256_castps256_ps128(eight), _mm256_extractf128_ps::<1>(eight));
            let two = _mm_add_ps(four, _mm_movehl_ps(four, four));
            _mm_cvtss_f32(_mm_add_ss(two, _mm_movehdup_ps(two)))
        };

        fn interleave(self: Self, other: Self) -> [Self; 2] = both!(|half| {
            let (low, high) = (_mm256_unpacklo_ps(self[half], other[half]), _mm256_unpackhi_ps(self[half], other[half]));
            [_mm256_permute2f128_ps::<0x20>(low, high), _mm256_permute2f128_ps::<0x31>(low, high)]
        });

        fn rounded_to_f16(self: Self) -> Self =
            both!(|half| _mm256_cvtph_ps(_mm256_cvtps_ph::<_MM_FROUND_TO_NEAREST_INT>(self[half])));
        fn without_low_bits(self: Self, count: u32) -> Self = both!(|half| {
            let raised = _mm256_add_epi32(_mm256_castps_si256(self[half]), _mm256_set1_epi32(1 << (count - 1)));
            let rounded = _mm256_castsi256_ps(_mm256_and_si256(raised, _mm256_set1_epi32(-1 << count)));
            _mm256_blendv_ps(rounded, self[half], _mm256_cmp_ps::<_CMP_UNORD_Q>(self[half], self[half]))
        });
    }
}
