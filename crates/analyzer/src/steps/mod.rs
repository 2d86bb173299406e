//! The seven steps from an operator's folder to its model and report.

mod aclnn;
mod callbacks;
mod domain;
mod facts;
mod inplace;
mod inputs;
mod mapping;
mod notes;
mod outputs;
mod prototype;
pub mod registration;
mod report;
mod self_check;
pub mod torch;

use std::path::Path;

use anyhow::{Result, bail};

use crate::cpp::source::file_name;
use crate::eval::Phase;
use crate::model::Model;
use crate::platform;
use crate::repository::Repository;
use facts::Facts;
use notes::Notes;
use torch::TorchNpu;

/// The platform that the user asks for.
pub struct Target {
    pub soc: Option<String>,
    pub architecture: Option<i64>,
    pub cores: Option<u32>,
    pub ub_size: Option<u64>,
}

impl Target {
    pub fn new(soc: Option<&str>, architecture: Option<i64>, cores: Option<u32>, ub_size: Option<u64>) -> Result<Self> {
        let known = platform::architectures();
        if let Some(number) = architecture.filter(|number| !known.contains(number)) {
            bail!("--npu-arch {number} is not known; the architectures are {known:?}");
        }
        if let (Some(soc), Some(number)) = (soc, architecture)
            && let Some(own) = platform::architecture(soc).filter(|own| *own != number)
        {
            bail!("--platform {soc} has architecture {own}, but --npu-arch is {number}; give one of the two");
        }
        Ok(Self { soc: soc.map(str::to_ascii_lowercase), architecture, cores, ub_size })
    }
}

pub struct Analysis {
    pub model: Model,
    pub report: String,
}

pub fn analyze(repository: &Repository, folder: &Path, target: &Target, torch: &TorchNpu) -> Result<Analysis> {
    let mut notes = Notes::new(folder);
    let mut registration = registration::read(repository, folder, target)?;
    prototype::compare(&registration.world(repository, folder), &mut registration, &mut notes)?;
    let world = registration.world(repository, folder);

    let shapes = callbacks::run(&world, &registration, Phase::Shapes)?;
    let dtypes = callbacks::run(&world, &registration, Phase::Dtypes)?;
    let tiling = callbacks::run(&world, &registration, Phase::Tiling)?;
    let api = aclnn::Api::read(&world)?;

    let runs: Vec<&callbacks::Run> = [&shapes, &dtypes, &tiling].into_iter().flatten().collect();
    let host_facts = Facts::from_requirements(runs.iter().flat_map(|run| &run.outcome.requirements));
    let facts = api
        .primary()
        .map(|primary| primary.facts_about_slots(&world))
        .unwrap_or_default()
        .joined_with(host_facts, &world);

    let inputs = inputs::describe(&world, &registration, &facts, api.primary(), &mut notes);
    let attributes = inputs::describe_attributes(&registration, &facts, &mut notes);
    let outputs = match registration.outputs.is_empty() {
        true => inplace::implicit_outputs(&world, &registration, &api, &mut notes)?,
        false => outputs::describe(&world, &registration, shapes.as_ref(), dtypes.as_ref(), &facts, &mut notes),
    };
    let aclnn = api.describe(&registration, &mut notes);
    let exposure = torch.exposure(&world, &registration, &api, &mut notes)?;
    let other_aclnn = api.describe_others(&registration, &mut notes);
    let mut model = Model {
        op_name: file_name(folder).to_owned(),
        op_type: registration.op_type.to_string(),
        platform: registration.soc.clone(),
        inputs,
        attributes,
        outputs,
        aclnn,
        other_aclnn,
        torch_npu_api_exposure: exposure,
        unresolved: notes.unresolved.clone(),
        files: notes.files(),
    };
    model.unresolved.dedup();
    self_check::verify(&model, &registration)?;
    let report =
        report::Report { model: &model, registration: &registration, api: &api, runs: &runs, facts: &facts, target }
            .write(&mut notes);
    Ok(Analysis { model, report })
}
