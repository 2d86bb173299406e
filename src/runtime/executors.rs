//! Executors, and phase two: binding a plan to memory and queueing it.

use std::sync::Arc;

use super::memory::{Pool, Region};
use super::queue::{Action, Compute, Task};
use super::{Handle, Session, State};
use crate::base::status::*;
use crate::base::{Access, Accesses, Error, Finding, Footprint, Kind, Operand, Plan, Result, Role, Work};

pub(super) struct Executor {
    work: Option<Arc<Work>>,
    is_repeatable: bool,
}

impl State {
    /// Returns the executor and the size of its workspace.
    pub fn create_executor(&mut self, plan: Plan) -> Result<(Handle, usize)> {
        let workspace_size = plan.work.as_deref().map_or(0, Work::workspace_size);
        let handle = self.executors.insert(Executor { work: plan.work, is_repeatable: false }, self.site)?;
        plan.findings.iter().for_each(|finding| self.report(self.site, finding));
        Ok((handle, workspace_size))
    }

    pub fn check_executor(&self, handle: Handle) -> Result<()> {
        self.executors.get("executor", handle).map(drop)
    }

    pub fn make_repeatable(&mut self, handle: Handle) -> Result<()> {
        self.executors.get_mut("executor", handle)?.is_repeatable = true;
        Ok(())
    }

    pub fn destroy_executor(&mut self, handle: Handle) -> Result<()> {
        self.executors.remove("executor", handle, self.site).map(drop)
    }

    /// Phase two consumes an executor whether or not it succeeds, unless that is repeatable.
    pub fn take_work(&mut self, handle: Handle, even_if_repeatable: bool) -> Result<Option<Arc<Work>>> {
        match self.executors.get("executor", handle)? {
            Executor { work, is_repeatable: true } if !even_if_repeatable => Ok(work.clone()),
            _ => Ok(self.executors.end("executor", handle, (Role::Launch, self.site))?.work),
        }
    }

    fn bind_all(&self, compute: &mut Compute, accesses: &mut Accesses, workspace: usize, device: usize) -> Result<()> {
        let Compute { work, regions, .. } = compute;
        let mut add = |name, address, bytes: &Footprint, writes, region: Region| {
            accesses.push(Access { name, bytes: bytes.shifted(address), writes, allocation: region.allocation() });
            regions.push(region);
        };
        for (operands, writes) in [(&work.inputs[..], false), (&work.outputs[..], true)] {
            for operand in operands {
                let (address, region) = self.bind_operand(operand, device)?;
                add(operand.name, address, operand.footprint(), writes, region);
            }
        }
        let bytes = Footprint::contiguous(0, work.workspace_size());
        let region = self.bind("workspace", workspace, &bytes, device).map_err(as_workspace_mistake)?;
        add("workspace", workspace, &bytes, true, region);
        check_overlaps(work, accesses).map_err(|finding| finding.refuse(ACLNN_ERR_PARAM_INVALID))
    }

    /// The tensor's address of the moment, and the memory of its view.
    fn bind_operand(&self, operand: &Operand, device: usize) -> Result<(usize, Region)> {
        let (name, tensors) = (operand.name, &self.descriptors.tensors);
        let tensor = tensors.get(name, operand.handle)?;
        let bound = if tensor.has_layout(&operand.layout) {
            self.bind(name, tensor.address, operand.footprint(), device).map(|region| (tensor.address, region))
        } else {
            Err(Error::invalid(format!("{name} was given another layout after phase one; only its address may change")))
        };
        bound.map_err(|mut error| {
            if let Some(finding) = &mut error.finding {
                finding.related.extend(tensors.created(operand.handle).map(|site| (Role::Creation, site)));
            }
            error
        })
    }

