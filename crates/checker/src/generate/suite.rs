//! The cases of one interface, and the status that the model supports for each.

use fastrand::Rng;

use super::draw;
use super::expression::{Expr, Field, Scope};
use super::goals::{Goal, Topic, goals};
use super::interface::{Interface, Kind};
use super::search::{Demand, Search, Want};
use super::value::Value;
use crate::case::{SUCCESS, Status};

/// How often a search starts afresh: for the first case, on which the others build, and for any other.
const FIRST_ATTEMPTS: usize = 100;
const ATTEMPTS: usize = 10;
/// With more rules than this, each search is slow and there are many, so they get fewer attempts.
const MANY_RULES: usize = 60;
/// A search does not start from a case with a longer list, which is slow to mend.
const SHORT_LIST: usize = 8;

#[derive(Clone)]
pub struct Draft {
    pub arguments: Vec<Value>,
    /// The outputs about whose shape the model says nothing.
    pub shapeless: Vec<usize>,
    /// Whether the model gives every size of every output.
    pub is_settled: bool,
    pub purpose: Purpose,
    pub source: String,
    pub status: Status,
}

#[derive(Clone)]
pub enum Purpose {
    Covers(String),
    Breaks(String),
}

#[derive(Default)]
pub struct Suite {
    pub legal: Vec<Draft>,
    pub illegal: Vec<Draft>,
    /// The goals and the rules for which the search found no case.
    pub uncovered: Vec<String>,
    pub unbroken: Vec<String>,
    /// The outputs whose shape was not settled in some case.
    pub unsettled: Vec<usize>,
    /// Whether no legal case keeps the assumptions.
    pub strays: bool,
}

struct Builder<'i> {
    search: Search<'i>,
    /// Rules often hold trivially for empty tensors, so these are kept out unless they are asked for.
    non_empty: &'i [Expr],
    /// Likewise for rank 0, as far as the rules allow.
    with_axes: &'i [Expr],
    suite: Suite,
}

fn demands<'e>(exprs: impl IntoIterator<Item = &'e Expr>, want: Want) -> Vec<Demand<'e>> {
    exprs.into_iter().map(|expr| Demand::new(expr, want)).collect()
}

/// There are no cases at all if no legal call is found.
pub fn build(interface: &Interface, seed: u64, extra: u32) -> Suite {
    let tensors = interface.parameters.iter().filter(|parameter| parameter.kind == Kind::Tensor);
    let non_empty = tensors.clone().flat_map(|own| {
        [own.each(|tensor| format!("prod({tensor}.shape) != 0"))]
            .into_iter()
            .chain(own.is_list.then(|| format!("len({}) != 0", own.name)))
    });
    let non_empty: Vec<Expr> = non_empty.flat_map(|text| interface.parse(&text)).collect();
    let shaped = tensors.filter(|own| !own.is_output && own.ranks.1 != Some(0));
    let with_axes: Vec<Expr> =
        shaped.flat_map(|own| interface.parse(&own.each(|tensor| format!("len({tensor}.shape) != 0")))).collect();
    let search = Search { interface, rng: Rng::with_seed(seed) };
    let mut builder = Builder { search, non_empty: &non_empty, with_axes: &with_axes, suite: Suite::default() };

    let anything = || Goal { text: "True".to_owned(), topic: Topic::Other };
    builder.cover(&anything(), FIRST_ATTEMPTS);
    if !builder.suite.legal.is_empty() {
        let attempts = (ATTEMPTS * MANY_RULES / interface.conditions().count().max(MANY_RULES)).max(2);
        goals(interface).iter().for_each(|goal| builder.cover(goal, attempts));
        (0..interface.rules.len()).for_each(|at| builder.break_rule(at, attempts));
        (0..extra).for_each(|_| builder.cover(&anything(), FIRST_ATTEMPTS));
    }
    builder.suite
}

