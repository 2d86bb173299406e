//! What surrounds the body of every export: the call site, the lock, injected faults, panics and error reporting.

use std::ops::{Deref, DerefMut};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use super::simulator::Simulator;
use super::{Out, call_site, last_error};
use crate::base::status::{ACL_ERROR_INTERNAL_ERROR, ACL_SUCCESS, ACLNN_ERR_INNER};
use crate::base::{Error, Record, Result, Site, Status};
use crate::os::{thread_id, tsan};
use crate::runtime::Session;

/// One call of the C API, holding the runtime's lock.
pub struct Call {
    session: Session,
    pub(super) simulator: &'static Simulator,
}

impl Deref for Call {
    type Target = Session;

    fn deref(&self) -> &Session {
        &self.session
    }
}

impl DerefMut for Call {
    fn deref_mut(&mut self) -> &mut Session {
        &mut self.session
    }
}

/// Runs the body of an export that returns a status. Call it from the export itself, which is where the site is read.
#[inline(always)]
pub fn call(function: &'static str, body: impl FnOnce(&mut Call) -> Result<()>) -> Status {
    let mut body = Some(body);
    run(call_site::here(function), &mut |call| {
        call.admit()?;
        body.take().map_or(Ok(()), |body| body(call))
    })
}

/// The same for an export with one result: the pointer is checked first and written last.
#[inline(always)]
pub fn produce<T>(function: &'static str, out: Out<T>, body: impl FnOnce(&mut Call) -> Result<T>) -> Status {
    call(function, |call| {
        let out = out.check(call)?;
        body(call).map(|value| out.write(value))
    })
}

/// The same for an export that returns its result, and has no way to return a status.
#[inline(always)]
pub fn create<T>(function: &'static str, body: impl FnOnce(&mut Call) -> Result<T>) -> Option<T> {
    let mut result = None;
    call(function, |call| body(call).map(|value| result = Some(value)));
    result
}

/// Not generic, so that the library holds one copy of it. The body starts with [`Call::admit`].
pub(super) fn run(site: Site, body: &mut dyn FnMut(&mut Call) -> Result<()>) -> Status {
    let _hidden = tsan::hide();
    let guarded = AssertUnwindSafe(|| {
        let simulator = Simulator::get()?;
        let started = simulator.is_tracing.then(Instant::now);
        let mut call = Call { session: simulator.runtime.lock(site), simulator };
        let result = body(&mut call);
        call.finish_pinned_work();
        if let Err(Error { finding: Some(finding), .. }) = &result {
            call.report(site, finding);
        }
        if let Some(started) = started {
            let status = result.as_ref().map_or_else(|error| error.status, |()| ACL_SUCCESS);
            call.observer.observe(&Record::Called { site, thread: thread_id(), span: started..Instant::now(), status });
        }
        result
    });
    let error = match catch_unwind(guarded) {
        Ok(Ok(())) => return ACL_SUCCESS,
        Ok(Err(error)) => error,
        Err(_) => Error::new(internal_status(site.function), "the call panicked; this is a bug in aclsim"),
    };
    let status = error.status;
    let _ = catch_unwind(AssertUnwindSafe(|| last_error::push(site, error)));
    status
}

/// The status with which the function's layer of the vendor's stack reports a failure of its own.
pub(super) fn internal_status(function: &str) -> Status {
    const PREFIXES: [&str; 6] = ["aclrt", "aclsys", "aclsim", "aclFinalize", "aclGetCann", "aclGetDevice"];
    let is_runtime = PREFIXES.iter().any(|prefix| function.starts_with(prefix)) || function.contains("DataBuffer");
    if is_runtime || function == "aclInit" { ACL_ERROR_INTERNAL_ERROR } else { ACLNN_ERR_INNER }
}

impl Call {
    /// Fails the call if the environment is unusable or a fault is due.
    pub(super) fn admit(&mut self) -> Result<()> {
        if !self.simulator.needs_attention() {
            return Ok(());
        }
        let site = self.site;
        // `aclInit` reads the environment again, and judges it then.
        if site.function != "aclInit" {
            self.simulator.check_settings()?;
        }
        let Some(status) = self.simulator.faults().due_in_call(site.function) else {
            return Ok(());
        };
        self.observer.observe(&Record::Injected { site, status });
        Err(Error::new(status, "the call failed because a fault was injected"))
    }
}

#[cfg(test)]
mod tests {
    use super::internal_status;

    #[test]
    fn a_function_fails_with_a_status_of_its_own_header() {
        for function in ["aclInit", "aclGetCannAttribute", "aclGetDeviceCapability", "aclUpdateDataBuffer"] {
            assert_eq!(internal_status(function), 500000, "{function}");
        }
        for function in ["aclInitTensor", "aclGetDataType", "aclSetTensorAddr", "aclnnGatherV3"] {
            assert_eq!(internal_status(function), 561000, "{function}");
        }
    }
}
