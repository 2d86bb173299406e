//! The driver that gives a formula its operands whole.

use std::cell::RefCell;

use super::tensor::{Target, Tensor};
use crate::base::status::ACL_ERROR_RT_VECTOR_CORE_EXCEPTION;
use crate::base::{Card, Dims, Done, Finding, In, InOut, InSlot, Kind, Launch, Operands, Out, OutSlot};
use crate::base::{DataType, Element, Plan, Restride, Result, dense_strides};
use crate::kernels::blocks::convert_element;
use crate::kernels::copy::Constant;
use crate::kernels::number::working_type;
use crate::kernels::saturation::saturate_all;
use crate::validate::{self, Dtypes};

/// Plans a formula on whole operands. They are nested in tuples, arrays, vectors and options, and the formula gets the
/// same with a [`Tensor`] for each `In` and a [`Target`] for each `Out` and `InOut`. An error faults the stream.
///
/// ```text
/// whole(card, (self_, out), |(input, mut out)| out.copy_from(&input))
/// ```
pub fn whole<G: Group>(
    card: &Card,
    group: G,
    formula: impl for<'a> Fn(G::Bound<'a>) -> Result<()> + Send + Sync + 'static,
) -> Result<Plan> {
    plan(card, group, true, formula)
}

/// [`whole`] for a formula that only puts elements in other places, so that saturation leaves them as they are.
pub fn rearrange<G: Group>(
    card: &Card,
    group: G,
    formula: impl for<'a> Fn(G::Bound<'a>) -> Result<()> + Send + Sync + 'static,
) -> Result<Plan> {
    plan(card, group, false, formula)
}

fn plan<G: Group>(
    card: &Card,
    group: G,
    computes: bool,
    formula: impl for<'a> Fn(G::Bound<'a>) -> Result<()> + Send + Sync + 'static,
) -> Result<Plan> {
    let mut operands = Operands::default();
    let slots = group.declare(&mut operands);
    if operands.writes_nothing() {
        return Ok(Plan::empty());
    }
    validate::planned(card, operands, move |launch: &Launch| {
        let done = RefCell::new(Done::default());
        formula(G::bind(&slots, launch, &done))?;
        if computes {
            saturate_all(launch)?;
        }
        Ok(done.into_inner())
    })
}

/// Plans `out = source`, broadcast and converted; bit for bit if their types are equal. `out` may be `source`.
pub fn copy(card: &Card, source: In, out: Out) -> Result<Plan> {
    if out.is_empty() {
        return Ok(Plan::empty());
    }
    validate::convertible(card, source.dtype(), &out)?;
    validate::whole_bytes(&source)?;
    validate::whole_bytes(&out)?;
    let converts = source.dtype() != out.dtype();
    plan(card, (source, Overwrites(out)), converts, |(source, mut out)| out.copy_from(&source))
}

/// [`copy`], where the card runs no kernel but its final copy.
pub fn unchanged(card: &Card, source: In, out: Out) -> Result<Plan> {
    let reuse = validate::reuse_after_copy(card, &source, &out);
    Ok(copy(card, source, out)?.with_reuse(reuse))
}

/// Plans setting every element of `out` to `value`, converted to its type.
pub fn constant(card: &Card, value: Element, out: Out) -> Result<Plan> {
    if out.is_empty() {
        return Ok(Plan::empty());
    }
    validate::whole_bytes(&out)?;
    let dtype = if Dtypes::CONVERTIBLE.contains(out.dtype()) { out.dtype() } else { working_type(out.dtype()) };
    validate::convertible(card, if dtype == out.dtype() { dtype } else { DataType::ACL_FLOAT }, &out)?;
    let value = Constant::new(convert_element(value, dtype));
    rearrange(card, out, move |mut out| out.copy_from(&value.view()))
}

/// Operands of [`whole`].
pub trait Group: 'static {
    type Slots: Send + Sync;
    type Bound<'a>;

    fn declare(self, operands: &mut Operands) -> Self::Slots;
    fn bind<'a>(slots: &Self::Slots, launch: &'a Launch<'a>, done: &'a RefCell<Done>) -> Self::Bound<'a>;
}

impl Group for In {
    type Slots = InSlot;
    type Bound<'a> = Tensor<'a>;

    fn declare(self, operands: &mut Operands) -> InSlot {
        operands.reads(self)
    }

    fn bind<'a>(slot: &InSlot, launch: &'a Launch<'a>, _: &'a RefCell<Done>) -> Tensor<'a> {
        Tensor { view: launch[*slot].clone(), tuning: launch.tuning }
    }
}

