//! Indexing with a list of tensors, as in NumPy. An empty tensor takes its whole axis, and a mask stands for the
//! coordinates of its true elements.

use std::ops::Range;

use super::flags::{true_positions, unravel};
use crate::base::{InSlot, View, broadcast_dims};
use crate::kernels::copy::{self, view_of};
use crate::kernels::gather::BadIndex;
use crate::kernels::number::Bool;
use crate::ops::bad_index::{OnBadIndex, out_of_bounds};
use crate::ops::prelude::*;

/// What phase one can tell of a list of indices.
pub struct Indices {
    members: Vec<Member>,
    /// The axes of the table that are indexed, followed by the others.
    pub order: Dims,
    /// The table's lengths in that order.
    lengths: Dims,
    indexed: usize,
    /// How many of the other axes come first in the result.
    leading: usize,
    /// The shape to which the integer members broadcast, of at least one axis if there is a mask.
    shape: Dims,
    has_mask: bool,
    on_bad_index: OnBadIndex,
}

struct Member {
    name: &'static str,
    slot: InSlot,
    /// Its coordinates, among those of one pick.
    places: Range<usize>,
}

/// What the data makes of them.
pub struct Picks {
    pub shape: Dims,
    /// For each pick in row-major order, one coordinate on each indexed axis. None is negative or out of range.
    pub coordinates: Vec<i64>,
}

pub fn check_index_types(list: &[In]) -> Result<()> {
    let mut members = list.iter().filter(|index| !index.is_empty());
    members.try_for_each(|index| validate::dtype_in(index, Dtypes::INDEX.and(&[ACL_BOOL])))
}

/// Checks that `index` has the lengths of `table` from `axis` on.
pub fn check_covers(index: &In, table: &Operand, axis: usize) -> Result<()> {
    let rest = table.dims().get(axis..).unwrap_or_default();
    validate::rank_at_most(index, rest.len())?;
    validate::shape_is(index, &rest[..index.rank()])
}

impl Indices {
    /// `None` if every member is empty.
    pub fn declare(card: &Card, table: &Operand, list: Vec<In>, operands: &mut Operands) -> Result<Option<Indices>> {
        let (mut members, mut order, mut shape) = (Vec::new(), Dims::new(), Dims::new());
        let (mut axis, mut has_mask) = (0, false);
        for index in list {
            if index.is_empty() {
                axis += 1;
                continue;
            }
            let (name, is_mask) = (index.name, index.dtype() == ACL_BOOL);
            if axis >= table.rank() {
                let (table, dims) = (table.name, table.dims());
                return Err(Error::invalid(format!("{name} is for axis {axis}; {table} has only the shape {dims:?}")));
            }
            if is_mask {
                validate::rank_within(&index, 1..=8)?;
                check_covers(&index, table, axis)?;
            }
            let (count, own) = if is_mask { (index.rank(), &[1][..]) } else { (1, index.dims()) };
            shape = broadcast_dims(&shape, own).ok_or_else(|| Error::invalid(mismatch(name, own, &shape)))?;
            members.push(Member { name, slot: operands.reads(index), places: order.len()..order.len() + count });
            order.extend(axis..axis + count);
            (axis, has_mask) = (axis + count, has_mask || is_mask);
        }
        let (Some(&first), Some(&last), indexed) = (order.first(), order.last(), order.len()) else {
            return Ok(None);
        };
        let leading = if last - first + 1 == indexed { first } else { 0 };
        let others: Dims = (0..table.rank()).filter(|axis| !order.contains(axis)).collect();
        order.extend(others);
        let lengths = order.iter().map(|&axis| table.dims()[axis]).collect();
        // A2 checks integers in a kernel of their own, before any other runs.
        let on_ai_core = !has_mask && (card.is(A2) || !matches!(table.dtype(), ACL_DOUBLE | ACL_INT16));
        let on_bad_index = OnBadIndex::fault(on_ai_core);
        Ok(Some(Indices { members, order, lengths, indexed, leading, shape, has_mask, on_bad_index }))
    }

    pub fn indexed(&self) -> usize {
        self.indexed
    }

    pub fn result_rank(&self) -> usize {
        self.shape.len() + self.order.len() - self.indexed
    }

    /// The shape of the result, unless a mask decides it.
    pub fn known_result(&self) -> Option<Dims> {
        (!self.has_mask).then(|| self.result(&self.shape))
    }

    pub fn result(&self, picks: &[usize]) -> Dims {
        let (before, after) = self.lengths[self.indexed..].split_at(self.leading);
        before.iter().chain(picks).chain(after).copied().collect()
    }

    /// A tensor of the result's shape, with the axes of the picks first.
    pub fn picks_first<V: Restride>(&self, result: &V) -> V {
        let end = self.leading + self.shape.len();
        result.permuted(&(self.leading..end).chain(0..self.leading).chain(end..self.result_rank()).collect::<Dims>())
    }

    /// Faults for an index out of range, and for masks whose counts do not broadcast.
    pub fn read(&self, launch: &Launch) -> Result<Picks> {
        let (mut shape, mut columns) = (self.shape.clone(), Vec::new());
        for member in &self.members {
            let (values, dims) = self.coordinates_of(member, &launch[member.slot], launch)?;
            shape = broadcast_dims(&shape, &dims).ok_or_else(|| out_of_bounds(mismatch(member.name, &dims, &shape)))?;
            columns.push((values, dims));
        }
        let with_width = |dims: &[usize], width: usize| [dims, &[width]].concat();
        let dims = with_width(&shape, self.indexed);
        let mut coordinates = zeroed(validate::saturating_count(&dims))?;
        let all = view_of(&mut coordinates, &dims);
        for (Member { places, .. }, (mut values, dims)) in zip(&self.members, columns) {
            let own = view_of(&mut values, &with_width(&dims, places.len()));
            copy::copy(&own, &all.narrowed(shape.len(), places.clone()), launch.tuning)?;
        }
        drop(all);
        Ok(Picks { shape, coordinates })
    }

    /// The coordinates that one member gives, and the shape of its picks.
    fn coordinates_of(&self, member: &Member, index: &View, launch: &Launch) -> Result<(Vec<i64>, Dims)> {
        if index.dtype() == ACL_BOOL {
            let (flags, dims) = (copy::dense::<Bool>(index, launch.tuning)?, index.dims());
            let count = flags.iter().filter(|flag| flag.is_true()).count();
            let mut values = zeroed(count * dims.len())?;
            for (pick, position) in zip(values.chunks_mut(dims.len()), true_positions(&flags)) {
                unravel(position, dims, pick);
            }
            return Ok((values, Dims::from_elem(count, 1)));
        }
        let (mut values, bound) =
            (copy::dense::<i64>(index, launch.tuning)?.into_owned(), self.lengths[member.places.start]);
        let length = bound as i64;
        let position = values.iter().position(|value| !(-length..length).contains(value));
        let bad = position.map(|position| BadIndex { value: values[position], position, bound });
        self.on_bad_index.outcome(bad, member.name, true)?;
        values.iter_mut().filter(|value| **value < 0).for_each(|value| *value += length);
        Ok((values, Dims::from_slice(index.dims())))
    }
}

fn mismatch(name: &str, own: &[usize], others: &[usize]) -> String {
    format!("{name} picks in the shape {own:?}; it must broadcast with {others:?}, that of the other indices")
}
