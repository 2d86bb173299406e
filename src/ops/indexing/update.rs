//! The work of the operators that copy a tensor and then write to it through indices.

use crate::base::{Finding, Footprint, InSlot, Kernel, Kind, OutSlot};
use crate::kernels::copy::{self, Constant};
use crate::kernels::scatter::{self, Reduction, Scatter};
use crate::ops::bad_index::OnBadIndex;
use crate::ops::prelude::*;

/// What one index places.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Indexing {
    /// A whole slice of the source.
    Slices,
    /// The element of the source at its own position.
    Elements,
    /// This value, which is of the output's type; there is no source.
    Value(Element),
}

/// The tensor on which the card's kernel makes its updates.
#[derive(Clone, Copy, PartialEq)]
pub enum Route {
    /// The input itself, unless that has to be packed first. It is then copied to the output.
    Input,
    /// A copy of the input.
    Copy,
    /// A transposed or converted form of the input, or a fresh result.
    Temporary,
}

#[derive(Clone, Copy)]
pub struct Update {
    pub axis: usize,
    pub indexing: Indexing,
    pub reduction: Reduction,
    pub on_bad_index: OnBadIndex,
    pub route: Route,
}

impl Update {
    /// `out` has the shape of `input`, or both hold one element.
    pub fn plan(self, card: &Card, input: In, index: In, source: Option<In>, out: Out) -> Result<Plan> {
        validate::packable(&input)?;
        let reuse = self.route.follow(card, &input, &out)?;
        let scratch = scatter::scratch_bytes(self.reduction, out.dtype(), out.element_count());
        let (rank, index_name, mut operands) = (input.rank().max(1), index.name, Operands::default());
        // Two descriptors of one tensor stay one only as long as neither can move.
        let cannot_move = matches!(reuse, Reuse::Never(_)) && input.address != 0;
        let is_in_place = input.handle == out.handle || cannot_move && input.starts_with(&out) && **input == **out;
        // In place, only what the indices pick is touched, so the rest may be unwritten or in use elsewhere.
        let (input, out) = match self.reduction {
            _ if !is_in_place => (Some(operands.reads(input)), operands.overwrites(out, 0..1)),
            Reduction::Assign => (None, operands.writes_some(out)),
            _ => (None, operands.updates_some(out)),
        };
        let (index, source) = (operands.reads(index), source.map(|source| operands.reads(source)));
        let kernel = UpdateKernel { update: self, rank, index_name, input, index, source, out };
        Ok(validate::planned(card, operands, kernel)?.with_scratch(scratch).with_reuse(reuse))
    }
}

impl Route {
    pub fn follow(self, card: &Card, input: &In, out: &Out) -> Result<Reuse> {
        match self {
            Route::Copy => match validate::reuse_after_move(card, input) {
                Reuse::Direct => Ok(Reuse::Composed),
                never => Ok(never),
            },
            Route::Temporary => Ok(Reuse::Composed),
            Route::Input => {
                validate::format_kept(input, out)?;
                if input.is_contiguous() && !input.starts_with(out) {
                    let (input, out) = (input.name, out.name);
                    let message = format!(
                        "the card writes the result of this call to {input} as well as to {out}, although its manual \
                         makes {input} an input; here {input} is left alone"
                    );
                    card.warn(Finding::new(Kind::Undocumented, message));
                }
                Ok(validate::reuse_after_copy(card, input, out))
            }
        }
    }
}

struct UpdateKernel {
    update: Update,
    rank: usize,
    index_name: &'static str,
    input: Option<InSlot>,
    index: InSlot,
    source: Option<InSlot>,
    out: OutSlot,
}

impl UpdateKernel {
    /// Gives a view of one element the rank of the others.
    fn with_rank<V: Restride + Clone>(&self, view: &V) -> V {
        let is_single = view.geometry().0.iter().all(|&length| length == 1);
        if is_single { view.broadcast_to(&Dims::from_elem(1, self.rank)) } else { view.clone() }
    }

    fn with_scatter(&self, launch: &Launch, work: impl FnOnce(Scatter)) {
        let (Update { axis, indexing, .. }, constant) = (self.update, std::cell::OnceCell::new());
        let (index, source) = (self.with_rank(&launch[self.index]), self.source.map(|it| self.with_rank(&launch[it])));
        let (index, source) = match (indexing, source) {
            (Indexing::Value(value), _) => {
                let source = constant.get_or_init(|| Constant::new(value)).view().broadcast_to(index.dims());
                (index, source)
            }
            (Indexing::Slices, Some(source)) => {
                let mut strides = Dims::from_elem(0, self.rank);
                strides[axis] = index.strides()[0];
                (index.restrided(source.dims(), &strides, 0), source)
            }
            (Indexing::Elements, Some(source)) => (index.clone(), source.restrided(index.dims(), source.strides(), 0)),
            (_, None) => unreachable!("only a value does without a source"),
        };
        work(Scatter { axis, index: &index, source: &source, out: &self.with_rank(&launch[self.out]) });
    }
}

impl Kernel for UpdateKernel {
    fn run(&self, launch: &Launch) -> Result<Done> {
        let (Update { axis, reduction, on_bad_index, .. }, out) = (self.update, self.with_rank(&launch[self.out]));
        // A task that faults writes nothing.
        let bad = scatter::first_bad_index(&launch[self.index], out.dims()[axis], launch.tuning);
        let finding = on_bad_index.outcome(bad, self.index_name, false)?;
        if let Some(input) = self.input {
            copy::copy(&launch[input], &out, launch.tuning)?;
        }
        self.with_scatter(launch, |scatter| scatter.run(reduction, launch.workspace, launch.tuning));
        Ok(finding.into())
    }

    fn visit_touched(&self, launch: &Launch, _out: usize, visit: &mut dyn FnMut(Footprint)) {
        self.with_scatter(launch, |scatter| scatter.visit_updated(visit));
    }
}
