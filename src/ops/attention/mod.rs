//! Attention and position embeddings.

mod flash;
pub mod infer;
mod order;
pub mod rotary;
mod sources;
pub mod train;
mod triangle;
