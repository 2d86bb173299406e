//! What the operator demands of an entry point's caller: its rules, with each launch's arguments put in.

use super::demands::Demands;
use super::registration::Registration;
use crate::cpp::source::Site;
use crate::eval::{Gap, Launch, Outcome, World};
use crate::model::ParamType;
use crate::platform::{AICPU, plain_formats};
use crate::symbolic::tidy::settle;
use crate::symbolic::*;

/// Past this many, no search finds a call that keeps them all.
const MAX_CONSTRAINTS: usize = 300;

/// The operator behind the entry points.
pub struct Host<'h> {
    pub world: &'h World<'h>,
    pub registration: &'h Registration,
    pub has_combinations: bool,
    pub inference: Option<&'h Demands>,
    pub tiling: Option<&'h Demands>,
    /// For each output, the formula that inference gives it.
    pub shapes: Vec<Option<(Term, Site)>>,
}

pub struct Translation<'t> {
    host: &'t Host<'t>,
    pub demands: Demands,
    /// The shapes of the tensors that were allocated for inference to size.
    inferred: Vec<(Term, Term)>,
}

/// The shape of an argument, which for a generated function may be an array in place of a tensor.
pub fn as_tensor(argument: &Term) -> Term {
    let given = when_given(argument);
    let is_array = is_sequence(given) && !given.is_unknown() && given.find(&is_list_or_tensor).is_none();
    if is_array { host_tensor(given, null()) } else { given.clone() }
}

fn is_list_or_tensor(term: &Term) -> bool {
    matches!(term.op(), Op::TensorList(_)) || is_tensor(term)
}

fn default_value(default: &serde_json::Value) -> Option<Term> {
    use serde_json::Value::*;
    Some(match default {
        Bool(value) => boolean(*value),
        Number(value) => value.as_i64().map(int).or(value.as_f64().map(float))?,
        String(value) => text(value),
        Array(items) => list(items.iter().map(default_value).collect::<Option<_>>()?),
        Null | Object(_) => return None,
    })
}

impl<'t> Translation<'t> {
    pub fn of(host: &'t Host<'t>, outcome: &Outcome) -> Self {
        let mut translation = Self { host, demands: Demands::default(), inferred: Vec::new() };
        outcome.launches.iter().for_each(|launch| translation.follow(launch));
        for one in &outcome.deliveries {
            for same in [Op::ShapeOf, Op::DtypeOf] {
                let [to, from] = [&one.to, &one.from].map(|tensor| property(same.clone(), tensor));
                translation.demand(&one.guard, &eq(&to, &from), &one.site);
            }
        }
        outcome.internal.iter().for_each(|one| translation.demand(&one.guard, &one.condition, &one.site));
        outcome.detours.iter().for_each(|(guard, gap)| translation.avoid(guard, gap.clone()));
        translation
    }

    /// The term with the shapes that inference gives filled in.
    pub fn resolve(&self, term: &Term) -> Term {
        if self.inferred.is_empty() {
            return term.clone();
        }
        term.rewrite(&|part| self.inferred.iter().find(|(open, _)| open == part).map(|(_, shape)| shape.clone()))
    }

    /// The ways not to get here. Leaving out one that is not known only makes a demand stricter.
    fn escapes(&self, guard: &[Term]) -> Vec<Term> {
        let parts = guard.iter().flat_map(|part| operands(&Op::And, part));
        // A call with an empty tensor often returns early. It is held to the same rules all the same.
        parts
            .map(|part| not(&self.resolve(part)))
            .filter(|part| !part.is_opaque() && !is_about_emptiness(part))
            .collect()
    }

    fn demand(&mut self, guard: &[Term], condition: &Term, site: &Site) {
        for part in operands(&Op::And, &self.resolve(condition)).iter().filter(|part| part.as_bool() != Some(true)) {
            match part.why_opaque().or((part.as_bool() == Some(false)).then_some("the launch never keeps this rule")) {
                Some(reason) => self.avoid(guard, Gap::new(site, reason)),
                None => self.demands.facts.add(or([self.escapes(guard), vec![settle(part)]].concat()), site),
            }
        }
    }

