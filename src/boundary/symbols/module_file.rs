//! The file behind a module, kept from the moment that we first meet it: a plugin's may be deleted or rebuilt later.

use std::collections::HashMap;
use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::os::unix::fs::{FileExt, MetadataExt};
use std::path::{Path, PathBuf};

use super::debug_info::DebugInfo;
use crate::os::{map_for_good, with_spare_descriptors};
use aclsim_protocol::report::Frame;

/// A plugin up to this size is copied, since a mapping would not outlast its being overwritten in place.
const LARGEST_COPIED: u64 = 8 << 20;

/// The notes of a loaded module, which hold its build id, each with its offset in the file.
pub type Notes = Vec<(u64, Vec<u8>)>;

/// Which file it is, and which contents it has.
#[derive(Clone, Copy, PartialEq)]
pub struct Stamp {
    file: (u64, u64),
    contents: (u64, i64, i64),
}

impl From<Metadata> for Stamp {
    fn from(it: Metadata) -> Stamp {
        Stamp { file: (it.dev(), it.ino()), contents: (it.len(), it.mtime(), it.mtime_nsec()) }
    }
}

/// `None` if the file at `path` is not the one that was loaded.
pub fn stamp_if_matching(path: &Path, notes: &Notes) -> Option<Stamp> {
    let stamp = with_spare_descriptors(|| {
        let file = File::open(path)?;
        let matches = notes.iter().all(|(offset, loaded)| {
            let mut stored = vec![0; loaded.len()];
            file.read_exact_at(&mut stored, *offset).is_ok() && stored == *loaded
        });
        Ok(matches.then_some(file.metadata()?.into()))
    });
    stamp.ok().flatten()
}

pub struct ModuleFile {
    /// As reports show it.
    pub name: String,
    pub notes: Notes,
    pub found: Option<(PathBuf, Stamp)>,
    image: Option<&'static [u8]>,
    is_copied: bool,
    debug_info: Option<Option<DebugInfo>>,
    frames: HashMap<u64, Vec<Frame>>,
}

impl ModuleFile {
    pub fn open(name: String, notes: Notes, found: Option<(PathBuf, Stamp)>, is_permanent: bool) -> ModuleFile {
        let is_copied = !is_permanent && found.as_ref().is_some_and(|(_, stamp)| stamp.contents.0 <= LARGEST_COPIED);
        let load = |path: &Path| -> io::Result<&'static [u8]> {
            let (mut file, mut bytes) = (File::open(path)?, Vec::new());
            if is_copied {
                return file.read_to_end(&mut bytes).map(|_| &*bytes.leak());
            }
            // SAFETY: `frames` looks whether the file has been overwritten before each use.
            unsafe { map_for_good(&file) }
        };
        let image = found.as_ref().and_then(|(path, _)| with_spare_descriptors(|| load(path)).ok());
        ModuleFile { name, notes, found, image, is_copied, debug_info: None, frames: HashMap::new() }
    }

    /// At least one: the function at `offset`, and then each that it was inlined into.
    pub fn frames(&mut self, offset: u64) -> &[Frame] {
        if !self.frames.contains_key(&offset) {
            let place = Frame { module: Some(self.name.clone()), offset, ..Frame::default() };
            let frames = self.debug_info().map(|info| info.frames(&place));
            self.frames.insert(offset, frames.unwrap_or_else(|| vec![place]));
        }
        &self.frames[&offset]
    }

    fn debug_info(&mut self) -> Option<&DebugInfo> {
        let (path, then) = self.found.as_ref()?;
        let is_overwritten = |now: Stamp| now.file == then.file && now.contents != then.contents;
        if !self.is_copied && path.metadata().is_ok_and(|metadata| is_overwritten(metadata.into())) {
            self.image = None;
        }
        let image = self.image?;
        self.debug_info.get_or_insert_with(|| DebugInfo::parse(image, path)).as_ref()
    }
}
