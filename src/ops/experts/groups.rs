//! Indices on the device that name rows or groups.

use crate::kernels::gather::BadIndex;
use crate::ops::indexing::bad_index::OnBadIndex;
use crate::ops::prelude::*;

/// Faults unless each index is below `bound` and not negative, or is one that `is_skipped`.
pub fn check_indices(name: &str, indices: &[i64], bound: usize, is_skipped: fn(i64) -> bool) -> Result<()> {
    let position = indices.iter().position(|&index| !(0..bound as i64).contains(&index) && !is_skipped(index));
    let bad = position.map(|position| BadIndex { value: indices[position], position, bound });
    OnBadIndex::Fault.outcome(bad, name, false).map(drop)
}
