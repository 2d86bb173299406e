//! The steps of training that change parameters and their state.

pub mod adam;
pub mod adam_powers;
pub mod loss_scale;
pub mod sgd;
