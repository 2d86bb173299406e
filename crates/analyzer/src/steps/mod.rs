//! The steps from an operator's registration to its model, numbered as in `docs/analyzer.md`.

pub mod aclnn;
mod allocation;
mod bounds;
pub mod callbacks;
mod combinations;
mod demands;
mod domain;
pub mod entry_point;
mod facts;
mod inplace;
mod inputs;
mod launch;
mod least_rank;
mod mapping;
mod measures;
pub mod notes;
mod outputs;
mod prototype;
pub mod registration;
mod self_check;
mod shape_rules;
pub mod torch;
mod union;

use anyhow::Result;

use crate::discovery::Operator;
use crate::eval::Phase;
use crate::model::Model;
use crate::platform::AICPU;
use crate::repository::Repository;
use crate::symbolic::boolean;
use crate::target::Target;
use aclnn::Api;
use callbacks::Run;
use demands::Demands;
use facts::Facts;
use launch::Host;
use notes::Notes;
use registration::Registration;
use torch::TorchNpu;

/// The model, and what the report needs besides.
pub struct Analysis {
    pub model: Model,
    pub registration: Registration,
    pub api: Api,
    pub runs: Vec<Run>,
    /// For each input, the dtypes that inference and tiling accept and the check that says so, where one does.
    pub accepted_dtypes: Vec<Option<(Vec<String>, String)>>,
    pub notes: Notes,
}

pub fn analyze(repository: &Repository, operator: &Operator, target: &Target, torch: &TorchNpu) -> Result<Analysis> {
    let mut notes = Notes::new(&operator.folder);
    let mut registration = registration::read(repository, operator, target)?;
    prototype::compare(&registration.world(repository, operator), &mut registration, &mut notes)?;
    let world = registration.world(repository, operator);
    let combinations = combinations::combinations(&registration);
    if let Some(twin) = &operator.ai_cpu_twin {
        let place = notes.relative(&twin.file.path);
        notes
            .warnings
            .push(format!("it is also registered for the AI CPU ({place}:{}), which is not modelled", twin.first));
    }

    let always = boolean(true);
    let shapes = callbacks::run(&world, &registration, Phase::Shapes, &always)?;
    let dtypes = callbacks::run(&world, &registration, Phase::Dtypes, &always)?;
    let tiling_run = callbacks::run(&world, &registration, Phase::Tiling, &always)?;
    let (inference, tiling) = (Demands::of_runs(shapes.iter().chain(&dtypes)), Demands::of_runs(&tiling_run));
    let mut host_facts = Facts::default();
    for fact in inference.iter().chain(&tiling).flat_map(|demands| &demands.facts.0) {
        host_facts.add(fact.condition.clone(), &fact.site);
    }
    let mut rules = shape_rules::inferred(&registration, shapes.as_ref());
    if shapes.is_some() {
        shape_rules::complete_rank_by_rank(&mut rules, &world, &registration, &host_facts)?;
    }
    let host = Host {
        world: &world,
        registration: &registration,
        has_combinations: !combinations.is_empty(),
        inference: inference.as_ref(),
        tiling: tiling.as_ref(),
        shapes: rules.iter().map(|rule| rule.clone().ok()).collect(),
    };
    let api = Api::read(&host, operator.shares_folder)?;

    let mut facts = api.facts_about_slots(&world).joined_with(host_facts, &world);
    shape_rules::complete(&mut rules, &world, &api, &facts)?;
    least_rank::add_least_ranks(&mut facts, &rules.iter().flatten().cloned().collect::<Vec<_>>(), &world);

    let inputs = inputs::describe(&world, &registration, &facts, api.primary(), &mut notes);
    let attributes = inputs::describe_attributes(&registration, &facts, &mut notes);
    let outputs = match registration.outputs.is_empty() {
        true => inplace::implicit_outputs(&world, &registration, &api, &mut notes)?,
        false => {
            outputs::describe(&world, &registration, &rules, [shapes.as_ref(), dtypes.as_ref()], &facts, &mut notes)
        }
    };
    if tiling.is_none() && world.soc != AICPU {
        notes.leave_open("tiling", "no tiling is registered in the repository", &registration.site);
    }
    let mut describe =
        |field, demands: Option<Demands>| Some(demands?.with_distinct_names(&world).describe(field, &mut notes));
    let (inference, tiling) = (describe("inference", inference), describe("tiling", tiling));
    let aclnn = api.describe(&registration, &mut notes);
    let exposure = torch.exposure(&world, &registration, &api, &mut notes)?;
    let other_aclnn = api.describe_others(&registration, &mut notes);
    let mut model = Model {
        op_name: operator.name.clone(),
        op_type: registration.op_type.to_string(),
        platform: registration.soc.clone(),
        inputs,
        attributes,
        outputs,
        combinations,
        inference,
        tiling,
        aclnn_is_generated: api.is_generated,
        aclnn,
        other_aclnn,
        torch_npu_api_exposure: exposure,
        unresolved: notes.unresolved.clone(),
        files: notes.files(),
    };
    model.unresolved.dedup();
    self_check::verify(&model, &registration)?;
    let accepted = world.inputs.iter().map(|slot| facts.dtypes(&slot.term(false)));
    let accepted_dtypes = accepted.map(|found| found.map(|(names, site)| (names, notes.cite(site)))).collect();
    let runs = [shapes, dtypes, tiling_run].into_iter().flatten().collect();
    Ok(Analysis { model, registration, api, runs, accepted_dtypes, notes })
}
