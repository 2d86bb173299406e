//! Joining, splitting and rearranging tensors.

pub mod border;
pub mod border_backward;
pub mod cat;
pub mod chunk_cat;
pub mod diagonal;
pub mod flip;
pub mod im2col;
pub mod pad;
pub mod permute;
pub mod repeat;
pub mod repeat_interleave;
pub mod reshape;
pub mod roll;
pub mod slice;
pub mod split;
pub mod stack;
pub mod strided_slice;
pub mod triangle;
pub mod unchanged;
pub mod unfold;
