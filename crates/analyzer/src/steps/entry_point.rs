//! One aclnn entry point: what its run shows that it demands, and how its parameters reach the operator.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::Result;

use super::bounds::rank_range;
use super::demands::Demands;
use super::facts::{Facts, cited};
use super::launch::{Host, Translation};
use super::mapping::{Link, is_tensor, map_parameters};
use super::notes::Notes;
use super::registration::Registration;
use crate::cpp::ast::{Function, Type};
use crate::cpp::source::Site;
use crate::eval::{Gap, Launch, Machine, Outcome, Phase, Requirement, World, parameter_term};
use crate::model::{Aclnn, AclnnParam, DtypeSet, ParamType, Role};
use crate::platform::squash;
use crate::symbolic::{Op, Term, boolean, is_subject, property, unknown};

pub const FIRST_PHASE: &str = "GetWorkspaceSize";

/// An entry point that has been run.
pub struct EntryPoint {
    pub function: Arc<Function>,
    pub links: Vec<Option<Link>>,
    pub functions: Vec<Arc<Function>>,
    pub launches: Vec<Launch>,
    pub reaches_operator: bool,
    /// By its own checks.
    pub demands: Demands,
    /// By the operator that it launches; `None` if no launch is seen.
    operator: Option<Demands>,
    requirements: Vec<Requirement>,
}

/// `aclnnAdd` for `aclnnAddGetWorkspaceSize`.
pub fn entry_name(function: &Function) -> &str {
    function.name.strip_suffix(FIRST_PHASE).unwrap_or(&function.name)
}

pub fn c_type(ty: &Type) -> String {
    let reference = if ty.is_reference { "&" } else { "" };
    let pointers = usize::from(ty.pointers) + usize::from(ty.extent.is_some());
    format!("{}{}{}{reference}", if ty.is_const { "const " } else { "" }, ty.name, "*".repeat(pointers))
}

pub fn run(world: &World, function: &Arc<Function>) -> Result<Outcome> {
    Machine::new(world, Phase::Aclnn, &function.site).run_entry_point(function)
}

impl EntryPoint {
    pub fn follow(host: &Host, function: &Arc<Function>) -> Result<Self> {
        let outcome = run(host.world, function)?;
        let (links, translation) = (map_parameters(host.world, function, &outcome), Translation::of(host, &outcome));
        let Outcome { functions, stopped, mut requirements, mut lost_checks, launches, calls_operator, .. } = outcome;
        for one in &mut requirements {
            one.guard.iter_mut().chain([&mut one.condition]).for_each(|part| *part = translation.resolve(part));
        }
        let site = function.site.first_line();
        lost_checks.extend(stopped.map(|reason| Gap::new(&site, reason)));
        Ok(Self {
            function: function.clone(),
            links,
            functions,
            reaches_operator: calls_operator || !launches.is_empty(),
            demands: Demands::new(&requirements, lost_checks),
            operator: (!launches.is_empty()).then_some(translation.demands),
            launches,
            requirements,
        })
    }

    pub fn is_named(&self, operator: &str) -> bool {
        squash(entry_name(&self.function)) == squash(&format!("aclnn{operator}"))
    }

    fn site(&self) -> Site {
        self.function.site.first_line()
    }

    /// The status of each check that has a rule, if it is the same wherever the check is run from.
    fn statuses(&self, notes: &mut Notes) -> BTreeMap<String, i32> {
        let status_at = |site: &Site| {
            let is_there = |one: &&Requirement| Arc::ptr_eq(&one.site.file, &site.file) && one.site.first == site.first;
            let mut statuses = self.requirements.iter().filter(is_there).map(|one| one.status);
            statuses.next()?.filter(|&first| statuses.all(|status| status == Some(first)))
        };
        self.demands
            .facts
            .0
            .iter()
            .filter_map(|fact| status_at(&fact.site).map(|status| (notes.cite(&fact.site), status)))
            .collect()
    }

