//! Memory, and places in it.

use std::rc::Rc;

use super::Machine;
use super::knowledge::Known;
use crate::cpp::ast::{Expr, Name, Symbol};
use crate::symbolic::{Op, Term, index, int, ite, list, splice, unknown};

#[derive(Clone)]
pub struct State {
    /// The operator's outputs come first, then the variables.
    pub cells: Rc<Vec<Term>>,
    /// The conditions under which this point is reached. Those that only a failure would break are left out.
    pub path: Vec<Term>,
    pub known: Known,
    pub live: bool,
    /// Whether an error was logged on the way here, within this function.
    pub errored: bool,
}

impl State {
    pub fn new(cells: Vec<Term>) -> Self {
        Self { cells: Rc::new(cells), path: Vec::new(), known: Known::default(), live: true, errored: false }
    }

    pub fn load(&self, place: &Place) -> Term {
        let Some(cell) = self.cells.get(place.cell) else { return unknown("a pointer outlives its variable") };
        place.steps.iter().fold(cell.clone(), |value, step| descend(&value, step))
    }

    pub fn store(&mut self, place: &Place, value: Term) {
        if let Some(cell) = Rc::make_mut(&mut self.cells).get_mut(place.cell) {
            *cell = updated(cell, &place.steps, value);
        }
    }

    pub fn release_from(&mut self, cell: usize) {
        if self.cells.len() > cell {
            Rc::make_mut(&mut self.cells).truncate(cell);
        }
    }
}

/// One step into a value: a field, or an index.
fn descend(value: &Term, step: &Term) -> Term {
    let Op::Field(name) = step.op() else { return index(value, step) };
    match (value.parts(), &**name) {
        _ if value.is_platform() => value.clone(),
        ((Op::List, [first, _]), "first") => first.clone(),
        ((Op::List, [_, second]), "second") => second.clone(),
        ((Op::Ite, [condition, a, b]), _) => ite(condition, &descend(a, step), &descend(b, step)),
        _ => value.field(name).cloned().unwrap_or_else(|| unknown(&format!("the value of {name} is not followed"))),
    }
}

fn updated(old: &Term, steps: &[Term], value: Term) -> Term {
    let Some((step, rest)) = steps.split_first() else { return value };
    let inner = if rest.is_empty() { value } else { updated(&descend(old, step), rest, value) };
    match step.op() {
        Op::Field(name) => old.with_field(name, inner),
        _ => splice(old, step, &list(vec![inner])),
    }
}

#[derive(Clone, PartialEq)]
pub struct Place {
    pub cell: usize,
    pub steps: Vec<Term>,
}

impl Place {
    pub fn cell(cell: usize) -> Self {
        Self { cell, steps: Vec::new() }
    }

    pub fn then(&self, step: Term) -> Self {
        Self { cell: self.cell, steps: self.steps.iter().cloned().chain([step]).collect() }
    }

    pub fn field(&self, name: &str) -> Self {
        self.then(Term::leaf(Op::Field(name.into())))
    }

    pub fn pointer(&self) -> Term {
        Term::raw(Op::Pointer(self.cell), self.steps.clone())
    }
}

/// What an expression stands for.
#[derive(Clone)]
pub enum Operand {
    Place(Place),
    Value(Term),
}

impl Operand {
    pub fn then(&self, step: Term) -> Self {
        match self {
            Self::Place(place) => Self::Place(match step.op() {
                // A pair is kept as a list of two.
                Op::Field(name) if &**name == "first" => place.then(int(0)),
                Op::Field(name) if &**name == "second" => place.then(int(1)),
                _ => place.then(step),
            }),
            Self::Value(value) => Self::Value(descend(value, &step)),
        }
    }

    pub fn field(&self, name: &Symbol) -> Self {
        self.then(Term::leaf(Op::Field(name.clone())))
    }
}

/// A call with its arguments evaluated.
pub(super) struct Call<'e> {
    pub name: &'e Name,
    pub exprs: &'e [Expr],
    pub args: Vec<Operand>,
    pub must_succeed: bool,
}

impl Machine<'_> {
    pub(super) fn allocate(&mut self, value: Term) -> Place {
        Rc::make_mut(&mut self.state.cells).push(value);
        Place::cell(self.state.cells.len() - 1)
    }

    pub(super) fn load(&self, operand: &Operand) -> Term {
        self.state.known.refine(match operand {
            Operand::Place(place) => self.state.load(place),
            Operand::Value(value) => value.clone(),
        })
    }

    pub(super) fn load_all(&self, operands: &[Operand]) -> Vec<Term> {
        operands.iter().map(|operand| self.load(operand)).collect()
    }

    pub(super) fn store(&mut self, target: &Operand, value: Term) {
        let Operand::Place(place) = target else { return };
        if !self.is_running() {
            return;
        }
        if place.cell < self.world.outputs.len() {
            self.writes.push((place.cell, self.site(), value == list(Vec::new())));
        }
        self.state.store(place, value);
    }

    pub(super) fn place_of(&mut self, operand: Operand) -> Place {
        match operand {
            Operand::Place(place) => place,
            Operand::Value(value) => self.allocate(value),
        }
    }
}
