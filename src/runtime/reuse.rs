//! When the card lets an executor run more than once, and its tensors move.

use std::cell::RefCell;

use smallvec::SmallVec;

use super::{Handle, State};
use crate::base::status::ACLNN_ERR_INNER;
use crate::base::{Error, Finding, Kind, Plan, Result, Reuse, Work};

/// The manual's demand on a new address.
const ALIGNMENT: usize = 32;
const PAST_CALLS: usize = 4096;

thread_local! {
    /// The card checks an executor against the tensors of its thread's latest phase one, whichever that was.
    static LAST_PLANNED: RefCell<SmallVec<[Handle; 4]>> = RefCell::default();
}

pub(super) fn note_planned(plan: &Plan) {
    let _ = LAST_PLANNED.try_with(|last| {
        let mut last = last.borrow_mut();
        last.clear();
        for (operand, _) in plan.work.as_deref().map_or(&[][..], |work| work.operands.all()) {
            last.push(operand.handle);
        }
    });
}

fn has_last_planned_tensors(work: &Work) -> bool {
    let mut last = LAST_PLANNED.try_with(|last| last.borrow().clone()).unwrap_or_default();
    last.sort_unstable();
    work.operands.in_memory().all(|(_, operand, _)| last.binary_search(&operand.handle).is_ok())
}

/// Fingerprints of the calls that have run once, which the card keeps in a cache. A collision forgets the older.
pub(super) struct PastCalls(Vec<u64>);

impl Default for PastCalls {
    fn default() -> PastCalls {
        PastCalls(vec![0; PAST_CALLS])
    }
}

impl PastCalls {
    pub fn add(&mut self, function: &'static str, work: &Work) {
        let (place, fingerprint) = self.place(function, work);
        self.0[place] = fingerprint;
    }

    fn contains(&self, function: &'static str, work: &Work) -> bool {
        let (place, fingerprint) = self.place(function, work);
        self.0[place] == fingerprint
    }

    fn place(&self, function: &'static str, work: &Work) -> (usize, u64) {
        let operands = work.operands.all().iter();
        let fingerprint =
            operands.fold(function.as_ptr().addr() as u64, |hash, (operand, _)| operand.fingerprint(hash));
        ((fingerprint >> 32) as usize % PAST_CALLS, fingerprint)
    }
}

impl State {
    /// A refusal is no finding, since programs try this and fall back on planning each launch.
    pub fn make_repeatable(&mut self, handle: Handle) -> Result<()> {
        let plan = &self.executors.get("executor", handle)?.plan;
        let refuse = |reason| Err(Error::new(ACLNN_ERR_INNER, format!("executor cannot be made repeatable: {reason}")));
        match (plan.reuse, plan.work.as_deref(), self.executors.created(handle)) {
            (Reuse::Never(reason), ..) => return refuse(reason),
            (Reuse::Composed | Reuse::Direct, Some(work), Some(created)) => {
                if !has_last_planned_tensors(work) {
                    return refuse("this must follow its own phase one on the same thread, before any other");
                }
                if self.past_calls.contains(created.function, work) {
                    let message = "the same call has already run; the card may answer its phase one from a cache, with \
                                   an executor that cannot be made repeatable (561000)";
                    self.report(self.site, &Finding::new(Kind::Undocumented, message));
                }
            }
            _ => {}
        }
        self.executors.get_mut("executor", handle).map(|executor| executor.is_repeatable = true)
    }

    /// Warns of what the manual rules out when a tensor of this executor gets a new address.
    pub fn check_rebinding(&mut self, executor: Handle, address: usize) -> Result<()> {
        let problem = if !self.executors.get("executor", executor)?.is_repeatable {
            "executor is not repeatable".to_owned()
        } else if !address.is_multiple_of(ALIGNMENT) {
            format!("addr is {address:#x}, not a multiple of {ALIGNMENT}")
        } else {
            return Ok(());
        };
        let message = format!("{problem}, which the vendor's manual does not allow");
        self.report(self.site, &Finding::new(Kind::Undocumented, message));
        Ok(())
    }
}
