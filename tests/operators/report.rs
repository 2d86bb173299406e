//! What came of running an operator, and what a test may assert of it.

use aclsim::{aclError, aclnnStatus};

pub const AI_CORE_FAULT: aclError = 507035;
pub const AI_CPU_FAULT: aclError = 507018;

#[derive(Debug)]
#[must_use]
pub struct Report {
    pub planned: aclnnStatus,
    pub workspace: u64,
    pub synchronised: aclError,
    pub message: String,
    /// Kind and message.
    pub findings: Vec<(String, String)>,
}

impl Report {
    /// Allows warnings about the manual.
    #[track_caller]
    fn succeeds(&self) {
        let only_warns = self.findings.iter().all(|(kind, _)| kind == "undocumented");
        assert!((self.planned, self.synchronised) == (0, 0) && only_warns, "{self:?}");
    }

    #[track_caller]
    pub fn is_clean(&self) {
        self.succeeds();
        assert!(self.findings.is_empty(), "{self:?}");
    }

    #[track_caller]
    pub fn warns(&self, words: &str) {
        self.succeeds();
        assert!(self.findings.iter().any(|(_, message)| message.contains(words)), "{self:?}");
    }

    #[track_caller]
    pub fn is_refused(&self, status: aclnnStatus, words: &str) {
        assert!(self.planned == status && self.message.contains(words), "{self:?}");
    }

    #[track_caller]
    pub fn overruns(&self, words: &str) {
        let found = self.findings.iter().any(|(kind, message)| kind == "out-of-bounds" && message.contains(words));
        assert!((self.planned, self.synchronised) == (0, AI_CORE_FAULT) && found, "{self:?}");
    }

    #[track_caller]
    pub fn reports_index(&self, synchronised: aclError, words: &str) {
        let found = self.findings.iter().any(|(kind, message)| kind == "index-out-of-range" && message.contains(words));
        assert!((self.planned, self.synchronised) == (0, synchronised) && found, "{self:?}");
        assert!(synchronised == 0 || self.message.contains(words), "{self:?}");
    }
}
