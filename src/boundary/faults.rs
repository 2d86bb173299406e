//! Fault injection. It changes results, so it lives in the guard and is no observer.

use super::layer::Layer;
use crate::base::Status;
use crate::base::status::*;
use aclsim_protocol::fault::{Fault, Target};

#[derive(Default)]
pub struct Faults {
    /// Each fault still to come, with how often its target has occurred.
    pending: Vec<(Fault, u64)>,
}

impl Faults {
    pub fn add(&mut self, faults: impl IntoIterator<Item = Fault>) {
        self.pending.extend(faults.into_iter().map(|fault| (fault, 0)));
    }

    pub fn clear(&mut self) {
        self.pending.clear();
    }

    pub fn due_in_call(&mut self, function: &str, layer: Layer) -> Option<Status> {
        if layer == Layer::Simulator {
            return None;
        }
        let is_target = |target: &Target| match target {
            Target::Function(name) => name == function,
            Target::AnyCall => can_fail(function),
            Target::Task => false,
        };
        Some(self.count(is_target)?.unwrap_or_else(|| likely_status(function, layer)))
    }

    pub fn due_in_task(&mut self) -> Option<Status> {
        Some(self.count(|target| *target == Target::Task)?.unwrap_or(ACL_ERROR_RT_VECTOR_CORE_EXCEPTION))
    }

    /// The faults that name a function and never came, which is often a misspelling.
    pub fn missed(&self) -> impl Iterator<Item = (&str, u64, u64)> {
        self.pending.iter().filter_map(|(fault, seen)| match &fault.target {
            Target::Function(name) => Some((name.as_str(), fault.nth.get(), *seen)),
            _ => None,
        })
    }

    /// Counts one occurrence, and returns the status asked for if that makes a fault due.
    fn count(&mut self, is_target: impl Fn(&Target) -> bool) -> Option<Option<Status>> {
        let mut due = None;
        self.pending.retain_mut(|(fault, seen)| {
            *seen += u64::from(is_target(&fault.target));
            let is_due = *seen == fault.nth.get();
            due = due.or(is_due.then_some(fault.status));
            !is_due
        });
        due
    }
}

/// The vendor's descriptor destructors always succeed, so no program needs an error path for them.
fn can_fail(function: &str) -> bool {
    !function.starts_with("aclDestroy") && function != "aclnnFinalize"
}

fn likely_status(function: &str, layer: Layer) -> Status {
    match function {
        _ if function.starts_with("aclrtMalloc") => ACL_ERROR_RT_MEMORY_ALLOCATION,
        _ if function.starts_with("aclrt") => ACL_ERROR_RT_INTERNAL_ERROR,
        _ if function.ends_with("GetWorkspaceSize") => ACLNN_ERR_INNER_CREATE_EXECUTOR,
        _ if function.starts_with("aclnn") => ACLNN_ERR_RUNTIME_ERROR,
        _ => layer.internal_status(),
    }
}
