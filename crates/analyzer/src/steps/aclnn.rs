//! Step 4: the folder's aclnn entry points, and what the primary one demands.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use anyhow::Result;

use super::facts::{Facts, cited, is_subject, rank_range};
use super::mapping::{Link, is_tensor, map_parameters};
use super::notes::Notes;
use super::registration::{Registration, files_in};
use crate::cpp::ast::{Function, Type};
use crate::cpp::source::{Site, SourceFile, file_name, read_text};
use crate::eval::refusal::is_internal;
use crate::eval::{Machine, Outcome, Phase, Requirement, World, parameter_term};
use crate::model::{Aclnn, AclnnParam, DtypeSet, ParamType, Role};
use crate::platform::squash;
use crate::symbolic::{Op, Term, boolean, property, unknown};

const FIRST_PHASE: &str = "GetWorkspaceSize";

pub struct Api {
    pub files: Vec<Arc<SourceFile>>,
    /// The `GetWorkspaceSize` functions, by file name and line.
    pub entries: Vec<Arc<Function>>,
    /// Whether the build generates the API from the registration.
    pub is_generated: bool,
    primary: Option<EntryPoint>,
    others: Vec<EntryPoint>,
}

/// An entry point that has been run.
pub struct EntryPoint {
    pub function: Arc<Function>,
    pub links: Vec<Option<Link>>,
    /// The files whose functions it runs.
    pub files: Vec<Arc<SourceFile>>,
    facts: Facts,
    /// Why it was not followed to its end, if it was not.
    stopped: Option<String>,
    requirements: Vec<Requirement>,
    lost_checks: Vec<Site>,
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

fn run(world: &World, function: &Arc<Function>) -> Result<Outcome> {
    Machine::new(world, Phase::Aclnn, &function.site).run_entry_point(function)
}

pub fn reaches_operator(world: &World, function: &Arc<Function>) -> Result<bool> {
    run(world, function).map(|outcome| outcome.calls_operator || !outcome.launches.is_empty())
}

impl Api {
    pub fn read(world: &World) -> Result<Self> {
        let mut paths = Vec::new();
        for part in ["op_host/op_api", "op_api"] {
            paths.extend(files_in(&world.folder.join(part), |name| {
                name.starts_with("aclnn_") && name.ends_with(".cpp")
            })?);
        }
        paths.sort_by(|a, b| file_name(a).cmp(file_name(b)));
        let (mut files, mut entries) = (Vec::new(), Vec::new());
        for path in &paths {
            files.push(world.repository.source(path)?);
            let is_entry = |function: &&Arc<Function>| {
                function.body.is_some() && function.name.starts_with("aclnn") && function.name.ends_with(FIRST_PHASE)
            };
            let mut found: Vec<Arc<Function>> =
                world.repository.unit(path)?.functions.values().flatten().filter(is_entry).cloned().collect();
            found.sort_by_key(|function| (function.site.first, function.name.clone()));
            entries.extend(found);
        }
        let chosen = choose_primary(world, &entries)?;
        let primary = chosen.map(|function| EntryPoint::follow(world, function)).transpose()?;
        let rest = entries.iter().filter(|entry| chosen.is_none_or(|chosen| chosen.name != entry.name));
        let others = rest.map(|function| EntryPoint::follow(world, function)).collect::<Result<_>>()?;
        Ok(Self { files, entries, is_generated: build_generates_api(world)?, primary, others })
    }

    pub fn primary(&self) -> Option<&EntryPoint> {
        self.primary.as_ref()
    }

    pub fn describe(&self, registration: &Registration, notes: &mut Notes) -> Option<Aclnn> {
        let Some(primary) = &self.primary else {
            if self.is_generated {
                notes.leave_open(
                    "aclnn",
                    "the build generates the aclnn API, so there is no signature to read",
                    &registration.site,
                );
            } else if !self.entries.is_empty() {
                notes.leave_open(
                    "aclnn",
                    "no aclnn function of the folder is named after the operator or seen to launch it",
                    &registration.site,
                );
            }
            return None;
        };
        if let Some(reason) = &primary.stopped {
            notes.leave_open("aclnn.constraints", reason, &primary.site());
        }
        Some(primary.describe(registration, notes))
    }

