//! Files and text that are not what the library expects.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;
use std::sync::LazyLock;

use crate::support::{self, Invocation, Program};

const SOURCE: &str = "c_tests/misuse/programs/init.c";

fn init(config: impl AsRef<Path>) -> Invocation {
    static PROGRAM: LazyLock<Program> = LazyLock::new(|| Program::compile(SOURCE));
    PROGRAM.command().arg(config.as_ref())
}

#[test]
fn input_past_its_limit_is_refused_in_few_words() {
    let folder = support::scratch();
    let [huge, long_line, pipe] = ["huge", "long", "pipe"].map(|name| folder.path().join(name));
    File::create(&huge).unwrap().set_len(3 << 30).unwrap();
    fs::write(&long_line, format!("{{\"err_msg_mode\": \"\\u001b[2J{}\"}}", "x".repeat(1 << 20))).unwrap();
    support::output_of(Command::new("mkfifo").arg(&pipe));
    for (path, status, words) in [
        (&*huge, "100006", "limit of 1"),
        ("/dev/zero".as_ref(), "100006", "limit of 1"),
        (&pipe, "100003", "nothing was written"),
        (&long_line, "100000", "... (1048"),
    ] {
        for (run, status) in [(init(path).run(), status), (init("").env("ACLSIM_SUPPRESSIONS", path).run(), "100000")] {
            assert!(run.stdout.starts_with(status) && run.stdout.contains(words), "{run}");
            assert!(run.to_string().len() < 3000 && !run.to_string().contains('\x1b'), "{run}");
        }
    }
}

#[test]
fn bytes_that_are_not_utf8_count_only_in_an_option_that_applies() {
    let folder = support::scratch();
    let path = folder.path().join("acl.json");
    for (text, status) in [
        (&b"{\"dump\": {\"dump_path\": \"/home/\xca\xe4\xb3\xf6\", \"\xff\": 1}, \"err_msg_mode\": \"1\"}"[..], "0\n"),
        (b"{\"err_msg_mode\": \"1\xff\"}", "100000\n"),
    ] {
        fs::write(&path, text).unwrap();
        assert!(init(&path).run().stdout.starts_with(status));
    }
}

#[test]
fn suppressions_in_a_pipe_are_read_once() {
    let folder = support::scratch();
    let pipe = folder.path().join("pipe");
    support::output_of(Command::new("mkfifo").arg(&pipe));
    let writer = std::thread::spawn({
        let pipe = pipe.clone();
        move || fs::write(pipe, "bad-handle\n")
    });
    let run = init("").env("ACLSIM_SUPPRESSIONS", &pipe).arg("mistake").run();
    assert_eq!((&*run.stdout, &*run.stderr), ("0\n", ""));
    writer.join().unwrap().unwrap();
}

#[test]
fn control_characters_in_a_files_name_do_not_reach_the_terminal() {
    let folder = support::scratch();
    let source = folder.path().join("a\x1b]0;b\x07.c");
    fs::copy(support::root().join(SOURCE), &source).unwrap();
    let run = Program::compile(&source).command().arg("absent").arg("mistake").run();
    for text in [&run.stdout, &run.stderr] {
        assert!(text.contains(r"a\u{1b}]0;b\u{7}.c:") && !text.contains(['\x1b', '\x07']), "{run}");
    }
    assert_eq!(run.findings()[0].sites[0].file.as_deref(), source.to_str());
}
