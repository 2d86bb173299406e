//! One call of the C API, holding the runtime's lock.

use std::ops::{Deref, DerefMut};

use super::layer::Layer;
use super::simulator::Simulator;
use crate::base::{Error, Record, Result};
use crate::runtime::Session;

pub struct Call {
    session: Session,
    layer: Layer,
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

impl Call {
    pub(super) fn new(session: Session, layer: Layer, simulator: &'static Simulator) -> Call {
        Call { session, layer, simulator }
    }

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
        let Some(status) = self.simulator.faults().due_in_call(site.function, self.layer) else {
            return Ok(());
        };
        self.observer.observe(&Record::Injected { site, status });
        Err(Error::new(status, "the call failed because a fault was injected"))
    }
}
