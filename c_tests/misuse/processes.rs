//! No finding is lost and no fork is refused without cause, whatever a program does to its process. There is no
//! launcher here; the command's tests run the same program under it.

use std::fs;
use std::sync::LazyLock;

use aclsim_protocol::report::Report;

use super::{lines_with, read_json};
use crate::support::{self, Invocation, Program, Run};

const SOURCE: &str = "c_tests/misuse/programs/steps.c";
const FILES: [(&str, &str); 3] = [("ACLSIM_REPORT", "r.json"), ("ACLSIM_JUNIT", "r.xml"), ("ACLSIM_TRACE", "t.json")];

fn steps(words: &str) -> Invocation {
    static PROGRAM: LazyLock<Program> = LazyLock::new(|| Program::compile(SOURCE));
    words.split_whitespace().fold(PROGRAM.command().envs(FILES), Invocation::arg)
}

fn report(run: &Run) -> Report {
    serde_json::from_value(read_json(&run.path("r.json"))).unwrap()
}

/// The functions of the findings, which must be as many as the JUnit file has failures.
fn reported(run: &Run) -> Vec<String> {
    let mut functions: Vec<_> = report(run).findings.iter().map(|finding| finding.sites[0].function.clone()).collect();
    functions.sort();
    let xml = fs::read_to_string(run.path("r.xml")).unwrap();
    let document = roxmltree::Document::parse(&xml).unwrap();
    assert_eq!(document.descendants().filter(|node| node.has_tag_name("failure")).count(), functions.len(), "{xml}");
    assert_eq!(document.root_element().attribute("failures") == Some("0"), functions.is_empty(), "{xml}");
    functions
}

fn traced_calls(run: &Run, file: &str) -> Vec<String> {
    let trace = read_json(&run.path(file));
    let calls = trace["traceEvents"].as_array().unwrap().iter().filter(|event| event["cat"] == "call");
    calls.map(|event| event["name"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn findings_and_trace_outlast_what_the_process_does() {
    for words in [
        "bad-tensor bad-scalar _exit",
        "bad-tensor bad-scalar kill",
        "exhaust bad-tensor bad-scalar",
        "bad-tensor exhaust bad-scalar kill",
        "bad-tensor reuse-descriptors bad-scalar",
        "chdir bad-tensor clearenv umask bad-scalar",
        "bad-tensor exec bad-scalar",
        "bad-tensor bad-scalar exec",
    ] {
        let run = steps(words).run();
        assert_eq!(reported(&run), ["aclDestroyScalar", "aclDestroyTensor"], "{words}: {run}");
        assert_eq!(report(&run).findings[0].sites[0].line, Some(lines_with(SOURCE, "the first mistake")[0]), "{words}");
        assert_eq!(traced_calls(&run, "t.json"), ["aclDestroyTensor", "aclDestroyScalar"], "{words}");
        assert_eq!(fs::read(run.path("own")).unwrap_or_default(), b"", "the program's own file was written to");
    }
}

#[test]
fn processes_that_share_a_path_keep_one_anothers_findings() {
    let [array, scalar, tensor] = ["aclDestroyIntArray", "aclDestroyScalar", "aclDestroyTensor"];
    for (words, expected) in [
        ("( bad-tensor )", &[tensor][..]),
        ("( bad-tensor ) ( count ) ( exec bad-scalar ) count", &[scalar, tensor]),
        ("bad-tensor ( bad-scalar bad-scalar ) bad-array bad-tensor", &[array, scalar, tensor]),
        ("( bad-tensor ) ( bad-tensor )", &[tensor, tensor]),
        ("bad-array ( bad-tensor ) ( bad-scalar clear ) clear", &[tensor]),
    ] {
        let run = steps(words).run();
        assert!(run.status.success() && reported(&run) == expected, "{words}: {:?}: {run}", reported(&run));
        assert!(read_json(&run.path("r.json")).get("running").is_none(), "{words}");
    }
}

#[test]
fn a_second_process_gets_a_trace_of_its_own() {
    let run = steps("count ( bad-tensor ) count").run();
    assert_eq!(traced_calls(&run, "t.json"), ["aclrtGetDeviceCount"; 2]);
    let names = fs::read_dir(run.path("")).unwrap().map(|entry| entry.unwrap().file_name().into_string().unwrap());
    let others: Vec<_> = names.filter(|name| name.starts_with("t.") && name != "t.json").collect();
    let running = |name: &str| read_json(&run.path(name))["otherData"]["running"].as_str().unwrap().to_owned();
    assert!(others.iter().all(|name| running(name) == running("t.json")), "the launcher goes by this mark");
    assert_eq!(others.iter().map(|name| traced_calls(&run, name)).collect::<Vec<_>>(), [["aclDestroyTensor"]]);
}

#[test]
fn an_earlier_runs_files_are_gone_before_the_first_call() {
    let folder = support::scratch();
    let files = FILES.map(|(variable, name)| (variable, folder.path().join(name)));
    for (words, is_there) in [("bad-tensor kill", true), ("kill", false)] {
        steps(words).envs(files.clone()).run();
        for (_, path) in &files {
            assert_eq!(fs::read_to_string(path).unwrap().contains("aclDestroyTensor"), is_there, "{path:?}");
        }
    }
}

#[test]
fn a_failed_write_is_reported_and_leaves_the_file_whole() {
    let run = steps("bad-tensor small-files many-calls").run();
    assert!(run.status.success() && run.stderr.matches("t.json: File too large").count() == 1, "{run}");
    assert!((10..3000).contains(&traced_calls(&run, "t.json").len()));
    let run = steps("bad-tensor forbid-opening bad-scalar").run();
    assert!(run.stderr.contains("r.json: Too many open files") && reported(&run) == ["aclDestroyTensor"], "{run}");
}

#[test]
fn a_fork_after_calls_that_open_no_device_works() {
    for words in [
        "count ( use ) ( use ) use",
        "init ( use finalize ) finalize",
        "init finalize ( init use finalize )",
        "make-array ( use destroy-array ) destroy-array",
        "use ( count soc make-array destroy-array )",
    ] {
        let run = steps(words).run();
        assert!(run.status.success() && run.stderr.is_empty() && reported(&run).is_empty(), "{words}: {run}");
    }
}

#[test]
fn a_child_that_is_refused_is_told_why() {
    let run = steps("use ( be-refused ) use").run();
    assert!(run.status.success() && reported(&run) == ["aclrtSetDevice"], "{run}");
    let line = lines_with(SOURCE, "the refused call")[0];
    assert!(run.stderr.contains("error: use-after-fork: this process was forked from one that had opened"), "{run}");
    assert!(run.stderr.contains(&format!("steps.c:{line} in call")), "{run}");
}
