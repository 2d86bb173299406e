//! Step 5: how torch_npu exposes the operator, and which aclnn parameters a torch caller cannot set.

mod adapter;
mod caller;
mod handwritten;
mod installed;
mod schema;
mod unwrap;

use std::collections::HashMap;
use std::path::Path;

use anyhow::Result;
use serde_json::Value;

use super::aclnn::Api;
use super::entry_point::entry_name;
use super::mapping::{is_result, is_tensor, names_match};
use super::notes::Notes;
use super::registration::Registration;
use crate::cpp::ast::Function;
use crate::eval::World;
use crate::model::{Exposure, GapStatus, ParamGap, Role};
use crate::platform::squash;
use adapter::Adapter;
use caller::{Argument, Caller};
use schema::Schema;

pub struct TorchNpu {
    /// The schemas of the installed module, by function; `None` if it cannot be imported.
    installed: Option<HashMap<String, Schema>>,
    adapter: Option<Adapter>,
}

/// An aclnn function's parameters before `workspaceSize`.
struct Signature {
    name: String,
    params: Vec<Parameter>,
    /// `None` where the build generates it and the parameters are the registration's entries.
    function: Option<std::sync::Arc<Function>>,
}

struct Parameter {
    name: String,
    is_tensor: bool,
    is_result: bool,
}

impl Signature {
    fn of(function: &std::sync::Arc<Function>, api: &Api) -> Self {
        let links =
            api.primary().filter(|primary| primary.function.name == function.name).map(|primary| &primary.links);
        let own = &function.params[..function.params.len().saturating_sub(2)];
        let params = own.iter().enumerate().map(|(at, param)| Parameter {
            name: param.name.to_string(),
            is_tensor: is_tensor(param),
            is_result: links.and_then(|links| links[at]).map_or(is_result(param), |link| link.role == Role::Output),
        });
        Self { name: entry_name(function).to_owned(), params: params.collect(), function: Some(function.clone()) }
    }

    /// A generated function takes the inputs, the attributes, and the outputs that are not also inputs.
    fn generated(registration: &Registration) -> Self {
        let param = |name: &str, is_tensor, is_result| Parameter { name: name.to_owned(), is_tensor, is_result };
        let inputs = registration.inputs.iter().map(|slot| param(&slot.name, true, false));
        let attributes = registration.attributes.iter().map(|attribute| param(&attribute.name, false, false));
        let outputs = registration
            .outputs
            .iter()
            .filter(|output| registration.inputs.iter().all(|input| input.name != output.name));
        let params = inputs.chain(attributes).chain(outputs.map(|slot| param(&slot.name, true, true))).collect();
        Self { name: format!("aclnn{}", registration.op_type), params, function: None }
    }
}

impl TorchNpu {
    pub fn open(python: Option<&Path>, op_plugin: Option<&Path>, operators: &[&str]) -> Result<Self> {
        let adapter = op_plugin.map(Adapter::open).transpose()?;
        Ok(Self { installed: installed::schemas(python, operators)?, adapter })
    }

    pub fn exposure(
        &self,
        world: &World,
        registration: &Registration,
        api: &Api,
        notes: &mut Notes,
    ) -> Result<Option<Exposure>> {
        let own_name = format!("npu_{}", world.op_name);
        let installed = self.installed.as_ref().and_then(|schemas| schemas.get(&own_name));
        let listed = self.adapter.as_ref().and_then(|adapter| adapter.schema_named(&own_name));
        let own_schema = installed.or(listed.map(|(schema, _)| schema));

        let primary = api.primary().map(|primary| &primary.function);
        let mut signatures: Vec<Signature> =
            primary.into_iter().chain(&api.entries).map(|entry| Signature::of(entry, api)).collect();
        if api.is_generated || signatures.is_empty() {
            signatures.insert(usize::from(primary.is_some()), Signature::generated(registration));
        }
        let mut misfit = None;
        for (at, signature) in signatures.iter().enumerate() {
            let mut callers =
                self.adapter.as_ref().map(|adapter| adapter.callers(&signature.name)).transpose()?.unwrap_or_default();
            if let Some(caller) = callers.iter().find(|caller| caller.arguments.len() != signature.params.len()) {
                let (given, taken) = (caller.arguments.len(), signature.params.len());
                misfit.get_or_insert(format!(
                    "{} passes {given} arguments to {}, which takes {taken}",
                    caller.source, signature.name
                ));
            }
            callers.retain(|caller| {
                caller.arguments.len() == signature.params.len()
                    && (own_schema.is_none() || caller.schema.name == own_name)
            });
            let Some(caller) = callers.first() else { continue };
            let is_primary = at == 0 && primary.is_some();
            if is_primary
                || own_schema.is_some()
                || signature.function.as_ref().is_none_or(|function| {
                    api.all().any(|entry| entry.function.name == function.name && entry.reaches_operator)
                })
            {
                return Ok(Some(by_call(caller, installed, signature)));
            }
        }
        if let Some(schema) = own_schema {
            let reason = "no call to the operator's aclnn function was read, so the schema's parameters are matched by name and kind";
            notes.leave_open("torch_npu_api_exposure.param_gaps", reason, &registration.site);
            let source = listed.filter(|_| installed.is_none()).map(|(_, source)| source.to_owned());
            return Ok(Some(by_name(schema, source, &signatures[0])));
        }
        if let Some(reason) = misfit {
            notes.leave_open("torch_npu_api_exposure", reason, &registration.site);
        } else if self.adapter.is_none() {
            let reason = match self.installed {
                Some(_) => format!("torch_npu has no {own_name}, and without --op-plugin no other caller can be found"),
                None => "torch_npu cannot be imported and --op-plugin is not given".to_owned(),
            };
            notes.leave_open("torch_npu_api_exposure", reason, &registration.site);
        }
        Ok(None)
    }
}

