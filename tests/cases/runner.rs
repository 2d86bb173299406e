//! Processes that hold the library: one for each test thread, product and number of kernel threads.

use std::cell::RefCell;
use std::collections::HashMap;
use std::env;
use std::time::Duration;

use aclsim_checker::check::call::Call;
use aclsim_checker::check::session::{Session, Setup};
use aclsim_checker::check::verdict::{Verdict, judge};
use aclsim_checker::check::wire::{Answer, Reply, Request};

use crate::suite::Case;

const DEFAULT_PRODUCT: &str = "Ascend910B";
/// More than one, and no power of two.
pub const THREADS: usize = 3;
const TIMEOUT: Duration = Duration::from_secs(120);

thread_local! {
    /// A worker dies with the thread that started it, so threads cannot share them.
    static SESSIONS: RefCell<HashMap<(String, usize), Session>> = RefCell::default();
}

pub fn with_session<T>(soc: Option<&str>, threads: usize, work: impl FnOnce(&mut Session) -> T) -> T {
    let soc = soc.unwrap_or(DEFAULT_PRODUCT);
    SESSIONS.with_borrow_mut(|sessions| {
        sessions.retain(|_, session| !session.has_failed);
        work(sessions.entry((soc.to_owned(), threads)).or_insert_with(|| {
            // The copy beside the test binary is fresh; Cargo refreshes the one a level up only on `cargo build`.
            let files = &[env::current_exe().unwrap().with_file_name("libaclsim.so")];
            let verbose = env::var_os("VERBOSE").is_some();
            Session::start(Setup { files, wanted: Some(soc), threads: Some(threads), timeout: TIMEOUT, verbose })
                .unwrap()
        }))
    })
}

/// Whether values were compared, or what is wrong.
pub fn run(case: &Case) -> Result<bool, String> {
    run_with_seed(case, 0)
}

/// The seed chooses the values that the case leaves open.
pub fn run_with_seed(case: &Case, seed: u64) -> Result<bool, String> {
    match with_session(case.soc.as_deref(), THREADS, |session| judge(session, &case.call, &case.claim, seed)) {
        Verdict::ValuesAgree => Ok(true),
        Verdict::StatusAgrees => Ok(false),
        Verdict::Differs { problem, .. } | Verdict::Skipped(problem) => Err(format!("{}: {problem}", case.origin)),
    }
}

/// Runs phase one alone. Its messages stay unread, so it has processes of its own.
pub fn plan(soc: Option<&str>, call: &Call, wants_findings: bool) -> Result<Answer, String> {
    let request = Request { wants_message: false, ..Request::of(call, wants_findings) };
    match with_session(soc, THREADS + 1, |session| session.exchange(&request, &[])).0 {
        Reply::Planned(answer) => Ok(answer),
        Reply::Missing => Err(format!("the library has no {}", call.signature.name)),
        Reply::Failed(problem) => Err(problem),
    }
}
