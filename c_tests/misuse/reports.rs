//! What becomes of a finding: its text, the report, suppressions, the switches, and the library's own C API.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use aclsim_protocol::kind::Kind;
use serde_json::{Value, json};

use super::cases::{self, wrong};
use super::{lines_with, read_json};
use crate::support::{self, Invocation, Mode, Program, Run};

const ENDINGS: &str = "c_tests/misuse/programs/endings.c";

fn ending(name: &str) -> Invocation {
    static PROGRAM: LazyLock<Program> = LazyLock::new(|| Program::compile(ENDINGS));
    PROGRAM.command().arg(name)
}

fn counts(run: &Run) -> Vec<(Kind, u64)> {
    run.report().findings.iter().map(|finding| (finding.kind, finding.count)).collect()
}

#[test]
fn report_has_the_promised_fields_without_launcher_or_finalize() {
    let run = ending("chdir").env("ACLSIM_REPORT", "here.json").run();
    assert!(run.status.success(), "a finding must leave the exit status alone: {run}");
    let report = read_json(&run.path("here.json"));
    let (finding, line) = (&report["findings"][0], lines_with(ENDINGS, "aclrtFree")[0]);
    assert_eq!((&report["version"], report["findings"].as_array().unwrap().len()), (&json!(1), 1));
    assert_eq!(json!([finding["kind"], finding["severity"], finding["count"]]), json!(["bad-free", "error", 1000]));
    let site = &finding["sites"][0];
    assert_eq!(json!([site["role"], site["function"], site["line"]]), json!(["call", "aclrtFree", line]));
    assert!(site["file"].as_str().unwrap().ends_with(ENDINGS));
    assert_eq!(run.stderr.matches(finding["message"].as_str().unwrap()).count(), 1, "{run}");
    assert!(run.stderr.contains("aclsim: 1 error, 0 warnings\n    1000 times: bad-free at "), "{run}");
}

#[test]
fn clean_run_has_an_empty_report() {
    let run = ending("no-call").env("ACLSIM_REPORT", "clean.json").run();
    assert_eq!((read_json(&run.path("clean.json")), &*run.stderr), (json!({"version": 1, "findings": []}), ""));
}

#[test]
fn report_survives_each_way_of_dying() {
    for (name, signal) in [("null", libc::SIGSEGV), ("abort", libc::SIGABRT)] {
        let run = ending(name).run();
        assert_eq!((run.status.signal(), counts(&run)), (Some(signal), vec![(Kind::BadFree, 1000)]), "{run}");
    }
    let run = ending("kill").run();
    assert!(matches!(counts(&run)[..], [(Kind::BadFree, 500..=1000)]), "{run}");
}

#[test]
fn handler_of_the_program_still_gets_the_crash() {
    let run = ending("own-handler").run();
    let expected = vec![(Kind::BadFree, 1000), (Kind::DeviceMemoryOnHost, 1)];
    assert_eq!((run.status.code(), counts(&run)), (Some(42), expected), "{run}");
}

#[test]
fn forked_child_does_not_report_for_its_parent() {
    let run = ending("fork").run();
    assert_eq!((run.stderr.matches("1 error").count(), counts(&run)), (1, vec![(Kind::BadFree, 1000)]), "{run}");
    let is_report = |file: &fs::DirEntry| file.file_name().as_bytes().starts_with(b"report.");
    assert_eq!(fs::read_dir(run.path("")).unwrap().flatten().filter(is_report).count(), 1);
}

#[test]
fn odd_characters_in_paths_stay_text() {
    let (scratch, odd) = (support::scratch(), "a \"b\" <c> & d\\e 'f' 100% 昇腾");
    let folder = scratch.path().join(odd);
    fs::create_dir(&folder).unwrap();
    let source = folder.join("endings.c");
    fs::copy(support::root().join(ENDINGS), &source).unwrap();
    let [report, junit, trace] =
        [&b"r\xff.json"[..], b"j.xml", b"t.json"].map(|name| folder.join(OsStr::from_bytes(name)));
    let files = [("ACLSIM_REPORT", &report), ("ACLSIM_JUNIT", &junit), ("ACLSIM_TRACE", &trace)];
    Program::compile(&source).command().envs(files).run();

    assert_eq!(read_json(&report)["findings"][0]["sites"][0]["file"], source.to_str().unwrap());
    let xml = fs::read_to_string(junit).unwrap();
    assert!(
        roxmltree::Document::parse(&xml).unwrap().descendants().any(|node| node.text().unwrap_or("").contains(odd))
    );
    let is_odd = |event: &Value| event["args"]["at"].as_str().is_some_and(|at| at.contains(odd));
    assert!(read_json(&trace)["traceEvents"].as_array().unwrap().iter().any(is_odd));
}

#[test]
fn unusable_setting_fails_the_first_call_and_is_named() {
    for (name, value) in [("ACLSIM_REPORT", "no/folder.json"), ("ACLSIM_SUPPRESSIONS", "none"), ("ACLSIM_FAULT", "x")] {
        let run = ending("").env(name, value).run();
        assert!(run.status.code() == Some(3) && run.stderr.contains(name) && run.stderr.contains(value), "{run}");
    }
}

