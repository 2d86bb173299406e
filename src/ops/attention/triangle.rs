//! The mask of fixed size that stands for a causal one in the sparse modes.

/// Further than any sequence is long.
pub const FAR: i64 = 1 << 40;

/// Its side, and that of the corner of it that is read here.
pub const TRIANGLE: usize = 2048;
pub const CORNER: usize = 128;
pub const NOT_CAUSAL: &str = "in this sparse mode attenMaskOptional is not 1 above its diagonal and 0 elsewhere";

/// Whether a square of rows hides exactly the keys after each query's own.
pub fn is_causal(square: &[f32], side: usize) -> bool {
    square.iter().enumerate().all(|(at, &hidden)| (hidden != 0.0) == (at % side > at / side))
}

#[cfg(test)]
mod tests {
    use super::is_causal;

    #[test]
    fn a_causal_mask_hides_what_lies_above_the_diagonal() {
        assert!(is_causal(&[0.0, 1.0, 0.0, 0.0], 2));
        assert!(!is_causal(&[1.0, 0.0, 1.0, 1.0], 2));
        assert!(!is_causal(&[1.0, 1.0, 0.0, 1.0], 2));
    }
}
