//! Every selection as one nest of loops over the output.

use smallvec::SmallVec;

use super::{BadIndex, Gather, Selection};
use crate::base::{DataType, View};

/// A byte offset into each operand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Offsets {
    pub table: usize,
    pub index: usize,
    pub out: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Axis {
    pub length: usize,
    pub step: Offsets,
}

#[derive(Clone, Copy)]
pub struct Extent {
    pub length: usize,
    pub stride: usize,
}

pub struct Lookup {
    wide: bool,
    wrap_negative: bool,
    flat: bool,
    extents: SmallVec<[Extent; 8]>,
    coordinate_stride: usize,
}

pub struct Nest {
    pub axes: SmallVec<[Axis; 8]>,
    pub width: usize,
    pub lookup: Lookup,
}

fn extents(view: &View) -> SmallVec<[Extent; 8]> {
    let size = view.dtype().size();
    let axes = view.dims().iter().zip(view.strides());
    axes.map(|(&length, stride)| Extent { length, stride: if length > 1 { stride * size } else { 0 } }).collect()
}

pub fn points(axes: &[Axis]) -> impl Iterator<Item = Offsets> {
    (0..axes.iter().map(|axis| axis.length).product()).map(|mut number: usize| {
        axes.iter().rev().fold(Offsets::default(), |at, Axis { length, step }| {
            let n = number % length;
            number /= length;
            Offsets { table: at.table + n * step.table, index: at.index + n * step.index, out: at.out + n * step.out }
        })
    })
}

impl Nest {
    pub fn new(gather: &Gather, table: &View, index: &View) -> Nest {
        assert!(matches!(index.dtype(), DataType::ACL_INT32 | DataType::ACL_INT64));
        let (mut sources, mut picks) = (extents(table), extents(index));
        if sources.is_empty() {
            sources.push(Extent { length: 1, stride: 0 });
        }
        let axis = |length, table, index| Axis { length, step: Offsets { table, index, out: 0 } };
        let free = |source: &Extent| axis(source.length, source.stride, 0);
        let picking = |pick: &Extent| axis(pick.length, 0, pick.stride);
        let paired = |(source, pick): (&Extent, &Extent)| {
            assert!(pick.length <= source.length);
            axis(pick.length, source.stride, pick.stride)
        };
        let (mut axes, mut coordinate_stride) = (SmallVec::<[Axis; 8]>::new(), 0);
        let selected = match gather.selection {
            Selection::Axis { axis, batch_dims } => {
                axes.extend(sources[..batch_dims].iter().zip(&picks).map(paired));
                axes.extend(sources[batch_dims..axis].iter().map(free));
                axes.extend(picks[batch_dims..].iter().map(picking));
                axes.extend(sources[axis + 1..].iter().map(free));
                axis..axis + 1
            }
            Selection::Flat => {
                axes.extend(picks.iter().map(picking));
                0..sources.len()
            }
            Selection::Nd => {
                let coordinates = picks.pop().expect("an index with an axis of coordinates");
                coordinate_stride = coordinates.stride;
                axes.extend(picks.iter().map(picking));
                axes.extend(sources[coordinates.length..].iter().map(free));
                0..coordinates.length
            }
            Selection::Elements { axis: along } => {
                axes.extend(picks.iter().enumerate().map(|(number, pick)| {
                    if number == along { picking(pick) } else { paired((&sources[number], pick)) }
                }));
                along..along + 1
            }
        };
        axes.retain(|axis| axis.length != 1);
        let lookup = Lookup {
            wide: index.dtype() == DataType::ACL_INT64,
            wrap_negative: gather.wrap_negative,
            flat: gather.selection == Selection::Flat,
            extents: SmallVec::from_slice(&sources[selected]),
            coordinate_stride,
        };
        Nest { axes, width: table.dtype().size(), lookup }
    }

    pub fn writing_to(mut self, out: &View) -> Nest {
        let mut targets = extents(out);
        targets.retain(|target| target.length != 1);
        assert!(out.dtype().size() == self.width);
        assert!(targets.iter().map(|target| target.length).eq(self.axes.iter().map(|axis| axis.length)));
        self.axes.iter_mut().zip(targets).for_each(|(axis, target)| axis.step.out = target.stride);
        self
    }
}

impl Lookup {
    unsafe fn read(&self, at: *const u8) -> i64 {
        // SAFETY: the caller passes an element of the index.
        unsafe { if self.wide { at.cast::<i64>().read_unaligned() } else { at.cast::<i32>().read_unaligned().into() } }
    }

    fn check(&self, value: i64, bound: usize) -> Option<usize> {
        let value = if self.wrap_negative && value < 0 { value + bound as i64 } else { value };
        usize::try_from(value).ok().filter(|&value| value < bound)
    }

    fn bound(&self, position: usize) -> usize {
        match self.flat {
            true => self.extents.iter().map(|extent| extent.length).product(),
            false => self.extents[position % self.extents.len()].length,
        }
    }

    pub unsafe fn offset(&self, at: *const u8) -> Option<usize> {
        // SAFETY: the caller passes the first coordinate of an index.
        let coordinate = |n: usize| self.check(unsafe { self.read(at.add(n * self.coordinate_stride)) }, self.bound(n));
        if !self.flat {
            return self.extents.iter().enumerate().map(|(n, extent)| Some(coordinate(n)? * extent.stride)).sum();
        }
        let step = |(rest, sum), it: &Extent| (rest / it.length, sum + rest % it.length * it.stride);
        Some(self.extents.iter().rev().fold((coordinate(0)?, 0), step).1)
    }

    pub fn first_bad(&self, index: &View) -> Option<BadIndex> {
        let axis = |it: Extent| Axis { length: it.length, step: Offsets { index: it.stride, ..Offsets::default() } };
        let axes: Vec<_> = extents(index).into_iter().map(axis).collect();
        points(&axes).enumerate().find_map(|(position, at)| {
            // SAFETY: the offset is that of an element of the view.
            let (value, bound) = (unsafe { self.read(index.as_ptr().add(at.index)) }, self.bound(position));
            self.check(value, bound).is_none().then_some(BadIndex { value, position, bound })
        })
    }
}
