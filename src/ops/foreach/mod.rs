//! One operation on each tensor of a list, in one launch.

pub mod arithmetic;
mod lists;
pub mod norm;
pub mod unscale;
