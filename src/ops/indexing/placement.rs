//! The work of the operators that write equal slices of a tensor at places which they work out from an input.

use crate::base::{Finding, Footprint, InSlot, Kernel, OutSlot, Tuning, View};
use crate::kernels::copy::{self, Constant, view_as, view_of};
use crate::kernels::offsets::Offsets;
use crate::kernels::scatter::{self, Reduction, Scatter};
use crate::ops::prelude::*;

/// Where each slice starts, in elements after the first of the output, and a warning.
pub type Starts = (Vec<i64>, Option<Finding>);
type Locate = dyn Fn(&View, Tuning) -> Result<Starts> + Send + Sync;

/// The start of a slice that is left out.
pub const NOWHERE: i64 = -1;

pub enum Updates<T> {
    /// The slices one after another, in row-major order. It may hold more.
    Tensor(T),
    Value(Constant),
}

pub struct Placement {
    /// The lengths of a slice, on the last axes of the output.
    slice: Dims,
    pub reduction: Reduction,
    locate: Box<Locate>,
}

impl Placement {
    pub fn assigning(
        slice: &[usize],
        locate: impl Fn(&View, Tuning) -> Result<Starts> + Send + Sync + 'static,
    ) -> Placement {
        Placement { slice: slice.into(), reduction: Reduction::Assign, locate: Box::new(locate) }
    }

    /// `out` has the shape of `input` and is not empty. `guide` is what the places are worked out from.
    pub fn plan(self, card: &Card, input: In, guide: In, updates: Updates<In>, out: Out) -> Result<Plan> {
        validate::packable(&input)?;
        let mut operands = Operands::default();
        // In place, only the slices are touched, so the rest may be unwritten or in use elsewhere.
        let (input, out) = match self.reduction {
            _ if input.handle != out.handle => (Some(operands.reads(input)), operands.overwrites(out, 0..1)),
            Reduction::Assign => (None, operands.writes_some(out)),
            _ => (None, operands.updates_some(out)),
        };
        let updates = match updates {
            Updates::Tensor(tensor) => Updates::Tensor(operands.reads(tensor)),
            Updates::Value(value) => Updates::Value(value),
        };
        let kernel = Placer { placement: self, input, guide: operands.reads(guide), updates, out };
        validate::planned(card, operands, kernel)
    }
}

struct Placer {
    placement: Placement,
    input: Option<InSlot>,
    guide: InSlot,
    updates: Updates<InSlot>,
    out: OutSlot,
}

impl Placer {
    /// Looks at the output as a row of overlapping slices, one at each offset, so that the starts are indices into it.
    fn with_scatter(&self, launch: &Launch, starts: &mut [i64], source: &View, work: &mut dyn FnMut(Scatter)) {
        let (out, slice) = (&launch[self.out], &self.placement.slice);
        let strides = &out.strides()[out.dims().len() - slice.len()..];
        let places = Offsets::of(out.dims(), out.strides()).reach() - Offsets::of(slice, strides).reach() + 1;
        let out = out.restrided(&[&[places], &slice[..]].concat(), &[&[1], strides].concat(), 0);
        let mut column = Dims::from_elem(1, slice.len() + 1);
        column[0] = starts.len();
        let index = view_of(starts, &column).broadcast_to(source.dims());
        work(Scatter { axis: 0, index: &index, source, out: &out });
    }

    fn dims(&self, starts: &[i64]) -> Vec<usize> {
        [&[starts.len()], &self.placement.slice[..]].concat()
    }
}

impl Kernel for Placer {
    fn run(&self, launch: &Launch) -> Result<Done> {
        // A task that faults writes nothing.
        let (mut starts, finding) = (self.placement.locate)(&launch[self.guide], launch.tuning)?;
        let (out, dims, reduction) = (&launch[self.out], self.dims(&starts), self.placement.reduction);
        if let Some(input) = self.input {
            copy::copy(&launch[input], out, launch.tuning)?;
        }
        if starts.is_empty() {
            return Ok(finding.into());
        }
        let span = Offsets::of(out.dims(), out.strides()).reach() + 1;
        let mut scratch = zeroed::<u8>(scatter::scratch_bytes(reduction, out.dtype(), span))?;
        let mut run = |source: &View| {
            self.with_scatter(launch, &mut starts, source, &mut |it| {
                it.run(reduction, view_of(&mut scratch, &[0]).bytes(), launch.tuning)
            });
        };
        match &self.updates {
            Updates::Value(value) => run(&value.view().broadcast_to(&dims)),
            Updates::Tensor(slot) => {
                let (updates, dtype) = (&launch[*slot], out.dtype());
                let mut packed = zeroed::<u8>(updates.element_count() * dtype.size())?;
                copy::copy(updates, &view_as(&mut packed, dtype, updates.dims()), launch.tuning)?;
                run(&view_as(&mut packed, dtype, &dims));
            }
        }
        Ok(finding.into())
    }

    fn visit_touched(&self, launch: &Launch, _out: usize, visit: &mut dyn FnMut(Footprint)) {
        let (mut starts, _) = (self.placement.locate)(&launch[self.guide], launch.tuning).unwrap_or_default();
        if !starts.is_empty() {
            // Only the shape and the type of the source matter here.
            let source = launch[self.out].restrided(&[], &[], 0).broadcast_to(&self.dims(&starts));
            self.with_scatter(launch, &mut starts, &source, &mut |scatter| scatter.visit_updated(visit));
        }
    }
}