    /// Only a call that does not get here can be sure of success.
    fn avoid(&mut self, guard: &[Term], gap: Gap) {
        let escapes = or(self.escapes(guard));
        match escapes.as_bool() {
            Some(false) => self.demands.gaps.push(gap),
            _ => self.demands.facts.add(escapes, &gap.site),
        }
    }

    fn follow(&mut self, launch: &Launch) {
        let (Host { world, registration, inference, tiling, shapes, .. }, guard) = (self.host, &launch.guard);
        let mut is_inferred = false;
        for (output, shape) in launch.outputs.iter().zip(shapes) {
            let own = property(Op::ShapeOf, &as_tensor(output));
            let is_open = matches!(own.parts(), (Op::ShapeOf, [tensor]) if matches!(tensor.op(), Op::Computed(_)));
            is_inferred |= is_open;
            match (shape.as_ref().map(|(shape, site)| (self.put_in(launch, shape), site)), is_open) {
                (Some((shape, _)), true) => self.inferred.push((own, self.resolve(&shape))),
                (None, true) => self.inferred.push((own, unknown("there is no formula for the result's shape"))),
                (Some((shape, site)), false) if is_tensor(output) => self.demand(guard, &eq(&own, &shape), site),
                (Some((shapes, site)), false) => self.demand_shapes_of_list(guard, when_given(output), &shapes, site),
                (None, false) => {}
            }
        }
        let is_for_ai_cpu = world.soc == AICPU;
        if launch.on_ai_cpu != is_for_ai_cpu {
            return self.avoid(guard, Gap::new(&launch.site, "the kernel that it launches is not the registered one"));
        }
        self.demand_registration(launch);
        for fact in [inference, tiling].into_iter().flatten().flat_map(|demands| &demands.facts.0) {
            match fact.text().filter(|_| self.demands.facts.0.len() < MAX_CONSTRAINTS) {
                Some(_) => self.demand(guard, &self.put_in(launch, &fact.condition), &fact.site),
                None => self.demands.gaps.push(Gap::new(&fact.site, "the operator has a check that is not followed")),
            }
        }
        let gaps = [inference.filter(|_| is_inferred), *tiling].into_iter().flatten().flat_map(|demands| &demands.gaps);
        self.demands.gaps.extend(gaps.map(|gap| Gap::new(&gap.site, "the operator has a check that is not followed")));
        if tiling.is_none() && !is_for_ai_cpu {
            self.demands.gaps.push(Gap::new(&registration.site, "no tiling was found"));
        }
    }

    fn demand_shapes_of_list(&mut self, guard: &[Term], tensors: &Term, shapes: &Term, site: &Site) {
        let at = Term::leaf(Op::Var(0, true));
        let is_so = eq(&property(Op::ShapeOf, &index(tensors, &at)), &index(shapes, &at));
        if !tensors.is(&Op::Null) {
            self.demand(
                guard,
                &and(vec![eq(&len(tensors), &len(shapes)), all(&at, &int(0), &len(shapes), &is_so)]),
                site,
            );
        }
    }

