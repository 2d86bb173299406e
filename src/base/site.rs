//! Where the program called the library.

use strum::IntoStaticStr;

/// One call in the program. File and line are worked out only when it is reported.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Site {
    /// An address inside the calling instruction.
    pub address: usize,
    /// The function of the C API that was called.
    pub function: &'static str,
}

/// What a site has to do with a finding.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Role {
    Call,
    Launch,
    OtherAccess,
    Allocation,
    Free,
    Creation,
    Destruction,
    Wait,
    Synchronization,
}
