//! Fused attention for inference. The card has one branch for a single query (decoding) and one for more (prompts).

mod caches;
pub mod fused;
mod kernel;
mod masks;
mod quant;
mod shape;
