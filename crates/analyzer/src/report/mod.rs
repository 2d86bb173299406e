//! Step 7: the report, in five parts or on one screen.

mod brief;
mod five_parts;
mod naming;
mod slots;

pub use brief::brief;
pub use five_parts::full;
