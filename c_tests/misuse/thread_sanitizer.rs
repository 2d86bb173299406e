//! ThreadSanitizer finds nothing in the library, and still finds the program's own races.

use crate::support::{Mode, Program};

#[test]
fn only_the_programs_own_races_are_seen() {
    if !Mode::Tsan.is_available() {
        return;
    }
    let program = Program::compile_for(Mode::Tsan, "c_tests/misuse/programs/thread_sanitizer.c");
    let run = program.run();
    assert!(run.status.success() && run.stderr.is_empty(), "{run}");
    for (race, global) in [("threads", "'shared'"), ("callback", "'shared'"), ("copy", "'pageable'")] {
        let run = program.command().arg(race).run();
        let is_the_only_one = run.stderr.matches("WARNING: ThreadSanitizer: data race").count() == 1;
        assert!(is_the_only_one && run.stderr.contains(global), "{race}: {run}");
    }
}
