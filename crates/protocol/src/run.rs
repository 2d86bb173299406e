//! The private folder through which `aclsim run` and the processes that it starts reach each other.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::input;
use super::process::ancestors;
use super::report::Finding;

pub const FOLDER_PREFIX: &str = "aclsim-run-";
/// The launcher takes this name and keeps the folder open, so that a process with no environment can find it.
pub const LAUNCHER_NAME: &std::ffi::CStr = c"aclsim";

/// The size of a file that each process maps at its first call, and so can write to whatever it gives up later.
/// Its first word counts the bytes that have been reserved behind it, and those hold lines of [`Spilled`].
const SPILL_BYTES: usize = 64 << 10;

#[derive(Clone, Debug)]
pub struct RunFolder(pub PathBuf);

/// What a process could not write where it belongs.
#[derive(Serialize, Deserialize)]
pub enum Spilled {
    Finding { process: u32, finding: Finding },
    Trouble(String),
}

impl RunFolder {
    pub fn holding(report: &Path) -> Option<RunFolder> {
        RunFolder::at(report.parent()?.to_owned())
    }

    /// That of the nearest launcher among this process's ancestors.
    pub fn of_ancestors() -> Option<RunFolder> {
        let launchers = ancestors(std::process::id()).filter(|(_, it)| it.name.as_bytes() == LAUNCHER_NAME.to_bytes());
        let descriptors = launchers.filter_map(|(id, _)| fs::read_dir(format!("/proc/{id}/fd")).ok()).flatten();
        descriptors.flatten().find_map(|descriptor| RunFolder::at(fs::read_link(descriptor.path()).ok()?))
    }

    fn at(path: PathBuf) -> Option<RunFolder> {
        path.file_name()?.as_bytes().starts_with(FOLDER_PREFIX.as_bytes()).then_some(RunFolder(path))
    }

    /// Where each process reports.
    pub fn report(&self) -> PathBuf {
        self.0.join("%p.report")
    }

    pub fn spill(&self) -> PathBuf {
        self.0.join("spill")
    }

    /// The variables of the run, with the user's own paths for the report and the JUnit file.
    pub fn variables(&self) -> io::Result<Vec<(OsString, OsString)>> {
        let bytes = input::read(&self.0.join("variables"), 1)?;
        let words: Vec<_> = bytes.split(|&byte| byte == 0).map(OsStr::from_bytes).collect();
        Ok(words.chunks_exact(2).map(|pair| (pair[0].to_owned(), pair[1].to_owned())).collect())
    }

    pub fn prepare<'a>(&self, variables: impl IntoIterator<Item = (&'a OsStr, &'a OsStr)>) -> io::Result<()> {
        let words: Vec<_> =
            variables.into_iter().flat_map(|(name, value)| [name.as_bytes(), value.as_bytes()]).collect();
        fs::write(self.0.join("variables"), words.join(&0))?;
        // Not sparse, or writing to it could fail for want of space.
        fs::write(self.spill(), vec![0; SPILL_BYTES])
    }

    pub fn spilled(&self) -> io::Result<Vec<Spilled>> {
        let bytes = input::read(&self.spill(), 1)?;
        let (reserved, lines) = bytes.split_first_chunk().ok_or(io::ErrorKind::UnexpectedEof)?;
        let has_overflowed = u64::from_ne_bytes(*reserved) > lines.len() as u64;
        let lost =
            has_overflowed.then(|| Spilled::Trouble("more findings could not be written than are listed".into()));
        Ok(lines
            .split(|&byte| byte == b'\n')
            .filter_map(|line| serde_json::from_slice(line).ok())
            .chain(lost)
            .collect())
    }
}
