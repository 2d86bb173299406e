//! One operation on each tensor of a list, in one launch.

pub mod arithmetic;
pub mod bounds;
pub mod copy;
mod formulas;
pub mod functions;
pub mod in_place;
mod lists;
pub mod norm;
pub mod products;
pub mod rounding;
mod scalars;
pub mod unscale;
