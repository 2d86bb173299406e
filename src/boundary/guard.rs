//! What surrounds the body of every export: the call site, the lock, injected faults, panics and error reporting.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use super::call::Call;
use super::layer::Layer;
use super::pointers::Out;
use super::symbols::{self, Running};
use super::{adapter, call_site, fork, last_error, startup};
use crate::base::status::ACL_SUCCESS;
use crate::base::{Error, Record, Result, Site, StackId, Status};
use crate::os::{thread_id, tsan};

impl Layer {
    /// Runs the body of an export that returns a status. Call it from the export itself, where the site is read.
    #[inline(always)]
    pub fn call(self, function: &'static str, body: impl FnOnce(&mut Call) -> Result<()>) -> Status {
        let mut body = Some(body);
        self.run(call_site::here(function), &mut |call| {
            call.admit()?;
            body.take().map_or(Ok(()), |body| body(call))
        })
    }

    /// The same for an export with one result: the pointer is checked first and written last.
    #[inline(always)]
    pub fn produce<T>(self, function: &'static str, out: Out<T>, body: impl FnOnce(&mut Call) -> Result<T>) -> Status {
        self.call(function, |call| {
            let out = out.check(call)?;
            body(call).map(|value| out.write(value))
        })
    }

    /// The same for an export that returns its result, and has no way to return a status.
    #[inline(always)]
    pub fn create<T>(self, function: &'static str, body: impl FnOnce(&mut Call) -> Result<T>) -> Option<T> {
        let mut result = None;
        self.call(function, |call| body(call).map(|value| result = Some(value)));
        result
    }

    /// Not generic, so that the library holds one copy of it. The body starts with [`Call::admit`].
    fn run(self, mut site: Site, body: &mut dyn FnMut(&mut Call) -> Result<()>) -> Status {
        let _hidden = tsan::hide();
        let guarded = AssertUnwindSafe(|| {
            let simulator = startup::simulator();
            fork::check_locks()?;
            site = symbols::complete(site, self.detail(simulator.keeps_stacks));
            let started = simulator.is_tracing.then(Instant::now);
            let mut call = Call::new(simulator.runtime.lock(site), self, simulator);
            site.serial = simulator.count_call();
            call.site = site;
            let _running = Running::start(site);
            if site.stack != StackId::NONE {
                adapter::observe(site, call.config.checks);
            }
            let result = fork::admit(simulator, self).and_then(|()| body(&mut call));
            site = call.site;
            call.finish_pinned_work();
            if let Some(finding) = result.as_ref().err().and_then(|error| error.finding.as_ref()) {
                call.report(site, finding);
            }
            if let Some(started) = started {
                let status = result.as_ref().map_or_else(|error| error.status, |()| ACL_SUCCESS);
                let span = started..Instant::now();
                call.observer.observe(&Record::Called { site, thread: thread_id(), span, status });
            }
            result
        });
        let error = match catch_unwind(guarded) {
            Ok(Ok(())) => return ACL_SUCCESS,
            Ok(Err(error)) => error,
            Err(_) => Error::new(self.internal_status(), "the call panicked; this is a bug in aclsim"),
        };
        let status = error.status;
        let _ = catch_unwind(AssertUnwindSafe(|| {
            adapter::forget_earlier_failures(site);
            last_error::push(site, error);
        }));
        status
    }
}

/// For an operator, whose body calls [`Call::admit`] itself.
pub(super) fn run(site: Site, body: &mut dyn FnMut(&mut Call) -> Result<()>) -> Status {
    Layer::Operators.run(site, body)
}

/// Short forms for [`Layer::Runtime`], to which most exports that are written by hand belong.
pub(super) mod runtime {
    use super::*;

    #[inline(always)]
    pub fn call(function: &'static str, body: impl FnOnce(&mut Call) -> Result<()>) -> Status {
        Layer::Runtime.call(function, body)
    }

    #[inline(always)]
    pub fn produce<T>(function: &'static str, out: Out<T>, body: impl FnOnce(&mut Call) -> Result<T>) -> Status {
        Layer::Runtime.produce(function, out, body)
    }
}
