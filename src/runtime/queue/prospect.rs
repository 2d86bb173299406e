//! What a gate can hope for, by which a wait that cannot end is told from a long one.

use crate::runtime::memory::Share;

/// Whether a gate can open although every thread of the process is asleep.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Prospect {
    None,
    /// Only through a process that is not known of.
    Faint,
    Good,
}

impl Prospect {
    pub fn of(share: &Share) -> Prospect {
        if share.is_deserted() { Prospect::Faint } else { Prospect::Good }
    }
}
