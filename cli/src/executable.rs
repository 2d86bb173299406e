//! Finding a program by its name.

use std::env;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};

/// The file that a shell would start for this name.
pub fn locate(program: &Path) -> Option<PathBuf> {
    let can_run = |path: &PathBuf| path.metadata().is_ok_and(|it| it.is_file() && it.permissions().mode() & 0o111 != 0);
    if program.components().count() > 1 {
        return Some(program.to_owned()).filter(can_run);
    }
    env::split_paths(&env::var_os("PATH")?).map(|folder| folder.join(program)).find(can_run)
}
