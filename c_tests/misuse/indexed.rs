//! A suspected race on indexed accesses gets its verdict even if the program never waits.

use aclsim_protocol::kind::{Kind, Severity};

use crate::support::Program;

#[test]
fn the_verdict_comes_at_exit_for_a_task_that_never_ran() {
    let program = Program::compile("c_tests/misuse/programs/exit_with_indexed_writes.c");
    for (row, expected) in [("3", vec![(Kind::StreamRace, Severity::Error)]), ("4", vec![])] {
        let run = program.command().env("ROW", row).run();
        let found = run.findings().into_iter().filter(|finding| finding.kind != Kind::Leak);
        assert_eq!(found.map(|finding| (finding.kind, finding.severity)).collect::<Vec<_>>(), expected, "{run}");
        assert!(run.status.success(), "{run}");
    }
}
