//! Runs every stored case against the library that Cargo has just built, as written and then varied.
//!
//! There is one test for each operator, named `family::aclnnName`:
//! `cargo test -p aclsim --test cases -- norm::` or `-- Softmax`. With `UPDATE_TABLE=1` it rewrites the rows of those
//! operators in the manual, and with `VERBOSE=1` it shows what the library prints.

mod any_signature;
mod can_fail;
mod operator;
mod properties;
mod retype;
mod runner;
mod suite;
mod table;
mod threads;
mod vary;

use std::env;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::LazyLock;

use aclsim_checker::check::{self, WORKER_COMMAND};
use libtest_mimic::{Arguments, FormatSetting, Trial};

use suite::Suite;
use table::Table;

static SUITE: LazyLock<Suite> = LazyLock::new(Suite::read);
static TABLE: LazyLock<Table> = LazyLock::new(Table::read);

fn main() -> ExitCode {
    if env::args().nth(1).is_some_and(|word| word == WORKER_COMMAND) {
        check::serve(&env::args_os().skip(2).map(PathBuf::from).collect::<Vec<_>>()).unwrap();
        return ExitCode::SUCCESS;
    }
    let mut arguments = Arguments::from_args();
    arguments.format.get_or_insert(FormatSetting::Terse);
    let operators = SUITE.signatures.values().map(|signature| {
        Trial::test(format!("{}::{}", signature.family, signature.name), || {
            let cases = SUITE.cases_of(signature)?;
            operator::test(&cases)?;
            Ok(TABLE.check_row(signature, &cases)?)
        })
    });
    let whole = [
        Trial::test("the_harness_can_fail", || Ok(can_fail::test(&SUITE)?)),
        Trial::test("every_kind_of_argument_reaches_the_library", || Ok(any_signature::test()?)),
        Trial::test("every_case_is_for_an_exported_operator", || Ok(SUITE.has_no_strays()?)),
        Trial::test("the_table_has_nothing_but_its_rows", || Ok(TABLE.check_page(&SUITE.signatures)?)),
    ];
    let conclusion = libtest_mimic::run(&arguments, operators.chain(whole).chain(properties::trials(&SUITE)).collect());
    TABLE.save_if_asked(&SUITE.signatures);
    conclusion.exit_code()
}
