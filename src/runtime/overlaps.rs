//! Looks for memory that one launch both writes and uses for something else.

use smallvec::SmallVec;

use crate::base::{Access, Finding, Kind, Operand, Operands, Role, Use};

/// An access, with its position and its use unless it is the workspace.
type Entry<'a> = (&'a Access, Option<Declared<'a>>);
type Declared<'a> = (usize, &'a Operand, &'a Use);

/// `accesses` are those of the operands in memory, and then that of the workspace.
///
/// A sweep by address compares only those whose extents meet, so long lists cost little.
pub(super) fn check_overlaps(operands: &Operands, accesses: &[Access]) -> Result<(), Finding> {
    let declared = operands.in_memory().map(Some).chain([None]);
    if are_few_and_apart(accesses) {
        return accesses
            .iter()
            .zip(declared)
            .filter(|(access, _)| access.writes)
            .try_for_each(|entry| check_alone(&entry));
    }
    let entries: SmallVec<[Entry; 4]> = accesses.iter().zip(declared).collect();
    let mut extents: SmallVec<[_; 4]> = entries.iter().map(|(access, _)| access.bytes.extent()).zip(0..).collect();
    extents.sort_unstable_by_key(|(extent, number)| (extent.start, *number));
    // The end and the number of each that may still reach the sweep: those that read, and those that write.
    let mut open: [SmallVec<[(usize, usize); 4]>; 2] = Default::default();
    for (extent, number) in extents {
        let writes = entries[number].0.writes;
        if writes {
            check_alone(&entries[number])?;
        }
        for rivals in &mut open[usize::from(!writes)..] {
            rivals.retain(|(end, _)| *end > extent.start);
            rivals
                .iter()
                .try_for_each(|&(_, rival)| check_pair(&entries[rival.max(number)], &entries[rival.min(number)]))?;
        }
        open[usize::from(writes)].push((extent.end, number));
    }
    Ok(())
}

/// The usual launch, which needs no sweep.
fn are_few_and_apart(accesses: &[Access]) -> bool {
    let mut extents = [const { 0..0 }; 4];
    accesses.len() <= extents.len()
        && accesses.iter().enumerate().all(|(number, access)| {
            extents[number] = access.bytes.extent();
            let ours = &extents[number];
            extents[..number].iter().all(|theirs| theirs.end <= ours.start || ours.end <= theirs.start)
        })
}

fn overlap(written: &Access, message: String) -> Finding {
    Finding::new(Kind::Overlap, message).with(Role::Allocation, written.allocation)
}

fn check_alone(&(written, declared): &Entry) -> Result<(), Finding> {
    match declared {
        Some((_, out, _)) if out.overlaps_itself() => {
            let (name, dims, strides) = (out.name, out.dims(), out.strides());
            let message = format!(
                "{name} has shape {dims:?} and strides {strides:?}, so its elements share memory; an output's may not"
            );
            Err(overlap(written, message))
        }
        _ => Ok(()),
    }
}

/// At least one of them writes.
fn check_pair(later: &Entry, earlier: &Entry) -> Result<(), Finding> {
    let (&(written, out), &(other, input)) = if later.0.writes { (later, earlier) } else { (earlier, later) };
    let is_in_place = out.zip(input).is_some_and(|(out, input)| {
        other.bytes == written.bytes && may_be(out, input) || out.1.is_taken_as_stored && out.1.handle == input.1.handle
    });
    let is_copied = input.is_some_and(|(_, input, _)| input.is_copied_first);
    if !is_in_place && !is_copied && written.bytes.overlaps(&other.bytes) {
        let (name, ours, theirs) = (written.name, written.bytes.extent(), other.bytes.extent());
        let message =
            format!("{name} (at {ours:#x?}) shares bytes with {} (at {theirs:#x?}); they must be apart", other.name);
        return Err(overlap(written, message));
    }
    Ok(())
}

/// Whether the accesses of these numbers may be the very same bytes.
pub(super) fn may_coincide(operands: &Operands, a: usize, b: usize) -> bool {
    let pair = operands.in_memory().nth(a).zip(operands.in_memory().nth(b));
    pair.is_some_and(|(a, b)| may_be(a, b) || may_be(b, a))
}

fn may_be((_, out, usage): Declared, (position, input, input_usage): Declared) -> bool {
    usage.may_be().contains(&position) && !input_usage.writes() && have_same_elements(out, input)
}

/// Whether two views that start at one byte place every element alike.
fn have_same_elements(a: &Operand, b: &Operand) -> bool {
    fn axes(operand: &Operand) -> impl Iterator<Item = (&usize, &usize)> {
        operand.dims().iter().zip(operand.strides()).filter(|&(&length, _)| length != 1)
    }
    a.dtype().bits() == b.dtype().bits() && axes(a).eq(axes(b))
}