    fn bind(&self, name: &'static str, address: usize, bytes: &Footprint, device: usize) -> Result<Region> {
        let refuse = |finding: Finding| finding.refuse(ACLNN_ERR_PARAM_INVALID);
        let on_host =
            |what: String| Finding::new(Kind::HostMemoryAsDevice, format!("{name} {what}; it must be device memory"));
        if address == 0 {
            return Err(on_host("has a null address".to_owned()).refuse(ACLNN_ERR_PARAM_NULLPTR));
        }
        let region = self.memory.resolve(name, address, bytes.extent()).map_err(refuse)?;
        let region = region.ok_or_else(|| refuse(on_host(format!("is at {address:#x}, in host memory"))))?;
        let allocation = region.allocation();
        let Pool::Device(owner) = region.pool else {
            return Err(refuse(
                on_host(format!("is at {address:#x}, in pinned host memory")).with(Role::Allocation, allocation),
            ));
        };
        self.check_access(name, device, owner).map_err(|finding| refuse(finding.with(Role::Allocation, allocation)))?;
        Ok(region)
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
        let work = self.take_work(executor, lacks_workspace)?;
        let needed = work.as_deref().map_or(0, Work::workspace_size);
        if lacks_workspace || workspace_size < needed as u64 {
            let (given, status) = match workspace {
                0 => (format!("workspace is null and workspaceSize is {workspace_size}"), ACLNN_ERR_PARAM_NULLPTR),
                _ => (format!("workspaceSize is {workspace_size}"), ACLNN_ERR_PARAM_INVALID),
            };
            let mut finding = Finding::new(Kind::Workspace, format!("{given}; phase one asked for {needed} bytes"));
            finding.related.extend(created.map(|site| (Role::Creation, site)));
            return Err(finding.refuse(status));
        }
        let stream = self.open_stream(stream).map_err(|error| error.with_status(ACLNN_ERR_RUNTIME_ERROR))?;
        let Some(work) = work else {
            return Ok(());
        };

        // Filled in place: a task is large, and moving it about shows in the time of a small launch.
        let mut task = Task::new(Accesses::new(), Action::Compute(Compute::new(work)));
        if let Task { accesses, action: Action::Compute(compute), .. } = &mut *task {
            self.bind_all(compute, accesses, workspace, self.streams[&stream].device)?;
            compute.injected_fault = injected_fault(self);
        }
        self.enqueue_task(stream, task);
        Ok(())
    }
}

/// A workspace that leaves its allocation is smaller than phase one asked for, whatever size was passed with it.
fn as_workspace_mistake(mut error: Error) -> Error {
    if let Some(finding) = error.finding.as_mut().filter(|finding| finding.kind == Kind::OutOfBounds) {
        finding.kind = Kind::Workspace;
    }
    error
}

/// `accesses` holds the inputs, the outputs and the workspace, in that order.
fn check_overlaps(work: &Work, accesses: &[Access]) -> Result<(), Finding> {
    for (position, written) in accesses.iter().enumerate().skip(work.inputs.len()) {
        let name = written.name;
        let overlap = |message| Finding::new(Kind::Overlap, message).with(Role::Allocation, written.allocation);
        let output = work.outputs.get(position - work.inputs.len());
        if let Some(output) = output.filter(|output| output.overlaps_itself()) {
            let (dims, strides) = (output.dims(), output.strides());
            return Err(overlap(format!(
                "{name} has shape {dims:?} and strides {strides:?}, so its elements share memory; an output's may not"
            )));
        }
        for (other_position, other) in accesses[..position].iter().enumerate() {
            let is_in_place = || {
                work.in_place.contains(&other_position)
                    && other.bytes == written.bytes
                    && output.is_some_and(|output| have_same_elements(output, &work.inputs[other_position]))
            };
            if written.bytes.overlaps(&other.bytes) && !is_in_place() {
                let (ours, theirs) = (written.bytes.extent(), other.bytes.extent());
                return Err(overlap(format!(
                    "{name} (at {ours:#x?}) shares bytes with {} (at {theirs:#x?}); they must be apart",
                    other.name
                )));
            }
        }
    }
    Ok(())
}

/// Whether two views that start at one byte place every element alike.
fn have_same_elements(a: &Operand, b: &Operand) -> bool {
    fn axes(operand: &Operand) -> impl Iterator<Item = (&usize, &usize)> {
        operand.dims().iter().zip(operand.strides()).filter(|&(&length, _)| length != 1)
    }
    a.dtype().bits() == b.dtype().bits() && axes(a).eq(axes(b))
}