#[test]
fn without_debug_information_the_offset_leads_to_the_line() {
    let program = Program::compile(ENDINGS);
    let with_lines = program.path.with_extension("debug");
    fs::copy(&program.path, &with_lines).unwrap();
    support::output_of(Command::new("strip").arg(&program.path));
    let run = program.run();
    let site = &run.findings()[0].sites[0];
    assert_eq!((&site.file, site.line), (&None, None));
    assert_eq!(Path::new(site.module.as_ref().unwrap()), program.path.canonicalize().unwrap());
    let offset = format!("{:#x}", site.offset);
    assert!(run.stderr.contains(&format!("endings+{offset}")), "{run}");
    let place = support::output_of(Command::new("addr2line").arg("-e").arg(with_lines).arg(offset));
    assert!(place.contains(&format!("endings.c:{}", lines_with(ENDINGS, "aclrtFree")[0])), "{place}");
}

#[test]
fn cxx_call_sites_have_their_lines_and_readable_names() {
    const SOURCE: &str = "c_tests/misuse/programs/call_sites.cpp";
    let text = fs::read_to_string(support::root().join(SOURCE)).unwrap();
    let marked = text.lines().zip(1..).filter_map(|(text, line)| Some((line, text.split_once("// caller: ")?.1)));
    for level in ["-O0", "-O2"] {
        let program = Program::compile_with(Mode::Native, SOURCE, &[level]);
        let crash = program.command().arg("crash").run();
        let lines: Vec<_> = crash.findings().last().iter().flat_map(|finding| finding.sites[0].line).collect();
        assert_eq!(lines, lines_with(SOURCE, "// crash"), "{level}: {crash}");
        let run = program.run();
        let findings = run.findings();
        assert_eq!(findings.len(), marked.clone().count(), "{level}: {run}");
        for (finding, (line, name)) in findings.iter().zip(marked.clone()) {
            let site = &finding.sites[0];
            assert!(site.line == Some(line) && site.caller.as_ref().unwrap().contains(name), "{level}: {run}");
        }
        assert!(run.stderr.contains("engine::Buffer<float>::release()"), "{level}: {run}");
    }
}

#[test]
fn suppressions_hide_what_they_match_and_nothing_else() {
    let folder = support::scratch();
    let (path, line) = (folder.path().join("rules"), lines_with("c_tests/misuse/cases/leak.c", "aclCreateIntArray")[0]);
    fs::write(&path, format!("# known\nleak:aclrtCreate*\n*:cases/leak.c:{line}\nbad-free\nleak:other.c\n")).unwrap();
    let run = wrong("leak", "everything_at_exit").env("ACLSIM_SUPPRESSIONS", &path).run();
    let mut left: Vec<_> = run.findings().iter().map(|finding| finding.sites[0].function.clone()).collect();
    left.sort();
    assert_eq!(left, ["aclCreateTensor", "aclrtMalloc", "aclrtMallocHost"], "{run}");
    // The case checks that the call is still refused.
    let run = wrong("bad_free", "twice").env("ACLSIM_SUPPRESSIONS", &path).env("ACLSIM_STOP_ON_ERROR", "1").run();
    assert!(run.status.success() && run.stderr.is_empty() && run.findings().is_empty(), "{run}");
}

#[test]
fn with_checks_off_nothing_is_reported_and_the_statuses_stay() {
    for (file, name) in [
        ("stream_race", "read_after_write"),
        ("free_in_flight", "input_is_freed"),
        ("out_of_bounds", "copy_is_one_byte_too_long"),
        ("public_reports", "stale_index"),
        ("public_reports", "upload_buffer_is_refilled"),
        ("deadlock", "event_is_never_recorded"),
        ("leak", "everything_at_exit"),
    ] {
        let run = wrong(file, name).env("ACLSIM_CHECKS", "off").run();
        assert!(run.status.success() && run.stderr.is_empty() && counts(&run).is_empty(), "{name}: {run}");
    }
}

#[test]
fn stopping_comes_at_the_first_error_and_not_at_a_warning() {
    let run = ending("").env("ACLSIM_STOP_ON_ERROR", "1").run();
    assert_eq!((run.status.signal(), &*run.stdout), (Some(libc::SIGABRT), "before\n"), "{run}");
    assert_eq!(counts(&run), [(Kind::BadFree, 1)]);
    let run = wrong("uninitialized_read", "input_was_never_written").env("ACLSIM_STOP_ON_ERROR", "1").run();
    assert!(run.status.success() && counts(&run) == [(Kind::UninitializedRead, 1)], "{run}");
}

#[test]
fn fault_from_the_environment_is_listed_with_its_line() {
    let run = ending("").env("ACLSIM_FAULT", "aclrtMalloc,aclrtMaloc").run();
    let (injected, line) = (run.report().injected, lines_with(ENDINGS, "aclrtMalloc")[0]);
    let injected: Vec<_> = injected.iter().map(|fault| (fault.status, fault.site.line)).collect();
    assert_eq!((run.status.code(), injected), (Some(3), vec![(207001, Some(line))]), "{run}");
    assert!(run.stderr.contains("aclrtMaloc"), "a misspelt function must not pass in silence: {run}");
}

#[test]
fn own_c_api_works() {
    const SOURCE: &str = "c_tests/misuse/programs/own_api.c";
    let program = Program::compile_with(Mode::Native, cases::RUNNER, &[SOURCE]);
    let names: Vec<String> = cases::names_in(SOURCE).collect();
    assert!(!names.is_empty(), "no case was found in {SOURCE}");
    for name in names {
        let run = program.command().arg(SOURCE).arg(&name).arg("right").run();
        assert!(run.status.success() && counts(&run).is_empty(), "{name}: {run}");
    }
}
