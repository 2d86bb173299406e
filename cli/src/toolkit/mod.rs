//! The toolkit that the command carries: library, headers and build-system files, in the vendor's layout.

mod contents;
mod embedded;
mod entry;
mod filter;
mod install;
mod libraries;

use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::TempDir;

pub use contents::{NPU_SMI, NPU_SMI_TARGET};
pub use embedded::{ADAPTER, HEADERS, LIBRARY, LIBRARY_NAME};
pub use install::install;
pub use libraries::{Linking, VENDOR_LIBRARIES, is_library_name};

/// A toolkit on disk.
pub struct Toolkit {
    root: PathBuf,
}

impl Toolkit {
    /// The toolkit that this command was installed with, or else a fresh one inside `scratch`.
    pub fn find_or_unpack(scratch: &Path) -> Result<Toolkit> {
        let command = env::current_exe().context("cannot find this command's own file")?;
        if let Some(root) = command.ancestors().nth(2).filter(|root| contents::is_current(root)) {
            return Ok(Toolkit { root: root.to_owned() });
        }
        let root = scratch.join("toolkit");
        let link_to_command = entry::Entry::link(contents::COMMAND, command);
        let entries = contents::entries(Linking::Lenient)?;
        entries.iter().chain([&link_to_command]).try_for_each(|entry| entry.write(&root))?;
        Ok(Toolkit { root })
    }

    pub fn include_folders(&self) -> [PathBuf; 3] {
        ["include", "include/aclnn", "include/aclnnop"].map(|folder| self.root.join(folder))
    }

    pub fn library(&self) -> PathBuf {
        self.root.join("lib64").join(LIBRARY_NAME)
    }

    /// What `set_env.sh` would export.
    pub fn environment(&self) -> Vec<(&'static str, OsString)> {
        let mut variables = contents::ROOT_VARIABLES.map(|name| (name, self.root.clone().into())).to_vec();
        variables.extend([
            ("ASCEND_OPP_PATH", self.root.join("opp").into()),
            prepend("PATH", self.root.join("bin")),
            prepend("LD_LIBRARY_PATH", self.root.join("lib64")),
            prepend("PKG_CONFIG_PATH", self.root.join("lib64/pkgconfig")),
            prepend("CMAKE_PREFIX_PATH", &self.root),
        ]);
        variables
    }
}

/// A private folder, which is removed when dropped, for an unpacked toolkit and what is made with it.
pub fn scratch() -> Result<TempDir> {
    tempfile::Builder::new().prefix("aclsim-").tempdir().context("cannot make a temporary folder")
}

/// A colon-separated variable with one more item at its front.
pub fn prepend(name: &'static str, first: impl Into<OsString>) -> (&'static str, OsString) {
    let mut value = first.into();
    if let Some(rest) = env::var_os(name).filter(|rest| !rest.is_empty()) {
        value.push(":");
        value.push(rest);
    }
    (name, value)
}
