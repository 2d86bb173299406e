//! Attention and position embeddings.

mod flash;
pub mod infer;
pub mod rotary;
mod sources;
