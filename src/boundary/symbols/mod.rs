//! From a call to its stack, and from code addresses to modules, files and lines.

mod debug_info;
mod describe;
mod module_file;
mod modules;
mod python;
mod script;
mod stacks;

pub use describe::{describe, first_in_program, trace_back};
pub use modules::{is_in_adapter, note_permanent_modules};
pub use python::find_interpreter;
pub use stacks::{Detail, Running, callers, complete, hold_for_fork, with_line_of};