    pub fn describe_others(&self, registration: &Registration, notes: &mut Notes) -> Vec<Aclnn> {
        self.others.iter().map(|other| other.describe(registration, notes)).collect()
    }
}

impl EntryPoint {
    fn follow(world: &World, function: &Arc<Function>) -> Result<Self> {
        let outcome = run(world, function)?;
        let (links, facts) =
            (map_parameters(world, function, &outcome), Facts::from_requirements(outcome.requirements.iter()));
        let Outcome { files, stopped, requirements, lost_checks, .. } = outcome;
        Ok(Self { function: function.clone(), links, files, facts, stopped, requirements, lost_checks })
    }

    fn site(&self) -> Site {
        Site::line(&self.function.site.file, self.function.site.first)
    }

    /// The status of each check that has a rule, if it is the same wherever the check is run from.
    fn statuses(&self, notes: &mut Notes) -> BTreeMap<String, i32> {
        let status_at = |site: &Site| {
            let is_there = |one: &&Requirement| Arc::ptr_eq(&one.site.file, &site.file) && one.site.first == site.first;
            let mut statuses = self.requirements.iter().filter(is_there).map(|one| one.status);
            statuses.next()?.filter(|&first| statuses.all(|status| status == Some(first)))
        };
        self.facts
            .0
            .iter()
            .filter_map(|fact| status_at(&fact.site).map(|status| (notes.cite(&fact.site), status)))
            .collect()
    }

    fn unmodelled(&self, notes: &mut Notes) -> Vec<String> {
        let passed_over =
            Facts::passed_over(&self.requirements).filter(|one| !is_internal(one.status)).map(|one| &one.site);
        let unwritten = self.facts.0.iter().filter(|fact| fact.text().is_none()).map(|fact| &fact.site);
        let whole = self.stopped.as_ref().map(|_| self.site());
        let sites = self.lost_checks.iter().chain(passed_over).chain(unwritten).chain(&whole);
        BTreeSet::from_iter(sites.map(|site| notes.cite(site))).into_iter().collect()
    }

    fn describe(&self, registration: &Registration, notes: &mut Notes) -> Aclnn {
        let (function, facts) = (&self.function, &self.facts);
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
            unmodelled: self.unmodelled(notes),
            source: notes.cite(&self.site()),
        }
    }
}

fn choose_primary<'e>(world: &World, entries: &'e [Arc<Function>]) -> Result<Option<&'e Arc<Function>>> {
    let op_name = file_name(world.folder);
    let named = |name: &str| entries.iter().find(|entry| squash(entry_name(entry)) == squash(&format!("aclnn{name}")));
    let in_own_file =
        || entries.iter().filter(|entry| file_name(&entry.site.file.path) == format!("aclnn_{op_name}.cpp"));
    let by_name = named(&world.op_type).or_else(|| {
        in_own_file().min_by_key(|entry| {
            (Some(&entry.name) != named(op_name).map(|own| &own.name), entry.name.contains("Inplace"))
        })
    });
    if by_name.is_some() {
        return Ok(by_name);
    }
    for entry in entries {
        if reaches_operator(world, entry)? {
            return Ok(Some(entry));
        }
    }
    Ok(None)
}

fn build_generates_api(world: &World) -> Result<bool> {
    for path in ["op_host/CMakeLists.txt", "CMakeLists.txt"]
        .map(|name| world.folder.join(name))
        .iter()
        .filter(|path| path.exists())
    {
        let text = read_text(path)?;
        let code = text.lines().filter_map(|line| line.split('#').next());
        let words: Vec<&str> =
            code.flat_map(|line| line.split([' ', '\t', '(', ')'])).filter(|word| !word.is_empty()).collect();
        if words.windows(2).any(|pair| pair == ["ACLNNTYPE", "aclnn"]) {
            return Ok(true);
        }
    }
    Ok(false)
}

impl EntryPoint {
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
        self.facts.dtypes(tensor).map(|(values, site)| DtypeSet { values, source: notes.cite(site) })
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
                Role::Output if squash(entry_name(&self.function)) != squash(&format!("aclnn{}", world.op_type)) => {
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
            // The entry point may cast and reformat, but it keeps a list of one dtype so.
            (Op::DtypeOf | Op::FormatOf, [tensor]) if !tensor.is(&Op::Index) => {
                Some(unknown("the entry point may convert it"))
            }
            _ => is_subject(part)
                .then(|| counterpart(part).map_or_else(|| unknown("the parameter is aclnn's own"), |(term, _)| term)),
        };
        let mut facts = Facts::default();
        self.facts.0.iter().for_each(|fact| facts.add(fact.condition.rewrite(&translate), &fact.site));
        facts
    }
}
