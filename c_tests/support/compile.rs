//! From a source file to a program.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::{env, fs};

use strum::{Display, VariantArray};
use tempfile::TempDir;

use super::{Invocation, library_folder, output_of, root, scratch};

const VALGRIND_OPTIONS: [&str; 7] = [
    "--quiet",
    // Reading it takes longer than most of the programs do.
    "--read-inline-info=no",
    "--error-exitcode=99",
    "--leak-check=full",
    // The library's state and threads live until the process ends, by design.
    "--show-leak-kinds=definite",
    "--errors-for-leak-kinds=definite",
    // Otherwise a thread that polls can starve the one that it waits for.
    "--fair-sched=try",
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    C,
    Cpp,
}

/// What watches the program's memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum Mode {
    Native,
    Asan,
    Tsan,
    Valgrind,
}

pub struct Program {
    pub path: PathBuf,
    pub mode: Mode,
    _folder: TempDir,
}

impl Language {
    pub fn of(source: &Path) -> Option<Language> {
        match source.extension()?.to_str()? {
            "c" => Some(Language::C),
            "cpp" => Some(Language::Cpp),
            _ => None,
        }
    }

    /// The compiler, with warnings as errors and the library's headers on its path, to be run in the repository.
    pub fn compiler(self) -> Command {
        static TOOLS: LazyLock<[cc::Tool; 2]> = LazyLock::new(|| {
            [false, true].map(|is_cpp| {
                let mut build = cc::Build::new();
                build.target(env!("TARGET")).host(env!("HOST")).opt_level(0).debug(true);
                build.cargo_metadata(false).cpp(is_cpp).get_compiler()
            })
        });
        let mut command = TOOLS[usize::from(self == Language::Cpp)].to_command();
        command.current_dir(root()).args(["-Wall", "-Wextra", "-Werror", "-Iinclude"]);
        command
    }
}

impl Mode {
    fn flag(self) -> Option<&'static str> {
        match self {
            Mode::Asan => Some("-fsanitize=address"),
            Mode::Tsan => Some("-fsanitize=thread"),
            Mode::Native | Mode::Valgrind => None,
        }
    }

    pub(super) fn command(self, program: &Path) -> Command {
        let (watcher, options) = match self {
            Mode::Native | Mode::Asan => return Command::new(program),
            // Older releases of ThreadSanitizer cannot cope with the randomised addresses of newer kernels.
            Mode::Tsan => ("setarch", &["--addr-no-randomize"][..]),
            Mode::Valgrind => ("valgrind", &VALGRIND_OPTIONS[..]),
        };
        let mut command = Command::new(watcher);
        command.args(options).arg(program).envs((self == Mode::Valgrind).then_some(("C_TEST_SLOW", "1")));
        command
    }

    /// Whether this machine has what the mode needs. If not, it says so, and in CI it fails.
    pub fn is_available(self) -> bool {
        let works = |command: &mut Command| command.output().is_ok_and(|output| output.status.success());
        let is_available = match self {
            Mode::Native => true,
            Mode::Valgrind => works(Command::new("valgrind").arg("--version")),
            Mode::Asan | Mode::Tsan => {
                let folder = scratch();
                let [source, program] = ["probe.c", "probe"].map(|name| folder.path().join(name));
                fs::write(&source, "int main(void) { return 0; }").unwrap();
                works(Language::C.compiler().args(self.flag()).arg(source).arg("-o").arg(&program))
                    && works(&mut self.command(&program))
            }
        };
        if !is_available {
            assert!(env::var_os("CI").is_none(), "{self} does not work on this machine, and CI skips nothing");
            // Not `eprintln`, whose output a passing test hides.
            let warning =
                format!("WARNING: {self} does not work on this machine, so the tests that need it are SKIPPED\n");
            io::stderr().write_all(warning.as_bytes()).unwrap();
        }
        is_available
    }
}

impl Program {
    /// `source` is a path from the repository's root.
    pub fn compile(source: impl AsRef<Path>) -> Program {
        Program::compile_for(Mode::Native, source)
    }

    pub fn compile_for(mode: Mode, source: impl AsRef<Path>) -> Program {
        Program::compile_with(mode, source, &[])
    }

    /// With more flags for the compiler, such as `-DWRONG` or `-g0`.
    pub fn compile_with(mode: Mode, source: impl AsRef<Path>, flags: &[&str]) -> Program {
        let source = source.as_ref();
        let language = Language::of(source).unwrap_or_else(|| panic!("{source:?} is neither .c nor .cpp"));
        let folder = scratch();
        let path = folder.path().join(source.file_stem().unwrap());

        let mut compiler = language.compiler();
        compiler.arg(if language == Language::C { "-std=gnu11" } else { "-std=gnu++17" });
        compiler.args(mode.flag());
        compiler.args(["-Ic_tests", "-pthread"]).args(flags).arg(source).arg("-o").arg(&path);
        // A program that only uses `dlopen` must not get the library by linking.
        compiler.arg("-L").arg(library_folder()).args(["-Wl,--as-needed", "-laclsim", "-ldl", "-lm"]);
        output_of(&mut compiler);
        Program { path, mode, _folder: folder }
    }

    pub fn command(&self) -> Invocation {
        Invocation::new(self)
    }

    pub fn run(&self) -> super::Run {
        self.command().run()
    }
}
