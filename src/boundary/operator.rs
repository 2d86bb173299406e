//! The two phases that every operator shares.

use std::ffi::c_void;

use super::arguments::{Arguments, Required, refuse_nulls};
use super::c_types::{aclOpExecutor, aclnnStatus, aclrtStream, from_handle};
use super::{Call, Out, adapter, call_site, guard, symbols};
use crate::base::{Card, Plan, Record, Result, Site, Soc};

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

/// Reads an operator's arguments and calls its function.
type Operator<'a> = &'a dyn Fn(&Card, &Arguments) -> Result<Plan>;

/// Phase one: stores the plan as an executor. Call it from the export itself.
#[inline(always)]
pub fn plan(function: &'static str, reply: PlanReply, required: &Required, operator: Operator) -> aclnnStatus {
    plan_at(call_site::here(function), reply, required, operator)
}

/// Neither generic nor inlined, so that an export costs only a few instructions.
fn plan_at(site: Site, reply: PlanReply, required: &Required, operator: Operator) -> aclnnStatus {
    let mut reply = Some(reply);
    guard::run(site, &mut |call| {
        call.admit()?;
        let reply = reply.take().expect("the guard runs its body once");
        let (size_slot, executor_slot) = (reply.workspace_size.check(call)?, reply.executor.check(call)?);
        refuse_nulls(required)?;
        let card = Card::new(call.config.soc);
        let plan = adapter::amend(operator(&card, &Arguments(call))?, call.site);
        let (executor, workspace_size) = call.create_executor(plan)?;
        let site = call.site;
        card.into_warnings().iter().for_each(|warning| call.report(site, warning));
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
    launch_at(call_site::here(function), (workspace.addr(), workspace_size, executor.addr(), stream.addr()))
}

fn launch_at(site: Site, arguments: (usize, u64, usize, usize)) -> aclnnStatus {
    guard::run(site, &mut |call| call.launch_operator(arguments))
}

impl Call {
    pub fn soc(&self) -> Soc {
        self.config.soc
    }

    fn launch_operator(&mut self, (workspace, size, executor, stream): (usize, u64, usize, usize)) -> Result<()> {
        self.site = symbols::with_line_of(|| self.executor_created(executor), self.site);
        // An injected failure consumes the executor, as a real one does.
        self.admit().inspect_err(|_| drop(self.take_plan(executor, false)))?;
        let simulator = self.simulator;
        self.launch(workspace, size, executor, stream, |state| {
            let status = simulator.needs_attention().then(|| simulator.faults().due_in_task())??;
            state.observer.observe(&Record::Injected { site: state.site, status });
            Some(status)
        })
    }
}