    /// Each tensor is given if it must be, and together they are of a registered combination.
    fn demand_registration(&mut self, launch: &Launch) {
        let registration = self.host.registration;
        let absent = null();
        let sides = [(&registration.inputs, &launch.inputs), (&registration.outputs, &launch.outputs)];
        let (mut dtypes, mut formats) = (Vec::new(), Vec::new());
        for (slot, argument) in sides
            .into_iter()
            .flat_map(|(slots, given)| slots.iter().zip(given.iter().chain(std::iter::repeat(&absent))))
        {
            let (is_given, tensor) = (truth(argument), as_tensor(argument));
            let is_list = slot.param_type == ParamType::Dynamic;
            let at = Term::leaf(Op::Var(0, true));
            let of_member =
                |op: Op, at: &Term| property(op, &if is_list { index(&tensor, at) } else { tensor.clone() });
            if slot.param_type == ParamType::Required {
                self.demand(&launch.guard, &is_given, &slot.site);
            }
            for (op, allowed, column) in
                [(Op::DtypeOf, &slot.dtypes, &mut dtypes), (Op::FormatOf, &slot.formats, &mut formats)]
            {
                let first = ite(&is_given, &of_member(op.clone(), &int(0)), &null());
                // A kernel that is built for ND alone is also chosen for the formats that only name the axes.
                let is_plain = op == Op::FormatOf && slot.format_names() == ["ND"];
                let plain = plain_formats();
                let allowed = if is_plain { &plain } else { allowed };
                if allowed.is_empty() && op == Op::DtypeOf {
                    self.demands.gaps.push(Gap::new(&slot.site, "the registered dtypes are not known"));
                } else if !allowed.is_empty() && !first.is(&Op::Null) {
                    let own = of_member(op.clone(), &int(0));
                    let mut rules = vec![or(allowed.iter().map(|name| eq(&own, &enumerator(name))).collect())];
                    rules.extend(is_list.then(|| all(&at, &int(0), &len(&tensor), &eq(&of_member(op, &at), &own))));
                    let guard = [&launch.guard[..], std::slice::from_ref(&is_given)].concat();
                    self.demand(&guard, &and(rules), &slot.site);
                }
                column.push(if is_plain { null() } else { first });
            }
        }
        if self.host.has_combinations {
            let registered = Term::raw(Op::Apply("registered"), vec![list(dtypes), list(formats)]);
            self.demand(&launch.guard, &registered, &registration.site);
        }
    }

    /// A term over the registration's names, as one over the entry point's.
    fn put_in(&self, launch: &Launch, term: &Term) -> Term {
        let world = self.host.world;
        let argument = |subject: &Term| {
            let sides = [(&world.inputs, &launch.inputs, false), (&world.outputs, &launch.outputs, true)];
            sides.into_iter().find_map(|(slots, given, is_output)| {
                let at = slots.iter().position(|slot| slot.term(is_output) == *subject)?;
                Some(given.get(at).cloned().unwrap_or_else(null))
            })
        };
        term.rewrite(&|part| match part.parts() {
            (Op::Present, [subject]) => Some(truth(&argument(subject)?)),
            (op @ (Op::ShapeOf | Op::DtypeOf | Op::FormatOf | Op::DataOf | Op::ScalarOf), [tensor]) => {
                let value = property(op.clone(), &self.put_in(launch, tensor));
                Some(if value.is(&Op::Null) { unknown("the dtype of an array is not followed") } else { value })
            }
            (Op::Tensor(_) | Op::TensorList(_), _) => Some(as_tensor(&argument(part)?)),
            (Op::Param(name, _), _) => {
                let at = world.attributes.iter().position(|(own, _)| own == name)?;
                let given = launch.attributes.get(at).map(when_given).filter(|given| !given.is(&Op::Null)).cloned();
                let default = || default_value(self.host.registration.attributes[at].default.as_ref()?);
                Some(given.or_else(default).unwrap_or_else(|| unknown("an attribute is not passed")))
            }
            _ => None,
        })
    }
}

/// Whether a condition holds only if some tensor is empty, as the one for an early return does.
fn is_about_emptiness(condition: &Term) -> bool {
    match condition.parts() {
        (Op::Eq, [count, zero]) => count.is(&Op::Apply("prod")) && *zero == int(0),
        (Op::And, parts) => parts.iter().any(is_about_emptiness),
        (Op::Or, parts) => parts.iter().all(is_about_emptiness),
        _ => false,
    }
}
