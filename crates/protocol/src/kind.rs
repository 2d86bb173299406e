//! The kinds of mistake that are reported.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, IntoStaticStr, VariantArray};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    IntoStaticStr,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Kind {
    MissingSync,
    StreamRace,
    HostBufferInFlight,
    FreeInFlight,
    UseAfterFree,
    BadFree,
    OutOfBounds,
    UninitializedRead,
    IndexOutOfRange,
    Overlap,
    Workspace,
    HostMemoryAsDevice,
    DeviceMemoryOnHost,
    BadHandle,
    ExecutorReuse,
    WrongContext,
    Deadlock,
    Leak,
    Undocumented,
    UseAfterFork,
    BadCapture,
    CollectiveMismatch,
    RankLost,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, Display, IntoStaticStr)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Severity {
    Warning,
    Error,
}

impl Kind {
    /// What a finding of this kind is, unless it is lowered to a warning.
    pub fn severity(self) -> Severity {
        match self {
            Kind::UninitializedRead | Kind::Leak | Kind::Undocumented => Severity::Warning,
            _ => Severity::Error,
        }
    }

    /// What to do about it, in one sentence.
    pub fn fix(self) -> &'static str {
        match self {
            Kind::MissingSync => "Call aclrtSynchronizeStream on that stream before this call.",
            Kind::StreamRace => {
                "Record an event after the first access and make the second stream wait for it, or use one stream."
            }
            Kind::HostBufferInFlight => "Synchronise the stream before changing or freeing the pinned buffer.",
            Kind::FreeInFlight => "Synchronise the stream before freeing the memory.",
            Kind::UseAfterFree => "Free the memory only after its last use has been synchronised.",
            Kind::BadFree => "Pass the allocation's own address, once, to the function that matches its allocator.",
            Kind::OutOfBounds => "Allocate enough bytes, or correct the shape, strides, offset or count.",
            Kind::UninitializedRead => "Upload or fill the memory before the operator reads it.",
            Kind::IndexOutOfRange => "Keep every index inside the length of the axis that it selects from.",
            Kind::Overlap => "Write to memory that nothing else in the call uses, with no two elements at one address.",
            Kind::Workspace => "Allocate the size that phase one returned and pass both the address and that size.",
            Kind::HostMemoryAsDevice => "Allocate with aclrtMalloc and copy the data there with aclrtMemcpy.",
            Kind::DeviceMemoryOnHost => "Copy the data to host memory with aclrtMemcpy and use the copy.",
            Kind::BadHandle => "Pass a live handle of the right type, and destroy it only after its last use.",
            Kind::ExecutorReuse => {
                "Call phase one again for each launch, or call aclSetAclOpExecutorRepeatable before the first."
            }
            Kind::WrongContext => {
                "Call aclrtSetDevice or aclrtSetCurrentContext on this thread, for the context that owns the resource."
            }
            Kind::Deadlock => {
                "Record each event before anything waits for it, and wait for no stream on the thread of its callbacks."
            }
            Kind::UseAfterFork => {
                "Fork before the first aclrtSetDevice, or start the child with exec (Python's spawn method)."
            }
            Kind::BadCapture => "Move the call out of the capture, or give the graph what the message asks for.",
            Kind::CollectiveMismatch => {
                "Have every rank make the same calls in the same order, with the same count, type, reduction and root."
            }
            Kind::RankLost => {
                "Find out why that rank stopped, and keep each one going until its last operation is over."
            }
            Kind::Leak => "Release it with the matching destroy or free call once it is no longer needed.",
            Kind::Undocumented => "Keep to what the vendor's manual lists, or confirm this use on your CANN release.",
        }
    }
}
