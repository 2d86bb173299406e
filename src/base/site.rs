//! Where the program called the library.

use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use strum::IntoStaticStr;

/// The library through which PyTorch calls the vendor's.
pub const ADAPTER_LIBRARY: &str = "libtorch_npu.so";

/// How the `caller` of a reported site ends if PyTorch made the call for its gradients.
pub const BACKWARD: &str = "the backward pass";

/// One call in the program. File and line are worked out only when it is reported.
#[derive(Clone, Copy, Debug)]
pub struct Site {
    /// An address inside the calling instruction.
    pub address: usize,
    /// The function of the C API that was called.
    pub function: &'static str,
    /// All else that is known of where the call came from.
    pub stack: StackId,
    /// Tells this call from others at the same place, and has no part in comparisons. 0 stands for no call.
    ///
    /// A replayed task has the place of the call that was captured, and the serial of the replay.
    pub serial: u32,
}

/// An entry in the boundary's table of stacks. Equal stacks have equal ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StackId(pub u32);

impl StackId {
    /// The address says it all: it is in a module that is never unloaded, and its callers were not kept.
    pub const NONE: StackId = StackId(0);
}

impl Site {
    pub const fn new(address: usize, function: &'static str) -> Site {
        Site { address, function, stack: StackId::NONE, serial: 0 }
    }

    fn place(&self) -> (usize, StackId, &'static str) {
        (self.address, self.stack, self.function)
    }
}

impl PartialEq for Site {
    fn eq(&self, other: &Site) -> bool {
        self.place() == other.place()
    }
}

impl Eq for Site {}

impl PartialOrd for Site {
    fn partial_cmp(&self, other: &Site) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Site {
    fn cmp(&self, other: &Site) -> Ordering {
        self.place().cmp(&other.place())
    }
}

impl Hash for Site {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.place().hash(hasher);
    }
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
    Capture,
    Replay,
}
