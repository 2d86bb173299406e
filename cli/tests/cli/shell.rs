//! A user's shell: an empty folder, a clean environment, and the command under test.

use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::sync::LazyLock;
use std::{env, fmt, fs};

use tempfile::TempDir;

pub struct Shell {
    folder: TempDir,
}

pub struct Outcome {
    pub status: ExitStatus,
    pub stdout: String,
    pub stderr: String,
}

pub fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// Whether all these programs exist. If not, it says so, and in CI it fails.
pub fn has_tools(tools: &[&str]) -> bool {
    let missing: Vec<_> = tools.iter().filter(|tool| Command::new(tool).arg("--version").output().is_err()).collect();
    if !missing.is_empty() {
        assert!(env::var_os("CI").is_none(), "{missing:?} not found, and CI skips nothing");
        // Not `eprintln`, whose output a passing test hides.
        let warning = format!("WARNING: {missing:?} not found, so a test is SKIPPED\n");
        std::io::Write::write_all(&mut std::io::stderr(), warning.as_bytes()).unwrap();
    }
    missing.is_empty()
}

impl Shell {
    pub fn new() -> Shell {
        Shell { folder: tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap() }
    }

    /// With a toolkit in `toolkit/`, and `programs/NAME.c` built against it as `NAME`.
    pub fn with_program(name: &str) -> Shell {
        let shell = Shell::new();
        shell.succeed(&format!(
            r#"aclsim install toolkit
            cc -g -Wall -Wextra -Werror "$REPOSITORY/cli/tests/cli/programs/{name}.c" -o {name} \
                -Itoolkit/include -Ltoolkit/lib64 -lascendcl"#
        ));
        shell
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn json(&self, name: &str) -> serde_json::Value {
        serde_json::from_str(&self.read(name)).unwrap()
    }

    /// Bash with this script. `$REPOSITORY` is set, and `aclsim` is on the path.
    pub fn command(&self, script: &str) -> Command {
        static PATH: LazyLock<std::ffi::OsString> = LazyLock::new(|| {
            let first = Path::new(env!("CARGO_BIN_EXE_aclsim")).parent().unwrap().to_owned();
            env::join_paths([first].into_iter().chain(env::split_paths(&env::var_os("PATH").unwrap()))).unwrap()
        });
        let mut command = Command::new("bash");
        command.args(["-c", script]).current_dir(self.folder.path()).env_clear();
        command.env("PATH", &*PATH).env("HOME", self.folder.path()).env("REPOSITORY", repository());
        command
    }

    pub fn run(&self, script: &str) -> Outcome {
        let output = self.command(script).output().unwrap();
        let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
        Outcome { status: output.status, stdout: text(&output.stdout), stderr: text(&output.stderr) }
    }

    /// Every command of the script must succeed. Returns what it printed.
    pub fn succeed(&self, script: &str) -> String {
        let outcome = self.run(&format!("set -euo pipefail\n{script}"));
        assert!(outcome.status.success(), "{script}\n{outcome}");
        outcome.stdout
    }

    /// The script must end with this status and say this on standard error.
    pub fn fail(&self, script: &str, status: i32, message: &str) -> Outcome {
        let outcome = self.run(script);
        assert!(outcome.status.code() == Some(status) && outcome.stderr.contains(message), "{script}\n{outcome}");
        outcome
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}\nstdout: {}\nstderr: {}", self.status, self.stdout, self.stderr)
    }
}
