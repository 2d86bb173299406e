//! What several operators have in common. Nothing here is exported.

mod arithmetic;
mod bad_index;
mod lookup;
mod scalar;
pub mod scatter;
mod update;

pub use arithmetic::{Other, plan_arithmetic, plan_copy};
pub use bad_index::OnBadIndex;
pub use lookup::{Lookup, Negative, sliced_shape, unlisted_dtype};
pub use scalar::{scalar_as, scalar_promotion};
pub use update::{Indexing, Update};
