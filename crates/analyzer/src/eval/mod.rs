//! Runs C++ on symbolic values.
//!
//! Both arms of an open branch run and their states are merged. An arm that fails becomes a [`Requirement`]: the
//! condition under which it is not taken. Whatever is not understood becomes an unknown value and never a guess.

mod aclnn;
mod call;
mod construct;
mod containers;
mod context;
mod expr;
mod intrinsics;
mod invoke;
mod knowledge;
mod level_0;
mod loops;
mod op_def;
mod outcome;
mod paths;
mod platform;
mod pointers;
pub mod refusal;
mod scope;
mod state;
mod stmt;
mod summary;
mod text;
mod tiling;
mod world;

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::Result;

pub use aclnn::parameter_term;
pub use level_0::origins;
pub use op_def::{ATTRIBUTE, CONFIG, INPUT, OUTPUT};
pub use outcome::{Delivery, Gap, Launch, Outcome, Requirement};
use paths::Exit;
use scope::Scope;
use state::{Place, State};
pub use world::{Phase, Slot, World};

use crate::cpp::ast::{Expr, Function, Global, Name, Registration, Symbol, Type};
use crate::cpp::source::{Site, SourceFile};
use crate::symbolic::{Op, Term, eq, int, unset};

/// The expressions that one run may evaluate.
const MAX_STEPS: u32 = 400_000;

#[derive(Clone)]
struct Local {
    name: Symbol,
    place: Place,
    is_const: bool,
}

struct Frame {
    /// The statement being run.
    site: Site,
    function: Option<Arc<Function>>,
    scopes: Vec<Symbol>,
    locals: Vec<Local>,
    this: Option<Place>,
    generics: Vec<(Symbol, Type)>,
    /// Whether the caller fails if this function returns false.
    must_succeed: bool,
}

impl Frame {
    fn at(site: Site, scopes: Vec<Symbol>) -> Self {
        Self { site, function: None, scopes, locals: Vec::new(), this: None, generics: Vec::new(), must_succeed: false }
    }
}

#[derive(Clone)]
enum Callable {
    Named(Name),
    Lambda { function: Arc<Function>, locals: Vec<Local>, this: Option<Place> },
}

pub struct Machine<'a> {
    world: &'a World<'a>,
    phase: Phase,
    scope: Scope<'a>,
    state: State,
    frames: Vec<Frame>,
    exits: Vec<Exit>,
    callables: Vec<Callable>,
    globals: HashMap<*const Global, Term>,
    /// The output written, where, and whether the write only cleared it.
    writes: Vec<(usize, Site, bool)>,
    tiling_classes: Vec<Registration>,
    /// Set while one of those classes runs.
    trial: Option<tiling::Trial>,
    outcome: Outcome,
    /// The latest `return` that was a failure.
    failed_at: Option<Site>,
    /// The status named by the outermost check whose condition is being evaluated.
    refusal: Option<i32>,
    /// Above zero while running code whose failure would not fail the operator.
    muted: u32,
    /// Set while running a call whose caller handles its failure, which is then a result like any other.
    tolerant: bool,
    steps: u32,
    next_id: u32,
}

impl<'a> Machine<'a> {
    /// A machine that looks names up as the code at `site` would.
    pub fn new(world: &'a World<'a>, phase: Phase, site: &Site) -> Self {
        let mut machine = Self {
            world,
            phase,
            scope: Scope::new(world),
            state: State::new(world.outputs.iter().map(|_| unset()).collect()),
            frames: vec![Frame::at(site.clone(), Vec::new())],
            exits: Vec::new(),
            callables: Vec::new(),
            globals: HashMap::new(),
            writes: Vec::new(),
            tiling_classes: Vec::new(),
            trial: None,
            outcome: Outcome::default(),
            failed_at: None,
            refusal: None,
            muted: 0,
            tolerant: false,
            steps: 0,
            next_id: 0,
        };
        if matches!(phase, Phase::Shapes | Phase::Tiling) {
            machine.assume_registered_dtypes();
        }
        machine
    }

    /// Only for the calls that meet `condition`.
    pub fn assuming(mut self, condition: &Term) -> Self {
        self.state.known.learn(condition);
        self
    }