fn exposure(schema: &Schema, source: Option<String>, signature: &Signature, arguments: &[Argument]) -> Exposure {
    let pairs = signature.params.iter().zip(arguments).filter(|(param, _)| !param.is_result);
    Exposure {
        entry_point: schema.name.clone(),
        schema: Some(schema.text.clone()),
        aclnn: signature.function.as_ref().map(|_| signature.name.clone()),
        param_gaps: pairs.filter_map(|(param, argument)| gap(&param.name, argument, &schema.name)).collect(),
        source,
    }
}

fn by_call(caller: &Caller, installed: Option<&Schema>, signature: &Signature) -> Exposure {
    exposure(installed.unwrap_or(&caller.schema), Some(caller.source.clone()), signature, &caller.arguments)
}

/// Pairs equal names, and then the remaining tensors in order if both sides have equally many.
fn by_name(schema: &Schema, source: Option<String>, signature: &Signature) -> Exposure {
    let counterpart = |param: &Parameter| schema.params.iter().find(|own| names_match(&param.name, &own.name));
    let unmatched = |param: &&Parameter| param.is_tensor && !param.is_result && counterpart(param).is_none();
    let spare: Vec<_> = schema
        .params
        .iter()
        .filter(|own| own.is_tensor && !signature.params.iter().any(|param| names_match(&param.name, &own.name)))
        .collect();
    let mut spare =
        (spare.len() == signature.params.iter().filter(unmatched).count()).then_some(spare).into_iter().flatten();
    let argument = |param: &Parameter| {
        let found = counterpart(param).or_else(|| if unmatched(&param) { spare.next() } else { None });
        found.map_or(Argument::Unlisted, |own| Argument::Parameter(own.name.clone()))
    };
    exposure(schema, source, signature, &signature.params.iter().map(argument).collect::<Vec<_>>())
}

fn gap(param: &str, argument: &Argument, function: &str) -> Option<ParamGap> {
    let (status, blocked, description) = match argument {
        Argument::Result => return None,
        Argument::Parameter(name) if squash(name) == squash(param) => return None,
        Argument::Parameter(name) => (GapStatus::Direct, None, format!("{function} calls it {name}")),
        Argument::Fixed(value) => {
            (GapStatus::Fixed, Some(format!("any value but {value}")), format!("{function} always passes {value}"))
        }
        Argument::Derived => {
            (GapStatus::Derived, None, format!("{function} computes it, so not every value may be reachable"))
        }
        Argument::Null => {
            (GapStatus::Absent, Some("any value but null".to_owned()), format!("{function} always passes null"))
        }
        Argument::Unlisted => (
            GapStatus::Absent,
            Some("any chosen value".to_owned()),
            format!("the schema of {function} has no parameter of this name"),
        ),
    };
    Some(ParamGap {
        aclnn_param: param.to_owned(),
        torch_npu_status: status,
        torch_npu_param: if let Argument::Parameter(name) = argument { Some(name.clone()) } else { None },
        fixed_value: if let Argument::Fixed(value) = argument { value.clone() } else { Value::Null },
        blocked_values: blocked.into_iter().map(Value::from).collect(),
        blocked_desc: description,
    })
}
