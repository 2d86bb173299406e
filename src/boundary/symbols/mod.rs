//! From a call to its stack, and from code addresses to modules, files and lines.

mod debug_info;
mod describe;
mod module_file;
mod modules;
mod stacks;

pub use describe::{describe, first_in_program, trace_back};
pub use modules::note_permanent_modules;
pub use stacks::{Running, callers, complete, hold_for_fork};
