//! Fused attention for inference. The card has one branch for a single query (decoding) and one for more (prompts).

mod caches;
mod call;
pub mod decoding;
pub mod first_versions;
mod fused;
mod kernel;
mod masks;
mod packed;
pub mod prompt;
mod quant;
mod shape;
pub mod versions;
