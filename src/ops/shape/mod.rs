//! Joining, splitting and rearranging tensors.

pub mod cat;
pub mod im2col;
pub mod pad;
pub mod permute;
pub mod repeat;
pub mod repeat_interleave;
pub mod roll;
pub mod slice;
pub mod stack;
pub mod triangle;
pub mod unchanged;
pub mod upsample;
