//! One file or link of a toolkit, and how it is written.

use std::borrow::Cow;
use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

pub struct Entry {
    /// Relative to the toolkit's root.
    pub path: PathBuf,
    pub content: Content,
}

pub enum Content {
    File {
        bytes: Cow<'static, [u8]>,
        mode: u32,
    },
    Link(PathBuf),
    /// A vendor's name for our library `target`: this filter, or else a link.
    Library {
        target: &'static str,
        filter: Option<Vec<u8>>,
    },
}

impl Entry {
    pub fn file(path: impl Into<PathBuf>, bytes: impl Into<Cow<'static, [u8]>>) -> Entry {
        Entry { path: path.into(), content: Content::File { bytes: bytes.into(), mode: 0o666 } }
    }

    pub fn executable(path: impl Into<PathBuf>, bytes: impl Into<Cow<'static, [u8]>>) -> Entry {
        Entry { path: path.into(), content: Content::File { bytes: bytes.into(), mode: 0o777 } }
    }

    pub fn link(path: impl Into<PathBuf>, target: impl Into<PathBuf>) -> Entry {
        Entry { path: path.into(), content: Content::Link(target.into()) }
    }

    pub fn write(&self, root: &Path) -> Result<()> {
        let path = root.join(&self.path);
        self.content.replace(&path).with_context(|| format!("cannot write {}", path.display()))
    }
}

impl Content {
    /// Renames a draft into place, so that a program which has the old file mapped keeps running.
    fn replace(&self, path: &Path) -> io::Result<()> {
        let folder = path.parent().unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let file = |bytes: &[u8], mode| {
            let mut draft = tempfile::Builder::new().permissions(Permissions::from_mode(mode)).tempfile_in(folder)?;
            draft.write_all(bytes).map(|()| draft.into_temp_path())
        };
        let link = |target: &Path| {
            tempfile::Builder::new().make_in(folder, |draft| symlink(target, draft)).map(|it| it.into_temp_path())
        };
        let draft = match self {
            Content::File { bytes, mode } => file(bytes, *mode)?,
            Content::Link(target) => link(target)?,
            Content::Library { filter: Some(bytes), .. } => file(bytes, 0o777)?,
            Content::Library { target, filter: None } => link(target.as_ref())?,
        };
        Ok(draft.persist(path)?)
    }
}
