//! A finding names the user's line, however many wrappers and plugins lie between that and the library.

use std::fs;
use std::process::Command;
use std::sync::LazyLock;

use aclsim_protocol::report::Site;

use super::lines_with;
use crate::support::{self, Invocation, Mode, Program, Run};

const WRAPPERS: &str = "c_tests/misuse/programs/wrappers.c";
const PLUGIN: &str = "c_tests/misuse/programs/plugin.c";
const HOST: &str = "c_tests/misuse/programs/plugin_host.c";

fn wrappers(which: &str) -> Invocation {
    static PROGRAM: LazyLock<Program> = LazyLock::new(|| Program::compile(WRAPPERS));
    PROGRAM.command().arg(which)
}

fn marked(marks: &[&str]) -> Vec<u32> {
    marks.iter().map(|mark| lines_with(WRAPPERS, &format!("// {mark}"))[0]).collect()
}

fn lines(site: &Site) -> Vec<u32> {
    [&site.place].into_iter().chain(&site.frames).map(|frame| frame.line.unwrap_or(0)).collect()
}

/// The count of each finding, with the lines of its offending call.
fn paths(run: &Run) -> Vec<(u64, Vec<u32>)> {
    run.findings().iter().map(|finding| (finding.count, lines(&finding.sites[0]))).collect()
}

fn assert_two_mistakes(run: &Run) {
    let [first, second] = ["first mistake", "second mistake"].map(|mark| marked(&["in clear", "in reset", mark]));
    assert!(run.stderr.contains(&format!("wrappers.c:{} in reset\n        from ", first[1])), "{run}");
    assert_eq!(paths(run), [(3, first), (1, second)], "{run}");
}

#[test]
fn two_mistakes_through_one_wrapper_are_two_findings() {
    let run = wrappers("").run();
    assert_two_mistakes(&run);
    assert_eq!(lines(&run.findings()[0].sites[1]), marked(&["in allocate"]), "other calls keep one address");
    assert_two_mistakes(&Program::compile_with(Mode::Native, WRAPPERS, &["-O2", "-fomit-frame-pointer"]).run());
}

#[test]
fn lines_are_found_in_compressed_and_in_separate_debug_information() {
    let program = Program::compile_with(Mode::Native, WRAPPERS, &["-gz"]);
    assert_two_mistakes(&program.run());
    let script = "objcopy --only-keep-debug $0 $0.debug && objcopy --strip-all --add-gnu-debuglink=$0.debug $0";
    support::output_of(Command::new("sh").args(["-c", script]).arg(&program.path));
    assert_two_mistakes(&program.run());
}

#[test]
fn with_the_option_every_call_has_its_stack() {
    let [first, second] = ["first allocation", "second allocation"].map(|mark| marked(&["in allocate", mark]));
    assert_eq!(paths(&wrappers("leaks").run()), [(2, marked(&["in allocate"]))]);
    assert_eq!(paths(&wrappers("leaks").env("ACLSIM_STACKS", "1").run()), [(1, first.clone()), (1, second.clone())]);
    let run = wrappers("").env("ACLSIM_STACKS", "1").run();
    assert_two_mistakes(&run);
    assert_eq!(run.findings().iter().map(|finding| lines(&finding.sites[1])).collect::<Vec<_>>(), [first, second]);
}

#[test]
fn a_suppression_with_an_at_sign_reaches_frames_that_are_not_shown() {
    let folder = support::scratch();
    let left = |which: &str, rule: String| {
        fs::write(folder.path().join("rules"), rule).unwrap();
        paths(&wrappers(which).env("ACLSIM_SUPPRESSIONS", folder.path().join("rules")).run())
    };
    let line = marked(&["first mistake"])[0];
    assert_eq!(left("", format!("out-of-bounds:wrappers.c:{line}")).len(), 2);
    let second = marked(&["in clear", "in reset", "second mistake"]);
    assert_eq!(left("", format!("out-of-bounds@wrappers.c:{line}")), [(1, second)]);

    let line = lines_with(WRAPPERS, "descend(first")[0];
    let shown = &left("deep", String::new())[0].1;
    assert!(shown.len() == 17 && !shown.contains(&line), "{shown:?}");
    assert_eq!(left("deep", format!("*@wrappers.c:{line}")), []);
}

#[test]
fn a_callbacks_stack_ends_at_the_callback() {
    assert_eq!(paths(&wrappers("callback").run()), [(1, lines_with(WRAPPERS, "aclDestroyTensor"))]);
}

#[test]
fn lines_stay_right_when_one_plugin_takes_the_place_of_another() {
    let plugins =
        ["-DFIRST", "-DSECOND"].map(|flag| Program::compile_with(Mode::Native, PLUGIN, &["-shared", "-fPIC", flag]));
    let [first, second] = plugins.each_ref().map(|plugin| plugin.path.to_str().unwrap());
    let (host, line) = (Program::compile(HOST), |mark: &str| lines_with(PLUGIN, mark)[0]);
    let caller = lines_with(HOST, "the host's call")[0];
    let expected = [
        (2, vec![line("first mistake"), caller]),
        (1, vec![line("second mistake"), caller]),
        (2, vec![line("first leak")]),
        (1, vec![line("second leak")]),
    ];
    let by_own_names = [first, second, first].map(|plugin| ["true".to_owned(), plugin.to_owned()]);
    let overwritten =
        [first, second, first].map(|plugin| [format!("cp '{plugin}' plugin.so"), "./plugin.so".to_owned()]);
    for words in [by_own_names, overwritten] {
        let run = words.iter().flatten().fold(host.command(), Invocation::arg).run();
        let mut found = paths(&run).split_off(1);
        found[2..].sort_by_key(|(_, lines)| lines[0]);
        assert!(run.status.success() && found == expected, "{found:?}: {run}");
    }
}