    pub fn describe(&self, field: &str, registration: &Registration, notes: &mut Notes) -> Aclnn {
        if self.operator.is_none() {
            notes.leave_open(format!("{field}.operator"), "it is not seen to launch the operator", &self.site());
        }
        let (function, facts) = (&self.function, &self.demands.facts);
        let mut params = Vec::new();
        for (at, (param, link)) in function.params.iter().zip(&self.links).enumerate() {
            let subject = parameter_term(param);
            let present = subject.as_ref().map(|subject| property(Op::Present, subject));
            let tensor = subject.filter(|_| is_tensor(param));
            let bounds = tensor
                .as_ref()
                .and_then(|tensor| facts.ranks(tensor))
                .filter(|bounds| bounds.least.or(bounds.most).is_some());
            params.push(AclnnParam {
                name: param.name.to_string(),
                c_type: c_type(&param.ty),
                role: match link {
                    Some(link) => link.role,
                    None if &*param.ty.name == "aclOpExecutor" => Role::Executor,
                    None if at + 2 == function.params.len() && param.ty.pointers == 1 => Role::WorkspaceSize,
                    None => Role::AclnnOnly,
                },
                maps_to: link.map(|link| match link.role {
                    Role::Input => registration.inputs[link.at].name.to_string(),
                    Role::Output => registration.outputs[link.at].name.to_string(),
                    _ => registration.attributes[link.at].name.to_string(),
                }),
                dtypes: tensor.and_then(|tensor| self.dtypes_of(&tensor, notes)),
                rank: bounds.map(|bounds| rank_range(&bounds, notes)),
                null_check: facts
                    .0
                    .iter()
                    .find(|fact| Some(&fact.condition) == present.as_ref())
                    .map(|fact| notes.cite(&fact.site)),
            });
        }
        let remaining = facts.0.iter().filter(|fact| !fact.condition.is(&Op::Present));
        Aclnn {
            name: entry_name(function).to_owned(),
            params,
            constraints: remaining.filter_map(|fact| cited(fact, notes)).collect(),
            statuses: self.statuses(notes),
            unmodelled: self.demands.unmodelled(&format!("{field}.constraints"), notes),
            operator: self.operator.as_ref().map(|demands| demands.describe(&format!("{field}.operator"), notes)),
            source: notes.cite(&self.site()),
        }
    }

    fn position_of_input(&self, input: usize) -> Option<usize> {
        self.links.iter().position(|link| link.is_some_and(|link| (link.role, link.at) == (Role::Input, input)))
    }

    pub fn param_of_input(&self, input: usize) -> Option<&str> {
        Some(&self.function.params[self.position_of_input(input)?].name)
    }

    pub fn dtypes_of_input(&self, input: usize, notes: &mut Notes) -> Option<DtypeSet> {
        self.dtypes_of(&parameter_term(&self.function.params[self.position_of_input(input)?])?, notes)
    }

    fn dtypes_of(&self, tensor: &Term, notes: &mut Notes) -> Option<DtypeSet> {
        self.demands.facts.dtypes(tensor).map(|(values, site)| DtypeSet { values, source: notes.cite(site) })
    }

    /// Its facts, over the registration's names. A fact about a parameter that has none there is left out.
    pub fn facts_about_slots(&self, world: &World) -> Facts {
        let counterpart = |subject: &Term| {
            let at = self.function.params.iter().position(|param| parameter_term(param).as_ref() == Some(subject))?;
            let link = self.links[at].filter(|link| link.unchanged)?;
            let (term, is_optional) = match link.role {
                Role::Input => {
                    (world.inputs[link.at].term(false), world.inputs[link.at].param_type == ParamType::Optional)
                }
                // An entry point of another name may use a special case of the operator, whose result says nothing general.
                Role::Output if !self.is_named(&world.op_type) => {
                    return None;
                }
                Role::Output => (world.outputs[link.at].term(true), false),
                _ => (Term::leaf(Op::Param(world.attributes[link.at].0.clone(), world.attributes[link.at].1)), false),
            };
            (std::mem::discriminant(term.op()) == std::mem::discriminant(subject.op())).then_some((term, is_optional))
        };
        let translate = |part: &Term| match part.parts() {
            (Op::Present, [subject]) => Some(match counterpart(subject) {
                Some((term, true)) => property(Op::Present, &term),
                Some((_, false)) => boolean(true),
                None => unknown("the parameter is aclnn's own"),
            }),
            (Op::Computed(_), _) => Some(unknown("it is a tensor of the entry point's")),
            // The entry point may cast and reformat, but it keeps a list of one dtype so.
            (Op::DtypeOf | Op::FormatOf, [tensor]) if !tensor.is(&Op::Index) => {
                Some(unknown("the entry point may convert it"))
            }
            _ => is_subject(part)
                .then(|| counterpart(part).map_or_else(|| unknown("the parameter is aclnn's own"), |(term, _)| term)),
        };
        let mut facts = Facts::default();
        self.demands.facts.0.iter().for_each(|fact| facts.add(fact.condition.rewrite(&translate), &fact.site));
        facts
    }
}