macro_rules! target {
    ($type:ty, |$out:ident, $operands:ident| $declare:expr) => {
        impl Group for $type {
            type Slots = OutSlot;
            type Bound<'a> = Target<'a>;

            fn declare(self, $operands: &mut Operands) -> OutSlot {
                let $out = self;
                $declare
            }

            fn bind<'a>(slot: &OutSlot, launch: &'a Launch<'a>, _: &'a RefCell<Done>) -> Target<'a> {
                Target { view: launch[*slot].clone(), tuning: launch.tuning }
            }
        }
    };
}

/// An output that may be, element for element, any input that comes before it.
pub struct Overwrites(pub Out);

target!(Overwrites, |out, operands| operands.overwrites(out.0, 0..operands.all().len()));
target!(Out, |out, operands| operands.writes(out));
target!(InOut, |target, operands| operands.updates(target));

/// An output whose shape the data decides. Like the card, it is written as if it were contiguous.
pub struct Resized(pub Out);

/// The room that the program gave a [`Resized`] output.
pub struct Room<'a> {
    name: &'static str,
    slot: OutSlot,
    target: Target<'a>,
    done: &'a RefCell<Done>,
}

impl Room<'_> {
    /// Gives the output its shape.
    pub fn shaped(&mut self, dims: &[usize]) -> Result<Target<'_>> {
        let (name, needed, room) = (self.name, dims.iter().product::<usize>(), self.target.element_count());
        if needed > room {
            let message = format!("{name} has {room} elements; the result has shape {dims:?} and needs {needed}");
            return Err(Finding::new(Kind::OutOfBounds, message).refuse(ACL_ERROR_RT_VECTOR_CORE_EXCEPTION));
        }
        self.done.borrow_mut().shapes.push((self.slot, Dims::from_slice(dims)));
        Ok(self.target.part(|all| all.restrided(dims, &dense_strides(dims), 0)))
    }
}

impl Group for Resized {
    type Slots = (&'static str, OutSlot);
    type Bound<'a> = Room<'a>;

    fn declare(self, operands: &mut Operands) -> Self::Slots {
        (self.0.name, operands.resizes(self.0.flattened()))
    }

    fn bind<'a>(&(name, slot): &Self::Slots, launch: &'a Launch<'a>, done: &'a RefCell<Done>) -> Room<'a> {
        Room { name, slot, target: Out::bind(&slot, launch, done), done }
    }
}

macro_rules! container {
    ([$($generics:tt)*] $type:ty, $slots:ty, $bound:ty, |$all:ident, $each:ident| $map:expr, $map_borrowed:expr) => {
        impl<G: Group, $($generics)*> Group for $type {
            type Slots = $slots;
            type Bound<'a> = $bound;

            fn declare(self, operands: &mut Operands) -> $slots {
                let ($all, $each) = (self, |member: G| member.declare(operands));
                $map
            }

            fn bind<'a>($all: &$slots, launch: &'a Launch<'a>, done: &'a RefCell<Done>) -> $bound {
                let $each = |slots: &G::Slots| G::bind(slots, launch, done);
                $map_borrowed
            }
        }
    };
}

container!([] Option<G>, Option<G::Slots>, Option<G::Bound<'a>>, |it, each| it.map(each), it.as_ref().map(each));
container!([const N: usize] [G; N], [G::Slots; N], [G::Bound<'a>; N], |it, each| it.map(each), it.each_ref().map(each));
container!(
    [] Vec<G>, Vec<G::Slots>, Vec<G::Bound<'a>>,
    |it, each| it.into_iter().map(each).collect(), it.iter().map(each).collect()
);

macro_rules! tuple {
    ($($member:ident $place:tt),*) => {
        impl<$($member: Group),*> Group for ($($member,)*) {
            type Slots = ($($member::Slots,)*);
            type Bound<'a> = ($($member::Bound<'a>,)*);

            fn declare(self, operands: &mut Operands) -> Self::Slots {
                ($(self.$place.declare(operands),)*)
            }

            fn bind<'a>(slots: &Self::Slots, launch: &'a Launch<'a>, done: &'a RefCell<Done>) -> Self::Bound<'a> {
                ($($member::bind(&slots.$place, launch, done),)*)
            }
        }
    };
}

tuple!(A 0, B 1);
tuple!(A 0, B 1, C 2);
tuple!(A 0, B 1, C 2, D 3);
