//! Executors, and phase two, which queues their work.

use std::sync::Arc;

use super::binding::Place;
use super::queue::{Action, Compute, Task};
use super::{Handle, Session, State, Timeout, reuse};
use crate::base::status::*;
use crate::base::{Accesses, Dims, Finding, Kind, OutSlot, Plan, Result, Reuse, Role, Site, Work};

pub(super) struct Executor {
    pub plan: Plan,
    pub is_repeatable: bool,
}

impl State {
    /// Returns the executor and the size of its workspace.
    pub fn create_executor(&mut self, plan: Plan) -> Result<(Handle, usize)> {
        let workspace_size = plan.work.as_deref().map_or(0, Work::workspace_size);
        reuse::note_planned(&plan);
        let storage = plan.storage.clone();
        let handle = self.executors.insert(Executor { plan, is_repeatable: false }, self.site)?;
        if let Some(storage) = storage {
            self.descriptors.tensors.get_mut("tensor", storage.handle)?.store_in(&storage);
        }
        Ok((handle, workspace_size))
    }

    pub fn executor_created(&self, handle: Handle) -> Option<Site> {
        self.executors.created(handle)
    }

    pub fn destroy_executor(&mut self, handle: Handle) -> Result<()> {
        self.executors.remove("executor", handle, self.site).map(drop)
    }

    /// Phase two consumes an executor whether or not it succeeds, unless that is repeatable.
    /// Gives its plan, and whether it is.
    pub fn take_plan(&mut self, handle: Handle, even_if_repeatable: bool) -> Result<(Plan, bool)> {
        match self.executors.get("executor", handle)? {
            Executor { plan, is_repeatable: true } if !even_if_repeatable => Ok((plan.clone(), true)),
            _ => Ok((self.executors.end("executor", handle, (Role::Launch, self.site))?.plan, false)),
        }
    }
}

impl Session {
    /// With `injected_fault`, the task fails with that status instead of running.
    pub fn launch(
        &mut self,
        workspace: usize,
        workspace_size: u64,
        executor: Handle,
        stream: Handle,
        injected_fault: impl FnOnce(&mut State) -> Option<Status>,
    ) -> Result<()> {
        let lacks_workspace = workspace == 0 && workspace_size > 0;
        let created = self.executors.created(executor);
        let (Plan { work, reuse, .. }, is_repeatable) = self.take_plan(executor, lacks_workspace)?;
        let needed = work.as_deref().map_or(0, Work::workspace_size);
        let is_short = workspace_size < needed as u64;
        if lacks_workspace || is_short {
            let (given, status) = match workspace {
                0 => (format!("workspace is null and workspaceSize is {workspace_size}"), ACLNN_ERR_PARAM_NULLPTR),
                _ => (format!("workspaceSize is {workspace_size}"), ACLNN_ERR_PARAM_INVALID),
            };
            let mut finding = Finding::new(Kind::Workspace, format!("{given}; phase one asked for {needed} bytes"));
            finding.related.extend(created.map(|site| (Role::Creation, site)));
            // The card tests only for a null workspace that has a size.
            if lacks_workspace {
                return Err(finding.refuse(status));
            }
            self.tolerate(finding, status)?;
        }
        let id = self.open_stream(stream).map_err(|error| error.with_status(ACLNN_ERR_RUNTIME_ERROR))?;
        let Some(work) = work else {
            return Ok(());
        };

        let keeps_old_outputs = reuse == Reuse::Composed && !is_repeatable;
        if let Some(created) = created.filter(|_| keeps_old_outputs && self.config.checks) {
            self.past_calls.add(created.function, &work);
        }
        let resized = work.resizes().then(|| (work.clone(), Arc::default()));
        drop(self.scheduler.spent.pop());
        // Filled in place: a task is large, and moving it about shows in the time of a small launch.
        let mut task = Task::new(Accesses::new(), Action::Compute(Compute::new(work)));
        if let Task { accesses, action: Action::Compute(compute), .. } = &mut *task {
            let place = Place {
                device: self.streams[&id].device,
                workspace: (!is_short).then_some(workspace),
                keeps_old_outputs,
            };
            self.bind_all(compute, accesses, place)?;
            compute.saturates = self.streams[&id].saturates || self.always_saturates();
            compute.overflowed = compute.saturates.then(|| self.overflow_flag_of(id)).flatten();
            compute.injected_fault = injected_fault(self);
            compute.shapes = resized.as_ref().map(|(_, shapes)| Arc::clone(shapes));
        }
        self.enqueue_task(id, task).map_err(|error| error.with_status(ACLNN_ERR_RUNTIME_ERROR))?;
        if let Some((work, shapes)) = resized {
            self.synchronize_stream(stream, Timeout::NONE)
                .map_err(|error| error.with_status(ACLNN_ERR_RUNTIME_ERROR))?;
            self.resize_outputs(&work, shapes.get().map_or(&[], Vec::as_slice))?;
        }
        Ok(())
    }

    fn resize_outputs(&mut self, work: &Work, shapes: &[(OutSlot, Dims)]) -> Result<()> {
        shapes.iter().try_for_each(|(slot, dims)| {
            let (out, _) = &work.operands.all()[slot.position()];
            self.descriptors.tensors.get_mut(out.name, out.handle).map(|tensor| tensor.resize(dims))
        })
    }
}
