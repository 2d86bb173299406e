//! Attention and position embeddings.

mod flash;
pub mod infer;
mod order;
pub mod paged_cache;
pub mod projections;
pub mod rotary;
pub mod rotary_backward;
pub mod rotary_cached;
pub mod rotary_pair;
mod sources;
pub mod train;
mod triangle;
