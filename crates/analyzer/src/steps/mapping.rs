//! Which input, output or attribute each parameter of an aclnn entry point stands for.

use crate::cpp::ast::{Function, Variable};
use crate::eval::{Delivery, Launch, Outcome, World, origins};
use crate::model::Role;
use crate::platform::squash;
use crate::symbolic::{Op, Term, property};

#[derive(Clone, Copy)]
pub struct Link {
    pub role: Role,
    /// The position among the inputs, outputs or attributes.
    pub at: usize,
    /// Whether the value gets there unchanged, apart from its dtype, so that a check on one is a check on the other.
    pub unchanged: bool,
}

/// Whether an aclnn name such as `biasOptional` or `varRef` is the registration's name.
pub fn names_match(param: &str, registered: &str) -> bool {
    let bare = ["Optional", "Ref", "Out"].iter().fold(param, |name, suffix| name.strip_suffix(suffix).unwrap_or(name));
    [param, bare].iter().any(|name| squash(name) == squash(registered))
}

pub fn is_tensor(param: &Variable) -> bool {
    param.ty.name.starts_with("aclTensor")
}

/// Whether the caller passes it to be filled.
pub fn is_result(param: &Variable) -> bool {
    let named_out = param.name.trim_end_matches("Optional").ends_with("Out") && !param.name.starts_with("grad")
        || &*param.name == "out";
    is_tensor(param) && !param.name.ends_with("Ref") && (!param.ty.is_const || named_out)
}

fn param_name(term: &Term) -> Option<&str> {
    match term.op() {
        Op::Tensor(tensor) | Op::TensorList(tensor) => Some(&tensor.name),
        Op::Param(name, _) => Some(name),
        _ => None,
    }
}

/// Whether `value` is `origin` itself, but for its dtype and format, on every path on which it is given.
fn passes_unchanged(value: &Term, origin: &Term) -> bool {
    match value.parts() {
        (Op::Ite, [_, arms @ ..]) => arms.iter().all(|arm| arm.is(&Op::Null) || passes_unchanged(arm, origin)),
        (Op::Variant, [inner, shape, ..]) => passes_unchanged(inner, origin) && *shape == property(Op::ShapeOf, inner),
        (Op::Boxed | Op::Wrap | Op::Apply("float" | "int"), [inner, ..]) => passes_unchanged(inner, origin),
        (Op::Each, [.., members]) => matches!(members.args(), [member] if passes_unchanged(member, origin)),
        (Op::Index, [list, at]) => list == origin && matches!(at.op(), Op::Var(..)),
        _ => value == origin,
    }
}

fn keeps_shape(delivered: &Term, result: &Term) -> bool {
    let shape = property(Op::ShapeOf, delivered);
    !shape.is_opaque() && shape == property(Op::ShapeOf, result)
}

struct Mapper<'m> {
    world: &'m World<'m>,
    params: &'m [Variable],
    links: Vec<Option<Link>>,
}

impl Mapper<'_> {
    fn is_taken(&self, role: Role, at: usize) -> bool {
        self.links.iter().flatten().any(|link| (link.role, link.at) == (role, at))
    }

    fn link(&mut self, param: Option<usize>, link: Link) {
        if let Some(earlier) = param.and_then(|param| self.links[param].as_mut())
            && (earlier.role, earlier.at) == (link.role, link.at)
        {
            earlier.unchanged &= link.unchanged;
        }
        if let Some(param) = param.filter(|&param| self.links[param].is_none() && !self.is_taken(link.role, link.at)) {
            self.links[param] = Some(link);
        }
    }

    /// The one parameter that a value is made from.
    fn source(&self, value: &Term) -> Option<(usize, Term)> {
        let sources: Vec<Term> = origins(value).into_iter().filter(|origin| param_name(origin).is_some()).collect();
        let [only] = &sources[..] else { return None };
        Some((self.params.iter().position(|param| Some(&*param.name) == param_name(only))?, only.clone()))
    }

    fn follow_arguments(&mut self, role: Role, values: &[Term], count: usize) {
        for (at, value) in values.iter().enumerate().take(count) {
            if let Some((param, origin)) = self.source(value) {
                self.link(Some(param), Link { role, at, unchanged: passes_unchanged(value, &origin) });
            }
        }
    }

    fn follow_results(&mut self, launch: &Launch, copies: &[Delivery], count: usize) {
        for (at, result) in launch.outputs.iter().enumerate().take(count) {
            for made in origins(result).iter().filter(|origin| param_name(origin).is_none()) {
                for Delivery { from, to, .. } in copies.iter().filter(|copy| origins(&copy.from).contains(made)) {
                    let Some((param, origin)) = self.source(to) else { continue };
                    let unchanged = keeps_shape(from, result) && passes_unchanged(to, &origin);
                    self.link(Some(param), Link { role: Role::Output, at, unchanged });
                }
            }
        }
        self.follow_arguments(Role::Output, &launch.outputs, count);
    }

    fn match_names<'n>(&mut self, role: Role, names: impl Iterator<Item = &'n str>, unchanged: bool) {
        let outputs = &self.world.outputs;
        for (at, name) in names.enumerate() {
            let suits = |param: &Variable| match role {
                // A tensor that is written can be an input only if the operator overwrites that input.
                Role::Input if is_result(param) => {
                    !param.name.contains("Out")
                        && (outputs.is_empty() || outputs.iter().any(|output| &*output.name == name))
                }
                Role::Input => true,
                Role::Output => is_tensor(param),
                _ => !is_tensor(param),
            };
            let found = (0..self.params.len()).find(|&p| {
                self.links[p].is_none() && suits(&self.params[p]) && names_match(&self.params[p].name, name)
            });
            self.link(found, Link { role, at, unchanged });
        }
    }
}

/// One entry for each parameter: traced through the operator's launch where that is seen, else matched by name.
pub fn map_parameters(world: &World, entry: &Function, outcome: &Outcome) -> Vec<Option<Link>> {
    let mut mapper = Mapper { world, params: &entry.params, links: vec![None; entry.params.len()] };
    for launch in &outcome.launches {
        mapper.follow_arguments(Role::Input, &launch.inputs, world.inputs.len());
        mapper.follow_arguments(Role::Attribute, &launch.attributes, world.attributes.len());
    }
    for launch in &outcome.launches {
        mapper.follow_results(launch, &outcome.deliveries, world.outputs.len());
    }
    // Where a launch is seen and a parameter is not traced to it, the value is changed on the way.
    // Where none is seen, it may be if the entry point changes the shape of any tensor.
    let untraced = outcome.launches.is_empty() && !outcome.rearranges;
    mapper.match_names(Role::Input, world.inputs.iter().map(|slot| &*slot.name), untraced);
    mapper.match_names(Role::Attribute, world.attributes.iter().map(|(name, _)| &**name), untraced);
    mapper.match_names(Role::Output, world.outputs.iter().map(|slot| &*slot.name), false);
    let results: Vec<usize> = (0..entry.params.len()).filter(|&at| is_result(&entry.params[at])).collect();
    if let ([only], 1) = (&results[..], world.outputs.len()) {
        mapper.link(
            Some(*only).filter(|&only| mapper.links[only].is_none()),
            Link { role: Role::Output, at: 0, unchanged: false },
        );
    }
    mapper.links
}
