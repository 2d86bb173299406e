//! Conversions to and from narrow types with a scale, and products of such values.

pub mod dynamic;
pub mod fake;
pub mod fixed;
pub mod gated;
pub(super) mod groups;
pub(super) mod levels;
pub(super) mod mixed;
pub mod parameters;
pub mod product;
mod product_call;
pub(super) mod sums;
