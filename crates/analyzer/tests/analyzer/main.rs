//! Runs the analyzer on small operator folders, and compares with what their source says.

mod aclnn;
mod bad_input;
mod checks;
mod folders;
mod lists;
mod registration;
mod shapes;
mod support;
mod torch;