impl Builder<'_> {
    /// Starts by turns from random arguments and from those of a legal case.
    fn find(&mut self, demands: &[Demand], attempts: std::ops::Range<usize>) -> Option<Vec<Value>> {
        let is_short =
            |draft: &Draft| draft.arguments.iter().filter_map(Value::list).all(|list| list.len() <= SHORT_LIST);
        attempts.into_iter().find_map(|attempt| {
            let Search { interface, rng } = &mut self.search;
            let earlier = rng
                .choice(&self.suite.legal)
                .filter(|draft| attempt % 2 == 1 && is_short(draft))
                .map(|draft| draft.arguments.clone());
            let is_fresh = earlier.is_none();
            let mut start = earlier.unwrap_or_else(|| draw::arguments(interface, rng));
            if is_fresh && attempt >= ATTEMPTS && attempt % 4 == 0 {
                draw::enlarge(interface, &mut start);
            }
            if let Some(combination) = demands.iter().find_map(|demand| demand.combination).filter(|_| is_fresh) {
                self.search.combine(&mut start, combination);
            }
            self.search.solve(start, demands)
        })
    }

    fn cover(&mut self, goal: &Goal, attempts: usize) {
        let interface = self.search.interface;
        let Ok(aim) = interface.parse(&goal.text) else { return self.suite.uncovered.push(goal.text.clone()) };
        let is_covered = |draft: &Draft| {
            Scope::new(&draft.arguments).holds(&aim) == Some(true) && draft.status == self.suite.legal[0].status
        };
        if goal.topic == Topic::Dtypes && self.suite.legal.iter().any(is_covered) {
            return;
        }
        let rules = interface.rules.iter().map(|rule| &rule.expr);
        let mut required =
            demands([&aim].into_iter().chain(rules).chain(&interface.summaries).chain(&interface.limits), Want::True);
        required.extend(demands(self.non_empty.iter().filter(|_| goal.topic != Topic::Empty), Want::NotFalse));
        // Where no success can be claimed, an assumption that has no value is no obstacle.
        let want = if interface.doubts.is_empty() { Want::True } else { Want::NotFalse };
        let assumed = [required.clone(), demands(&interface.assumptions, want)].concat();
        let ordinary = [assumed.clone(), demands(self.with_axes, Want::NotFalse)].concat();

        // Where the first search, which is the longest, has found no such call, a shorter one will not.
        let tries = if self.suite.strays { 0 } else { attempts };
        let sure = (goal.topic != Topic::RankZero).then(|| self.find(&ordinary, 0..tries / 2)).flatten();
        let sure = sure.or_else(|| self.find(&assumed, tries / 2..tries)).map(|arguments| (arguments, &assumed));
        self.suite.strays |= sure.is_none() && self.suite.legal.is_empty();
        let found = sure.or_else(|| {
            let attempts = if interface.assumptions.is_empty() { 0 } else { attempts };
            self.find(&required, 0..attempts).map(|arguments| (arguments, &required))
        });
        let Some((arguments, kept)) = found else { return self.suite.uncovered.push(goal.text.clone()) };
        let (unsettled, shapeless) = open_outputs(interface, &arguments, kept);
        let is_settled = unsettled.is_empty();
        let is_sure = kept.len() == assumed.len() && is_settled && interface.doubts.is_empty();
        self.suite.unsettled.extend(unsettled);
        self.suite.legal.push(Draft {
            arguments,
            shapeless,
            is_settled,
            purpose: Purpose::Covers(if aim.parameters().is_empty() {
                "a random call".to_owned()
            } else {
                goal.text.clone()
            }),
            source: interface.source.clone(),
            status: if is_sure { SUCCESS } else { Status::Unknown },
        });
    }

    fn break_rule(&mut self, at: usize, attempts: usize) {
        let interface = self.search.interface;
        let (earlier, [rule, later @ ..]) = interface.rules.split_at(at) else { return };
        // A later rule may lose its meaning, as a rule about a null tensor does, but it is never reached.
        let required = [
            demands([&rule.expr], Want::False),
            demands(earlier.iter().map(|rule| &rule.expr).chain(&interface.limits), Want::True),
            // A dtype or a format that is not allowed is in no combination either.
            demands(later.iter().map(|rule| &rule.expr).filter(|expr| !expr.is_about_combinations()), Want::NotFalse),
        ]
        .concat();
        let plain = [required.clone(), demands(self.non_empty, Want::NotFalse)].concat();
        let Some(arguments) = self.find(&plain, 1..2 * attempts).or_else(|| self.find(&required, 1..attempts)) else {
            return self.suite.unbroken.push(rule.text.clone());
        };
        let is_unmentioned = |at: &usize| !interface.has_rule_on(*at, Field::Shape);
        let is_empty = arguments.iter().flat_map(Value::tensors).any(|tensor| tensor.shape.contains(&0));
        self.suite.illegal.push(Draft {
            arguments,
            shapeless: self.suite.legal[0].shapeless.iter().copied().filter(is_unmentioned).collect(),
            is_settled: false,
            purpose: Purpose::Breaks(rule.text.clone()),
            source: rule.source.clone(),
            status: if is_empty && interface.skips_empty_calls { Status::Unknown } else { rule.status },
        });
    }
}

/// The outputs that could have another shape without any demand noticing, and those that could have any.
fn open_outputs(interface: &Interface, arguments: &[Value], demands: &[Demand]) -> (Vec<usize>, Vec<usize>) {
    let (mut unsettled, mut shapeless) = (Vec::new(), Vec::new());
    for at in (0..arguments.len()).filter(|&at| interface.parameters[at].is_output) {
        let Some(rank) = arguments[at].tensors().map(|tensor| tensor.shape.len()).max() else { continue };
        // One past the last axis stands for one more axis.
        let goes_unnoticed = |axis: usize| {
            let mut changed = arguments.to_vec();
            changed[at] = arguments[at].with_tensors(&|tensor| match tensor.shape.get_mut(axis) {
                Some(size) => *size += 1,
                None => tensor.shape.push(2),
            });
            demands.iter().all(|demand| demand.is_met(&changed))
        };
        unsettled.extend((0..=rank).any(goes_unnoticed).then_some(at));
        shapeless.extend((0..rank.max(1)).all(goes_unnoticed).then_some(at));
    }
    (unsettled, shapeless)
}
