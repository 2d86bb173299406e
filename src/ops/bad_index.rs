//! What each of the card's kernels does about an index out of range.

use crate::base::status::{ACL_ERROR_RT_AICPU_EXCEPTION, ACL_ERROR_RT_VECTOR_CORE_EXCEPTION};
use crate::base::{Error, Finding, Kind, Result};
use crate::kernels::gather::BadIndex;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnBadIndex {
    /// The task fails, or its result is undefined.
    Fault,
    /// The same, in a kernel that runs on the AI CPU.
    AiCpuFault,
    /// The selected slice is zeros.
    Zeros,
    /// The same, and the caller has asked for it.
    RequestedZeros,
    /// The update is left out.
    Skip,
}

impl OnBadIndex {
    pub fn fault(on_ai_core: bool) -> OnBadIndex {
        if on_ai_core { OnBadIndex::Fault } else { OnBadIndex::AiCpuFault }
    }

    /// [`OnBadIndex::outcome`] for indices that have been read, none of which may count from the end.
    pub fn check(self, name: &str, indices: &[i64], bound: usize) -> Result<Option<Finding>> {
        let position = indices.iter().position(|index| !(0..bound as i64).contains(index));
        self.outcome(position.map(|position| BadIndex { value: indices[position], position, bound }), name, false)
    }

    /// `wraps` says whether the argument `name` may count from the end.
    pub fn outcome(self, bad: Option<BadIndex>, name: &str, wraps: bool) -> Result<Option<Finding>> {
        let Some(BadIndex { value, position, bound }) = bad else {
            return Ok(None);
        };
        let finding = |effect: &str| {
            let lowest = if wraps { -(bound as i64) } else { 0 };
            let message =
                format!("{name} holds {value} at position {position}; it must be in [{lowest}, {bound}){effect}");
            Finding::new(Kind::IndexOutOfRange, message)
        };
        match self {
            OnBadIndex::Fault => Err(finding("").refuse(ACL_ERROR_RT_VECTOR_CORE_EXCEPTION)),
            OnBadIndex::AiCpuFault => Err(finding("").refuse(ACL_ERROR_RT_AICPU_EXCEPTION)),
            OnBadIndex::Zeros => Ok(Some(finding(", and this product writes zeros in its place"))),
            OnBadIndex::RequestedZeros => Ok(None),
            OnBadIndex::Skip => Ok(Some(finding(", and this product drops its update"))),
        }
    }
}

/// Faults unless each index is below `bound` and not negative, or is one that `is_skipped`.
pub fn check_indices(name: &str, indices: &[i64], bound: usize, is_skipped: impl Fn(i64) -> bool) -> Result<()> {
    let position = indices.iter().position(|&index| !(0..bound as i64).contains(&index) && !is_skipped(index));
    let bad = position.map(|position| BadIndex { value: indices[position], position, bound });
    OnBadIndex::Fault.outcome(bad, name, false).map(drop)
}

/// For lengths that turn out not to fit when the task runs, which leaves the card's result undefined.
pub fn out_of_bounds(message: String) -> Error {
    Finding::new(Kind::OutOfBounds, message).refuse(ACL_ERROR_RT_VECTOR_CORE_EXCEPTION)
}
