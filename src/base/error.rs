//! Refusals, and the mistakes behind them.

use std::ops::{Deref, DerefMut};

use super::status::{ACLNN_ERR_INNER_NULLPTR, ACLNN_ERR_PARAM_INVALID, Status};
use super::{Kind, Role, Site};
use aclsim_protocol::kind::Severity;
use aclsim_protocol::report;

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A mistake in the program, with the calls other than the current one that have a part in it.
#[derive(Clone, Debug, PartialEq)]
pub struct Finding {
    pub kind: Kind,
    pub severity: Severity,
    pub message: String,
    pub related: Vec<(Role, Site)>,
    /// More of them, which may be of other processes.
    pub described: Vec<report::Site>,
}

impl Finding {
    pub fn new(kind: Kind, message: impl Into<String>) -> Finding {
        Finding { kind, severity: kind.severity(), message: message.into(), related: Vec::new(), described: Vec::new() }
    }

    /// For a case that may be correct, or that is harmless, of a kind that is otherwise an error.
    pub fn into_warning(self) -> Finding {
        Finding { severity: Severity::Warning, ..self }
    }

    pub fn with(mut self, role: Role, site: Site) -> Finding {
        self.related.push((role, site));
        self
    }

    /// The refusal that this mistake causes.
    pub fn refuse(self, status: Status) -> Error {
        let mut error = Error::new(status, self.message.clone());
        error.finding = Some(Box::new(self));
        error
    }
}

/// One word, so that the many results that are passed on fit in registers.
#[derive(Clone, Debug, PartialEq)]
pub struct Error(Box<Failure>);

impl Deref for Error {
    type Target = Failure;

    fn deref(&self) -> &Failure {
        &self.0
    }
}

impl DerefMut for Error {
    fn deref_mut(&mut self) -> &mut Failure {
        &mut self.0
    }
}

/// Why a call or a task failed. The message names the argument, its value and what is allowed.
#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    pub status: Status,
    pub message: String,
    /// Present when the failure is also one of the reported kinds of mistake.
    pub finding: Option<Box<Finding>>,
    /// The call that queued the task, when the failure is a task's.
    pub launch: Option<Site>,
}

impl Error {
    #[cold]
    #[inline(never)]
    pub fn new(status: Status, message: impl Into<String>) -> Error {
        Error(Box::new(Failure { status, message: message.into(), finding: None, launch: None }))
    }

    /// An operator's argument fails one of its checks.
    pub fn invalid(message: impl Into<String>) -> Error {
        Error::new(ACLNN_ERR_PARAM_INVALID, message)
    }

    /// An operator's arguments pass its checks, but the vendor's planning fails on them.
    pub fn unplannable(message: impl Into<String>) -> Error {
        Error::new(ACLNN_ERR_INNER_NULLPTR, message)
    }

    /// For a call that programs use to ask, so that its failure is an answer and no mistake.
    pub fn without_finding(mut self) -> Error {
        self.finding = None;
        self
    }

    /// The same failure as another layer of the vendor's stack reports it.
    pub fn with_status(mut self, status: Status) -> Error {
        self.status = status;
        self
    }

    pub fn launched_at(mut self, site: Site) -> Error {
        self.launch = Some(site);
        self
    }
}
