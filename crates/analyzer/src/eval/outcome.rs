//! What a run leaves behind.

use std::sync::Arc;

use crate::cpp::ast::{Expr, Function, Symbol};
use crate::cpp::source::Site;
use crate::symbolic::Term;

/// `condition` must hold whenever all of `guard` does.
#[derive(Clone)]
pub struct Requirement {
    pub guard: Vec<Term>,
    pub condition: Term,
    pub site: Site,
    /// What an aclnn entry point returns otherwise, where that is known.
    pub status: Option<i32>,
}

/// Something that may refuse a call and that was not followed.
#[derive(Clone)]
pub struct Gap {
    pub site: Site,
    pub reason: String,
}

impl Gap {
    pub fn new(site: &Site, reason: impl Into<String>) -> Self {
        Self { site: site.clone(), reason: reason.into() }
    }
}

/// The arguments of one launch of the operator, in the registration's order.
pub struct Launch {
    pub guard: Vec<Term>,
    pub site: Site,
    /// The level-0 function that the entry point calls for it.
    pub function: Option<Arc<Function>>,
    pub on_ai_cpu: bool,
    pub inputs: Vec<Term>,
    pub outputs: Vec<Term>,
    pub attributes: Vec<Term>,
}

/// A copy into a tensor of the caller's.
pub struct Delivery {
    pub guard: Vec<Term>,
    pub site: Site,
    pub from: Term,
    pub to: Term,
}

#[derive(Default)]
pub struct Outcome {
    pub requirements: Vec<Requirement>,
    /// The checks of the caller's arguments that could not be stated as requirements.
    pub lost_checks: Vec<Gap>,
    /// Each output's shape or dtype, and the lines that wrote it.
    pub outputs: Vec<(Term, Option<Site>)>,
    /// For each loop over a list of outputs: the output, how many it writes, and the loop.
    pub list_lengths: Vec<(usize, Term, Site)>,
    pub launches: Vec<Launch>,
    /// Whether the level-0 function named after the operator is called.
    pub calls_operator: bool,
    /// Whether some tensor is given another shape.
    pub rearranges: bool,
    pub deliveries: Vec<Delivery>,
    /// What the level-0 functions need, beyond the entry point's own checks.
    pub internal: Vec<Requirement>,
    /// Where an entry point does what is not followed, such as running another operator, each with its guard.
    pub detours: Vec<(Vec<Term>, Gap)>,
    /// The lines that a registration's entries refer to by index.
    pub sites: Vec<Site>,
    /// The functions that a registration names itself, each with the method that it hands them to.
    pub callbacks: Vec<(Symbol, Expr, Site)>,
    /// The functions that ran.
    pub functions: Vec<Arc<Function>>,
    /// Why the run ended early, if it did.
    pub stopped: Option<String>,
}
