//! Step 1: the registration, which is the authority on names, count and order.

mod reader;
mod slot;

use std::fmt;

use anyhow::{Result, bail};

use crate::cpp::ast::{Expr, Symbol};
use crate::cpp::source::Site;
use crate::discovery::Operator;
use crate::eval::{self, ATTRIBUTE, CONFIG, INPUT, Machine, OUTPUT, Phase, World};
use crate::platform::{self, AICPU};
use crate::repository::Repository;
use crate::symbolic::{Op, Term};
use crate::target::Target;
use reader::{Reader, entries};

pub use slot::{Attribute, Slot};

pub struct Registration {
    pub op_type: Symbol,
    pub soc: String,
    pub inputs: Vec<Slot>,
    pub outputs: Vec<Slot>,
    pub attributes: Vec<Attribute>,
    /// Every registered SoC with the slots that it has, inputs first.
    pub socs: Vec<(String, Vec<Slot>)>,
    /// The functions that it names itself, each with the method that it hands them to, such as `SetTiling`.
    pub callbacks: Vec<(Symbol, Expr, Site)>,
    /// The `OP_ADD` line.
    pub site: Site,
}

/// The operator exists, but not on the platform asked for.
#[derive(Debug)]
pub struct NotRegistered(String);

impl fmt::Display for NotRegistered {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for NotRegistered {}

impl Registration {
    pub fn world<'a>(&self, repository: &'a Repository, operator: &'a Operator) -> World<'a> {
        let slot = |slot: &Slot| {
            let mut dtypes = slot.dtypes.clone();
            dtypes.sort();
            dtypes.dedup();
            eval::Slot { name: slot.name.clone(), param_type: slot.param_type, dtypes }
        };
        World {
            soc: self.soc.clone(),
            inputs: self.inputs.iter().map(slot).collect(),
            outputs: self.outputs.iter().map(slot).collect(),
            attributes: self.attributes.iter().map(|attribute| (attribute.name.clone(), attribute.sort())).collect(),
            ..empty_world(repository, operator)
        }
    }
}

fn empty_world<'a>(repository: &'a Repository, operator: &'a Operator) -> World<'a> {
    World {
        repository,
        folder: &operator.folder,
        op_name: &operator.name,
        op_type: operator.op_type.clone(),
        soc: String::new(),
        inputs: Vec::new(),
        outputs: Vec::new(),
        attributes: Vec::new(),
    }
}

pub fn read(repository: &Repository, found: &Operator, target: &Target) -> Result<Registration> {
    let (op_type, site, path) = (&*found.op_type, &found.site, &found.site.file.path);
    let world = empty_world(repository, found);
    let (operator, outcome) = Machine::new(&world, Phase::Registration, site).run_registration()?;
    if let Some(reason) = &outcome.stopped {
        bail!("{}: cannot evaluate the registration of {op_type}: {reason}", path.display());
    }
    if !matches!(operator.op(), Op::Record(_)) {
        bail!(
            "{}:{}: the class {op_type} is not defined, or its constructor cannot be followed",
            path.display(),
            site.first
        );
    }
    let reader = Reader { operator: &operator, sites: &outcome.sites, is_aicpu: found.is_for_ai_cpu() };
    if let Some((name, _)) = operator.fields().find(|(name, entry)| name.contains(':') && reader.site(entry).is_none())
    {
        bail!("{}: `{name}` is declared under a condition that cannot be evaluated", path.display());
    }
    let mut socs: Vec<(String, Option<&Term>)> =
        entries(&operator, CONFIG).map(|(soc, entry)| (soc.to_ascii_lowercase(), entry.field("config"))).collect();
    if socs.is_empty() {
        socs.push((
            if reader.is_aicpu || outcome.sites.is_empty() || site.file.text.contains("AICPU") {
                AICPU
            } else {
                "unspecified"
            }
            .to_owned(),
            None,
        ));
    }
    let (soc, config) = choose_soc(&socs, target, op_type)?;
    Ok(Registration {
        op_type: op_type.into(),
        soc: soc.clone(),
        inputs: reader.slots(INPUT, *config),
        outputs: reader.slots(OUTPUT, *config),
        attributes: entries(&operator, ATTRIBUTE).filter_map(|(name, entry)| reader.attribute(name, entry)).collect(),
        socs: socs
            .iter()
            .map(|(soc, config)| (soc.clone(), [reader.slots(INPUT, *config), reader.slots(OUTPUT, *config)].concat()))
            .collect(),
        callbacks: outcome.callbacks.clone(),
        site: site.clone(),
    })
}

fn choose_soc<'s, T>(
    socs: &'s [(String, T)],
    target: &Target,
    op_type: &str,
) -> Result<&'s (String, T), NotRegistered> {
    let (found, asked) = match (&target.soc, target.architecture) {
        (Some(wanted), _) => {
            let exact = socs.iter().find(|(soc, _)| soc == wanted);
            (
                exact.or_else(|| socs.iter().find(|(soc, _)| platform::same_soc(soc, wanted))),
                format!("--platform {wanted}"),
            )
        }
        (None, Some(wanted)) => {
            (socs.iter().find(|(soc, _)| platform::architecture(soc) == Some(wanted)), format!("--npu-arch {wanted}"))
        }
        (None, None) => (socs.first(), "any platform".to_owned()),
    };
    found.ok_or_else(|| {
        let names: Vec<&str> = socs.iter().map(|(soc, _)| soc.as_str()).collect();
        NotRegistered(format!("{op_type} is not registered for {asked}; it is registered for {}", names.join(", ")))
    })
}
