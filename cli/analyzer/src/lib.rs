//! Reads a CANN operator's source folder and writes its interface model.

pub mod model;
