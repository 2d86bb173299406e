//! Runs the commands that the README and the manual show, and compares what they print.
//!
//! In a `console` block, `$ ` starts a command and `\` continues it. The lines below are its standard output and error,
//! where `...` stands for any text, or alone on a line for any lines. A command shown without output has to succeed.
//! A block opened with `LANGUAGE file=NAME` is saved under that name. Other blocks, such as `sh`, are not run.
//!
//! Each page runs in one shell, in a scratch copy of the sources, with a toolkit's `set_env.sh` sourced.

use std::path::Path;
use std::{fs, thread};

use crate::shell::{Shell, has_tools, repository};

/// `cargo run ... -- ARGUMENTS` would build the very command that is under test.
const PROLOGUE: &str = r#"
    cp -r "$REPOSITORY"/{examples,c_tests,cli} .
    aclsim install .toolkit > /dev/null && source .toolkit/set_env.sh
    cargo() {
        [ "$1" = run ] || { echo "only cargo run can be shown in a console block"; return 1; }
        while [ $# -gt 0 ] && [ "$1" != -- ]; do shift; done
        aclsim "${@:2}"
    }
    status() { return "$1"; }
    exec 2>&1
"#;
/// Ends a command's output, and is followed by its status.
const SEPARATOR: char = '\x1e';

#[derive(Default)]
struct Page<'a> {
    script: String,
    /// Each command, with the lines that it should print.
    shown: Vec<(String, Vec<&'a str>)>,
}

impl<'a> Page<'a> {
    fn parse(text: &'a str) -> Page<'a> {
        let mut page = Page::default();
        let mut lines = text.lines();
        while let Some(line) = lines.next() {
            let Some(info) = line.trim_start().strip_prefix("```") else { continue };
            let indent = &line[..line.len() - line.trim_start().len()];
            let block = lines.by_ref().take_while(|line| line.trim() != "```");
            let block: Vec<&str> = block.map(|line| line.strip_prefix(indent).unwrap_or(line)).collect();
            if info == "console" {
                page.add_session(&block);
            } else if let Some((_, name)) = info.split_once(" file=") {
                let contents = block.join("\n");
                page.script +=
                    &format!("mkdir -p $(dirname {name}); cat > {name} <<'END_OF_FILE'\n{contents}\nEND_OF_FILE\n");
            }
        }
        page
    }

    fn add_session(&mut self, mut block: &[&'a str]) {
        while !block.is_empty() {
            let length = block.iter().take_while(|line| line.ends_with('\\')).count() + 1;
            let command = block[..length].join("\n");
            let command = command.strip_prefix("$ ").expect("a console block starts with `$ `");
            let end = length + block[length..].iter().take_while(|line| !line.starts_with("$ ")).count();
            // The status is restored for an `echo $?` that may follow.
            self.script += &format!("{command}\nlast=$?; printf '{SEPARATOR}%s{SEPARATOR}' $last; status $last\n");
            self.shown.push((command.to_owned(), block[length..end].to_vec()));
            block = &block[end..];
        }
    }

    /// What is wrong with the page.
    fn check(&self) -> Vec<String> {
        if self.shown.is_empty() {
            return Vec::new();
        }
        let transcript = Shell::new().run(&format!("{PROLOGUE}\n{}", self.script)).stdout;
        let mut parts = transcript.split(SEPARATOR);
        let problems = self.shown.iter().filter_map(|(command, expected)| {
            let (output, status) = (parts.next().unwrap_or_default(), parts.next().unwrap_or("none"));
            let printed: Vec<&str> = output.lines().collect();
            let is_right = if expected.is_empty() { status == "0" } else { lines_match(expected, &printed) };
            (!is_right).then(|| format!("$ {command}\nended with status {status} and printed\n{output}"))
        });
        problems.collect()
    }
}

fn lines_match(expected: &[&str], printed: &[&str]) -> bool {
    match (expected, printed) {
        ([any, rest @ ..], _) if any.trim() == "..." => (0..=printed.len()).any(|at| lines_match(rest, &printed[at..])),
        ([pattern, expected @ ..], [line, printed @ ..]) => {
            line_matches(pattern.trim_end(), line.trim_end()) && lines_match(expected, printed)
        }
        _ => expected.is_empty() && printed.is_empty(),
    }
}

fn line_matches(pattern: &str, line: &str) -> bool {
    let Some((start, rest)) = pattern.split_once("...") else { return pattern == line };
    let Some(line) = line.strip_prefix(start) else { return false };
    (0..=line.len()).any(|at| line.get(at..).is_some_and(|end| line_matches(rest, end)))
}

fn check_file(path: &Path) -> Vec<String> {
    let text = fs::read_to_string(path).unwrap();
    let page = Page::parse(&text);
    let tools: Vec<_> = ["cmake", "pkg-config", "python3"].into_iter().filter(|it| page.script.contains(it)).collect();
    let problems = if has_tools(&tools) { page.check() } else { Vec::new() };
    problems.iter().map(|problem| format!("{}: {problem}", path.display())).collect()
}

#[test]
fn the_docs_show_what_the_commands_print() {
    let entries = [repository().to_owned(), repository().join("docs")].map(|folder| fs::read_dir(folder).unwrap());
    let paths = entries.into_iter().flatten().map(|entry| entry.unwrap().path());
    let pages = paths.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    let checks: Vec<_> = pages.map(|path| thread::spawn(move || check_file(&path))).collect();
    let problems: Vec<String> = checks.into_iter().flat_map(|check| check.join().unwrap()).collect();
    assert!(problems.is_empty(), "{}", problems.join("\n"));
}

#[test]
fn a_page_that_is_wrong_is_caught() {
    let problems =
        |session: &str| Page::parse(&format!("```c file=a\n1 2\n3\n```\n```console\n{session}\n```")).check();
    assert_eq!(problems("$ cat \\\n a\n1...2\n...\n$ ls absent\n...\n$ echo $?\n2"), [""; 0]);
    assert_eq!(problems("$ cat a\n1 2\n$ cat a\n...4\n...\n$ false\n$ exit\n$ true").len(), 5);
}
