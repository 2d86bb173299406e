//! Lists on the device that divide rows into groups.

use std::ops::Range;

use crate::base::status::ACL_ERROR_RT_VECTOR_CORE_EXCEPTION;
use crate::base::{Finding, Kind};
use crate::kernels::copy::dense;
use crate::ops::prelude::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Listing {
    /// Where each group ends.
    Ends,
    /// How many rows each has.
    Counts,
}

/// The fault of a task whose list leads outside its tensors.
pub fn bad_list(message: String) -> Error {
    Finding::new(Kind::IndexOutOfRange, message).refuse(ACL_ERROR_RT_VECTOR_CORE_EXCEPTION)
}

/// The rows of each group, out of `limit`. Some may be left over.
pub fn ranges(name: &str, list: &[i64], listing: Listing, limit: usize) -> Result<Vec<Range<usize>>> {
    let mut start = 0;
    let next = |(position, &value): (usize, &i64)| {
        let (least, most) = if listing == Listing::Ends { (start, limit) } else { (0, limit - start) };
        if !(least as i64..=most as i64).contains(&value) {
            return Err(bad_list(format!(
                "{name} holds {value} at position {position}; with {start} of {limit} rows taken it must be from \
                 {least} to {most}"
            )));
        }
        let rows = start..start + value as usize - least;
        start = rows.end;
        Ok(rows)
    };
    list.iter().enumerate().map(next).collect()
}

/// Checks that no row is left over.
pub fn covering(name: &str, groups: Vec<Range<usize>>, count: usize) -> Result<Vec<Range<usize>>> {
    match groups.last().map_or(0, |rows| rows.end) {
        end if end == count => Ok(groups),
        end => Err(bad_list(format!("the groups of {name} have {end} rows; they must have all {count}"))),
    }
}

/// Stores `values` in the first elements of `out`. Like the card, it leaves the others as they are.
pub fn leading_rows(
    out: &mut Target,
    mut values: Vec<f32>,
    store: &dyn Fn(&mut Target, &mut [f32]) -> Result<()>,
) -> Result<()> {
    if values.len() < out.element_count() {
        let earlier = dense::<f32>(out, out.tuning)?;
        values.extend_from_slice(&earlier[values.len()..]);
    }
    store(out, &mut values)
}
