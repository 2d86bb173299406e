//! Runs the analyzer on small operator folders, and compares with what their source says.

mod aclnn;
mod bad_input;
mod checks;
mod folders;
mod launches;
mod lists;
mod projects;
mod registration;
mod reports;
mod shapes;
mod support;
mod tiling;
mod torch;
