//! What a race is called.

use std::ops::Range;

use super::shelf::{Hit, Use};
use crate::base::{Access, Finding, Footprint, Kind, Role, StreamId, Ticket};
use aclsim_protocol::text::counted;

/// An access on a stream, or else of the host, and the bytes of it that meet the other's.
pub fn conflict(stream: Option<StreamId>, access: &Access, bytes: &Footprint, (theirs, other): Hit) -> Finding {
    let has_gaps = bytes.run_count() > 1 || theirs.run_count() > 1;
    let (ours, theirs) = (bytes.extent(), theirs.extent());
    let message = format!(
        "this call {} {}{} while {} on stream {} may still be {} the same memory as {} ({}{})",
        if access.changes_bytes() { "writes" } else { "reads" },
        access.name,
        stream.map_or(String::new(), |stream| format!(" on stream {stream}")),
        other.task.site.function,
        other.task.stream,
        if other.access.changes_bytes() { "writing" } else { "reading" },
        other.access.name,
        if has_gaps { "some of the " } else { "" },
        describe(&(ours.start.max(theirs.start)..ours.end.min(theirs.end))),
    );
    let finding = Finding::new(if stream.is_some() { Kind::StreamRace } else { Kind::MissingSync }, message);
    finding.with(Role::OtherAccess, other.task.site).with(Role::Allocation, access.allocation)
}

pub fn early_free(bytes: &Range<usize>, is_pinned: bool, Use { task, access }: &Use) -> Finding {
    let message = format!(
        "this call frees {} while {} on stream {} may still be using them as {}",
        describe(bytes),
        task.site.function,
        task.stream,
        access.name
    );
    let finding = Finding::new(if is_pinned { Kind::HostBufferInFlight } else { Kind::FreeInFlight }, message);
    finding.with(Role::OtherAccess, task.site).with(Role::Allocation, access.allocation)
}

/// Whether the callback has run yet plays no part, since that is a matter of timing.
pub fn unless_signalled(finding: Finding, other: &Use, signalled: Ticket) -> Finding {
    match other.task.ticket <= signalled {
        true => {
            uncertain(finding, "this is safe if the host has waited for a callback or a process that follows that work")
        }
        false => finding,
    }
}

pub fn unlisted(finding: Finding) -> Finding {
    uncertain(finding, "this is safe if the indices keep the two apart, which can no longer be told")
}

fn uncertain(mut finding: Finding, excuse: &str) -> Finding {
    finding.message += &format!("; {excuse}");
    finding.into_warning()
}

fn describe(bytes: &Range<usize>) -> String {
    match counted(bytes.len(), "byte") {
        size if bytes.start >= Access::FIRST_PHYSICAL => format!("{size} of physical memory, through two mappings"),
        size => format!("{size} at {:#x}", bytes.start),
    }
}
