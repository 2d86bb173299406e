//! The two phases that every operator shares.

use std::ffi::c_void;

use smallvec::SmallVec;

use super::c_types::{aclOpExecutor, aclScalar, aclTensor, aclnnStatus, aclrtStream, from_handle};
use super::{Call, Out, call_site, guard};
use crate::base::{Operand, Plan, Record, Result, Scalar, Soc};

/// The two out-pointers of phase one.
pub struct PlanReply {
    workspace_size: Out<u64>,
    executor: Out<*mut aclOpExecutor>,
}

impl PlanReply {
    /// # Safety
    /// Each pointer must be null or writable.
    pub unsafe fn new(workspace_size: *mut u64, executor: *mut *mut aclOpExecutor) -> PlanReply {
        // SAFETY: the caller's promise is the one that `Out` needs.
        let (size, executor) = unsafe { (Out::new("workspaceSize", workspace_size), Out::new("executor", executor)) };
        PlanReply { workspace_size: size.aclnn(), executor: executor.aclnn() }
    }
}

/// Phase one: stores the plan as an executor. Call it from the export itself.
#[inline(always)]
pub fn plan(function: &'static str, reply: PlanReply, body: impl FnOnce(&Call) -> Result<Plan>) -> aclnnStatus {
    guard::call(function, |call| {
        let (size_slot, executor_slot) = (reply.workspace_size.check(call)?, reply.executor.check(call)?);
        let plan = body(call)?;
        let (executor, workspace_size) = call.create_executor(plan)?;
        size_slot.write(workspace_size as u64);
        executor_slot.write(from_handle(executor));
        Ok(())
    })
}

/// Phase two: queues the executor's work. Call it from the export itself.
#[inline(always)]
pub fn launch(
    function: &'static str,
    workspace: *mut c_void,
    workspace_size: u64,
    executor: *mut aclOpExecutor,
    stream: aclrtStream,
) -> aclnnStatus {
    let arguments = (workspace.addr(), workspace_size, executor.addr(), stream.addr());
    guard::run(call_site::here(function), &mut |call| call.launch_operator(arguments))
}

impl Call {
    pub fn soc(&self) -> Soc {
        self.config.soc
    }

    /// Like the vendor, looks for a null among all the tensors before anything else.
    pub fn tensors<const N: usize>(&self, tensors: [(&'static str, *const aclTensor); N]) -> Result<[Operand; N]> {
        if let Some((name, _)) = tensors.iter().find(|(_, tensor)| tensor.is_null()) {
            return Err(self.descriptors.tensors.refuse(name, 0));
        }
        let mut operands = SmallVec::<[Operand; N]>::new();
        for (name, tensor) in tensors {
            operands.push(self.descriptors.operand(name, tensor.addr())?);
        }
        Ok(operands.into_inner().expect("there is one operand for each tensor"))
    }

    pub fn scalar(&self, name: &'static str, scalar: *const aclScalar) -> Result<Scalar> {
        self.descriptors.scalars.get(name, scalar.addr()).copied()
    }

    fn launch_operator(&mut self, (workspace, size, executor, stream): (usize, u64, usize, usize)) -> Result<()> {
        // An injected failure consumes the executor, as a real one does.
        self.admit().inspect_err(|_| drop(self.take_work(executor, false)))?;
        let simulator = self.simulator;
        self.launch(workspace, size, executor, stream, |state| {
            let status = simulator.needs_attention().then(|| simulator.faults().due_in_task())??;
            state.observer.observe(&Record::Injected { site: state.site, status });
            Some(status)
        })
    }
}
