//! The order of the checks, from a call to its plan.

use super::call::{Call, Division};
use super::{kernel, shapes};
use crate::ops::prelude::*;

impl Call {
    pub fn plan(self, card: &Card, division: Division) -> Result<Plan> {
        validate::listed_for(card, A2 | P310P);
        self.check_types(card)?;
        let groups = shapes::check(card, &self, division)?;
        if self.x.iter().all(|x| x.is_empty()) {
            return Ok(Plan::empty());
        }
        validate::has_kernel_on(card, NEWER | P310P)?;
        kernel::plan(card, self, groups)
    }
}
