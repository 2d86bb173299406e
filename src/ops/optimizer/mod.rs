//! The steps of training that change parameters and their state.

pub mod adam;
pub mod loss_scale;
