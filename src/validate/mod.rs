//! The checks that operators share. Each words its own error: the argument, its value and what is allowed.
#![forbid(unsafe_code)]

mod conversion;
mod dtype;
mod planning;
mod product;
mod promotion;
mod shape;

pub use conversion::convertible;
pub use dtype::{Dtypes, dtype_in, same_dtype, type_in};
pub use planning::{format_kept, packable, planned, public_format, result_fits, undocumented};
pub use product::product_supported;
pub use promotion::{Category, can_hold, promote, promote_with_scalar_category, promote_with_scalar_type, promoted};
pub use shape::{
    axis, broadcast, no_longer_than, one_index_per_slice, rank_at_most, rank_within, same_off_axis, shape_is,
};
