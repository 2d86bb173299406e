//! All that one operator goes through.

use std::collections::BTreeSet;

use aclsim_checker::case::Status;
use aclsim_checker::check::call::Argument;
use aclsim_checker::dtype::{DTYPES, Dtype, EVERYDAY};

use crate::runner::run;
use crate::suite::{Case, Variation};
use crate::{retype, threads, vary};

const NULL_POINTER: Status = Status::Code(161001);
const MOST_FAILURES_SHOWN: usize = 8;

#[derive(Default)]
struct Failures(Vec<String>);

impl Failures {
    fn note<T>(&mut self, outcome: Result<T, String>) -> Option<T> {
        outcome.map_err(|failure| self.0.push(failure)).ok()
    }
}

/// Fails with a line for each case that does.
pub fn test(cases: &[Case]) -> Result<(), String> {
    let mut failures = Failures::default();
    let (mut holding, mut has_values, mut has_refusal) = (Vec::new(), false, false);
    for case in cases {
        let outcome = run(case);
        if !case.is_legal() {
            has_refusal |= outcome.is_ok() && !case.claim.status.allows(0);
            // What the plain form refuses may be its `out`, which is not there in place.
            failures.0.extend(outcome.err().filter(|_| !case.is_borrowed));
        } else if let Some(compared) = failures.note(outcome) {
            has_values |= compared;
            holding.push(case);
        }
    }
    if failures.0.is_empty() {
        failures.0.extend((!has_values).then(|| "it has no legal case with values to compare".to_owned()));
        failures.0.extend((!has_refusal).then(|| "it has no case that is refused".to_owned()));
    }
    for case in &holding {
        // The other views would most likely fail for the same reason.
        failures.note(vary::views(case).iter().try_for_each(|view| run(view).map(drop)));
    }
    types(&holding, &mut failures);
    nulls(cases, &holding, &mut failures);
    failures.note(threads::agree(&holding));

    let Failures(mut lines) = failures;
    if lines.len() > MOST_FAILURES_SHOWN {
        let more = lines.split_off(MOST_FAILURES_SHOWN).len();
        lines.push(format!("and {more} more"));
    }
    if lines.is_empty() { Ok(()) } else { Err(lines.join("\n")) }
}

/// Runs each case in each other type that phase one takes and that holds the case's values.
fn types(cases: &[&Case], failures: &mut Failures) {
    let cases = || cases.iter().filter(|case| case.allows(Variation::Types));
    let mut compared = BTreeSet::new();
    for case in cases().filter(|case| case.has_elements()) {
        for dtype in &DTYPES[..EVERYDAY] {
            let variant = failures.note(retype::accepted(case, *dtype)).flatten().filter(|variant| variant.is_exact);
            if variant.is_some_and(|variant| failures.note(run(&variant.case)) != Some(false)) {
                compared.insert(dtype.name);
            }
        }
        compared.extend(retype::main_type(case).map(|dtype| dtype.name));
        let variant = failures.note(retype::with_other_indices(case)).flatten();
        variant.map(|variant| failures.note(run(&variant)));
    }
    // A type that holds no case's values must at least run, and write only its outputs.
    let mut launch = |dtype: Dtype| {
        let variant =
            cases().find(|case| case.has_elements()).and_then(|case| failures.note(retype::accepted(case, dtype))?);
        variant.map(|variant| failures.note(run(&variant.case)));
    };
    DTYPES[..EVERYDAY].iter().filter(|dtype| !compared.contains(dtype.name)).for_each(|dtype| launch(*dtype));
}

/// Passes null for each pointer that is not optional, unless a case does so itself.
fn nulls(cases: &[Case], legal: &[&Case], failures: &mut Failures) {
    let Some(first) = legal.first() else { return };
    let parameters = first.call.signature.parameters.iter().enumerate();
    let required = parameters.filter(|(_, it)| it.kind.is_pointer() && !it.optional);
    let own_case =
        |at: usize| cases.iter().find(|it| !it.is_borrowed && matches!(it.call.arguments[at], Argument::Null));
    let mut statuses = required.clone().filter_map(|(at, _)| Some(own_case(at)?.claim.status));
    let status = statuses.find(|status| !status.allows(0)).unwrap_or(NULL_POINTER);
    for (at, parameter) in required.filter(|&(at, _)| own_case(at).is_none()) {
        let mut case = first.varied(&format!("with a null {}", parameter.name));
        (case.call.arguments[at], case.claim.status, case.claim.warns) = (Argument::Null, status, None);
        failures.note(run(&case));
    }
}
