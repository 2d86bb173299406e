//! A local search for arguments that meet some demands. What it returns has been evaluated against all of them.

use fastrand::Rng;

use super::draw;
use super::expression::{Expr, Op, Scope};
use super::interface::Interface;
use super::repair::{Change, Repair};
use super::value::Value;

/// One in this many changes for the worse is made all the same, to get out of a dead end.
const SETBACK_ODDS: u8 = 6;
/// What a search starts with, and earns each time it gets further than before.
const STEPS: usize = 30;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Want {
    True,
    False,
    /// True, or without a value.
    NotFalse,
}

#[derive(Clone)]
pub struct Demand<'e> {
    expr: &'e Expr,
    want: Want,
    parameters: Vec<usize>,
    /// Its call of `registered`, if it has one.
    pub combination: Option<&'e Expr>,
}

impl<'e> Demand<'e> {
    pub fn new(expr: &'e Expr, want: Want) -> Demand<'e> {
        let mut parameters = expr.parameters();
        parameters.sort_unstable();
        parameters.dedup();
        let combination = expr.nodes().into_iter().find(|node| matches!(node.op, Op::Registered(_)));
        Demand { expr, want, parameters, combination }
    }

    pub fn is_met(&self, arguments: &[Value]) -> bool {
        let truth = Scope::new(arguments).holds(self.expr);
        truth.map_or(self.want == Want::NotFalse, |truth| truth == (self.want != Want::False))
    }
}

pub struct Search<'i> {
    pub interface: &'i Interface,
    pub rng: Rng,
}

impl Search<'_> {
    /// The first demand is the aim, which no change undoes once it is met.
    pub fn solve(&mut self, mut arguments: Vec<Value>, demands: &[Demand]) -> Option<Vec<Value>> {
        let mut met: Vec<bool> = demands.iter().map(|demand| demand.is_met(&arguments)).collect();
        let (mut steps_left, mut fewest) = (STEPS + 2 * demands.len(), usize::MAX);
        while steps_left > 0 {
            let unmet: Vec<usize> = (0..met.len()).filter(|&at| !met[at]).collect();
            let Some(&first) = unmet.first() else { return Some(arguments) };
            if unmet.len() < fewest {
                (steps_left, fewest) = (steps_left + STEPS, unmet.len());
            }
            steps_left -= 1;
            let chosen = if first == 0 || self.rng.bool() { first } else { self.rng.choice(unmet.iter().copied())? };
            let before = arguments.clone();
            let changed = self.change(&mut arguments, &demands[chosen]);
            let check = |(demand, &was): (&Demand, &bool)| {
                if demand.parameters.iter().any(|at| changed.contains(at)) { demand.is_met(&arguments) } else { was }
            };
            let now: Vec<bool> = demands.iter().zip(&met).map(check).collect();
            let is_no_worse = now.iter().filter(|&&met| !met).count() <= unmet.len();
            let is_taken = if met[0] == now[0] { is_no_worse || self.rng.u8(..SETBACK_ODDS) == 0 } else { now[0] };
            if is_taken {
                met = now;
            } else {
                arguments = before;
            }
        }
        None
    }

    /// Makes one guess toward meeting the demand, and says which parameters it changed.
    fn change(&mut self, arguments: &mut [Value], demand: &Demand) -> Vec<usize> {
        if let Some(combination) = demand.combination.filter(|_| demand.want != Want::False && self.rng.u8(..8) > 0) {
            return self.combine(arguments, combination);
        }
        let change = self.propose(arguments, demand);
        change.and_then(|change| self.apply(arguments, change)).into_iter().collect()
    }

    fn apply(&mut self, arguments: &mut [Value], (at, value): Change) -> Option<usize> {
        let value = if self.rng.u8(..4) > 0 { spread(&arguments[at], value) } else { value };
        arguments[at] = draw::conform(&self.interface.parameters[at], value)?;
        Some(at)
    }

    /// Gives all tensors the dtypes and formats of one registered combination, mostly one that is near.
    pub fn combine(&mut self, arguments: &mut [Value], combination: &Expr) -> Vec<usize> {
        let (Op::Registered(rows), operands) = combination.parts() else { return Vec::new() };
        let given: Vec<Value> =
            operands.iter().map(|own| Scope::new(arguments).value(own).unwrap_or(Value::None)).collect();
        let mut near: Vec<&Vec<Value>> = rows.iter().collect();
        let mut order: Vec<usize> = (0..given.len()).collect();
        self.rng.shuffle(&mut order);
        for &at in order.iter().take(self.rng.usize(..=order.len())) {
            let fits = |row: &&Vec<Value>| row.get(at).is_some_and(|own| own.admits(&given[at]));
            if near.iter().any(fits) {
                near.retain(fits);
            }
        }
        let mut changed = Vec::new();
        for ((operand, given), wanted) in operands.iter().zip(&given).zip(self.rng.choice(near).into_iter().flatten()) {
            if !wanted.admits(given) {
                let change = Repair { rng: &mut self.rng }.assign(&Scope::new(arguments), operand, wanted.clone());
                changed.extend(change.and_then(|change| self.apply(arguments, change)));
            }
        }
        changed
    }

    fn propose(&mut self, arguments: &[Value], demand: &Demand) -> Option<Change> {
        let (scope, mut repair) = (Scope::new(arguments), Repair { rng: &mut self.rng });
        if repair.rng.u8(..8) > 0
            && let Some(change) = repair.decide(&scope, demand.expr, demand.want != Want::False)
        {
            return Some(change);
        }
        // Where reasoning fails, shake a part of the rule, or draw one of its parameters anew.
        let mut parts = demand.expr.nodes();
        parts.retain(|part| matches!(part.op, Op::Parameter(_) | Op::Field(_)));
        let part = repair.rng.choice(parts)?;
        repair.disturb(&scope, part).or_else(|| {
            let at = self.rng.choice(part.parameters())?;
            Some((at, draw::argument(&self.interface.parameters[at], true, &mut self.rng)))
        })
    }
}

/// Makes a change to one tensor of a list to all that were like it, so that a long list takes one step.
fn spread(before: &Value, after: Value) -> Value {
    let spread = || {
        let (before, after) = (before.list()?, after.list().filter(|_| after.tensors().next().is_some())?);
        let (old, new) = before.iter().zip(after).find(|(old, new)| old != new)?;
        Some(Value::List(after.iter().map(|member| if member == old { new } else { member }.clone()).collect()))
    };
    spread().unwrap_or(after)
}
