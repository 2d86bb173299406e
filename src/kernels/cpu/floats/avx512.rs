//! One register of AVX-512.

use std::arch::x86_64::*;

use super::Floats;

impl Floats for __m512 {
    methods! {
        fn splat(value: f32) -> Self = _mm512_set1_ps(value);
        fn splat_f16(bits: u16) -> Self = _mm512_cvtph_ps(_mm256_set1_epi16(bits as i16));

        fn load_f32(from: *const u8) -> Self = _mm512_loadu_ps(from.cast());
        fn load_f16(from: *const u8) -> Self = _mm512_cvtph_ps(_mm256_loadu_si256(from.cast()));
        fn load_bf16(from: *const u8) -> Self =
            _mm512_castsi512_ps(_mm512_slli_epi32::<16>(_mm512_cvtepu16_epi32(_mm256_loadu_si256(from.cast()))));
        fn load_i8(from: *const u8) -> Self = _mm512_cvtepi32_ps(_mm512_cvtepi8_epi32(_mm_loadu_si128(from.cast())));
        fn load_i4(from: *const u8) -> Self = {
            let halves = _mm512_setr_epi32(0, 0, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1);
            let words = _mm512_permutexvar_epi32(halves, _mm512_zextsi128_si512(_mm_loadu_si64(from)));
            let shifts = _mm512_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28, 0, 4, 8, 12, 16, 20, 24, 28);
            // The permutation looks at the low four bits of each lane alone.
            let values = _mm512_setr_ps(0., 1., 2., 3., 4., 5., 6., 7., -8., -7., -6., -5., -4., -3., -2., -1.);
            _mm512_permutexvar_ps(_mm512_srlv_epi32(words, shifts), values)
        };
        fn store(self: Self, to: *mut f32) -> () = _mm512_storeu_ps(to, self);
        fn store_f16(self: Self, to: *mut u8) -> () =
            _mm256_storeu_si256(to.cast(), _mm512_cvtps_ph::<_MM_FROUND_TO_NEAREST_INT>(self));

        fn times(self: Self, other: Self) -> Self = _mm512_mul_ps(self, other);
        fn times_plus(self: Self, factor: Self, addend: Self) -> Self = _mm512_fmadd_ps(self, factor, addend);
        fn sum(self: Self) -> f32 = [_mm512_castps512_ps256(self), _mm512_extractf32x8_ps::<1>(self)].sum();

        fn interleave(self: Self, other: Self) -> [Self; 2] = {
            let low = _mm512_setr_epi32(0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
            let high = _mm512_add_epi32(low, _mm512_set1_epi32(8));
            [_mm512_permutex2var_ps(self, low, other), _mm512_permutex2var_ps(self, high, other)]
        };

        fn rounded_to_f16(self: Self) -> Self = _mm512_cvtph_ps(_mm512_cvtps_ph::<_MM_FROUND_TO_NEAREST_INT>(self));
        fn without_low_bits(self: Self, count: u32) -> Self = {
            let raised = _mm512_add_epi32(_mm512_castps_si512(self), _mm512_set1_epi32(1 << (count - 1)));
            let (is_number, mask) = (_mm512_cmp_ps_mask::<_CMP_ORD_Q>(self, self), _mm512_set1_epi32(-1 << count));
            _mm512_castsi512_ps(_mm512_mask_and_epi32(_mm512_castps_si512(self), is_number, raised, mask))
        };
    }
}
