//! What a gate waits for.

use super::latch::SharedLatch;
use super::published::PublishedRecord;
use super::words::Watch;

pub(in crate::runtime) enum Condition {
    /// An ordinary wait for an event, which is here only for its time limit.
    Event,
    Notify(SharedLatch),
    Value(Box<Watch>),
    Record(PublishedRecord),
}