    /// Calls a registered function with the framework's context. `tiling_classes` are those it may dispatch to.
    pub fn run_callback(mut self, callback: &Expr, tiling_classes: Vec<Registration>) -> Result<Outcome> {
        self.tiling_classes = tiling_classes;
        let place = self.allocate(context::handle());
        self.frame_mut().locals.push(Local { name: "context".into(), place, is_const: true });
        let callback = if let Expr::Unary("&", named) = callback { named } else { callback };
        let status = self.call(callback, &[Expr::name("context")], false);
        self.require_success(&self.load(&status));
        self.finish()
    }

    /// A status that is handed up unseen by any check fails the call all the same.
    fn require_success(&mut self, status: &Term) {
        if self.is_running() {
            let succeeds = self.state.known.decide(&eq(status, &int(0)));
            self.require(&succeeds, &self.site().first_line());
            self.state.live = succeeds.as_bool() != Some(false);
        }
    }

    fn finish(mut self) -> Result<Outcome> {
        if let Some(error) = self.scope.error.take() {
            return Err(error);
        }
        if !self.state.live && self.outcome.stopped.is_none() {
            let place = self.failed_at.as_ref().map(|site| format!(", the last at {site}")).unwrap_or_default();
            self.outcome.stopped = Some(format!("on {} every path through it is seen to fail{place}", self.world.soc));
            self.outcome.requirements.clear();
        }
        let outputs = (0..self.world.outputs.len()).map(|at| (self.state.cells[at].clone(), self.written_at(at)));
        self.outcome.outputs = outputs.collect();
        Ok(self.outcome)
    }

    /// The span of the writes to an output in the file that wrote it last.
    fn written_at(&self, output: usize) -> Option<Site> {
        let all = || self.writes.iter().filter(|(written, ..)| *written == output);
        // Clearing a shape is only preparation, unless an empty shape is a result.
        let counts_clearing = all().all(|(.., cleared)| *cleared) || self.state.cells[output].is(&Op::Ite);
        let sites = || all().filter(|(.., cleared)| counts_clearing || !cleared).map(|(_, site, _)| site);
        let mut span = sites().next_back()?.clone();
        for site in sites().filter(|site| Arc::ptr_eq(&site.file, &span.file)).cloned().collect::<Vec<_>>() {
            (span.first, span.last) = (span.first.min(site.first), span.last.max(site.last));
        }
        Some(span)
    }

    fn frame(&self) -> &Frame {
        &self.frames[self.frames.len() - 1]
    }

    fn frame_mut(&mut self) -> &mut Frame {
        let top = self.frames.len() - 1;
        &mut self.frames[top]
    }

    /// The statement being run, or the call that led into the built-in header.
    fn site(&self) -> Site {
        let frame = self.frames.iter().rev().find(|frame| !frame.site.file.is_builtin());
        frame.unwrap_or(&self.frames[0]).site.clone()
    }

    /// The files that a name may come from, the current one first.
    fn visible_files(&self) -> Vec<Arc<SourceFile>> {
        let mut files: Vec<Arc<SourceFile>> = Vec::new();
        for file in self.frames.iter().rev().map(|frame| &frame.site.file) {
            if !files.iter().any(|seen| Arc::ptr_eq(seen, file)) {
                files.push(file.clone());
            }
        }
        files
    }

    fn fresh_id(&mut self) -> u32 {
        self.next_id += 1;
        self.next_id
    }

    fn is_running(&self) -> bool {
        self.state.live && self.outcome.stopped.is_none()
    }

    fn stop(&mut self, reason: &str) {
        self.outcome.stopped.get_or_insert_with(|| reason.to_owned());
    }

    /// Counts one step, and says whether to go on.
    fn step(&mut self) -> bool {
        self.steps += 1;
        if self.steps > MAX_STEPS {
            self.stop(&format!("it takes more than {MAX_STEPS} steps to evaluate"));
        }
        self.is_running()
    }

    fn muting<T>(&mut self, mute: bool, run: impl FnOnce(&mut Self) -> T) -> T {
        self.muted += u32::from(mute);
        let known = self.state.known.clone();
        let result = run(self);
        self.muted -= u32::from(mute);
        if mute {
            self.state.known = known;
        }
        result
    }

    fn callable(&mut self, callable: Callable) -> Term {
        self.callables.push(callable);
        Term::leaf(Op::Callable(self.callables.len() - 1))
    }
}
