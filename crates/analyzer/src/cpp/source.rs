//! Source files as text, and places in them.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail};
use encoding_rs::{Encoding, GB18030};

const MAX_FILE_BYTES: u64 = 4 << 20;

#[derive(Debug)]
pub struct SourceFile {
    /// Empty for the built-in header.
    pub path: PathBuf,
    pub text: String,
}

impl SourceFile {
    pub fn read(path: &Path) -> Result<Self> {
        Ok(Self { path: path.to_owned(), text: read_text(path)? })
    }

    pub fn builtin(text: &str) -> Self {
        Self { path: PathBuf::new(), text: text.to_owned() }
    }

    pub fn is_builtin(&self) -> bool {
        self.path.as_os_str().is_empty()
    }
}

/// Reads UTF-8, UTF-16 with a byte-order mark, or GBK.
pub fn read_text(path: &Path) -> Result<String> {
    let unreadable = || format!("cannot read {}", path.display());
    let metadata = fs::metadata(path).with_context(unreadable)?;
    if !metadata.is_file() {
        bail!("cannot read {}: it is not a regular file", path.display());
    }
    if metadata.len() > MAX_FILE_BYTES {
        bail!("{} has {} bytes; at most {MAX_FILE_BYTES} are allowed", path.display(), metadata.len());
    }
    let text = decode(fs::read(path).with_context(unreadable)?);
    if text.contains('\0') {
        bail!("{} holds NUL bytes; save it as UTF-8, GBK, or UTF-16 with a byte-order mark", path.display());
    }
    Ok(if text.contains('\n') { text } else { text.replace('\r', "\n") })
}

/// UTF-8, UTF-16 with a byte-order mark, or else GBK.
pub fn decode(bytes: Vec<u8>) -> String {
    if let Some((encoding, _)) = Encoding::for_bom(&bytes) {
        return encoding.decode_with_bom_removal(&bytes).0.into_owned();
    }
    // The second byte of a GBK character can be a backslash, so it must be decoded and not skipped.
    String::from_utf8(bytes)
        .unwrap_or_else(|error| GB18030.decode_without_bom_handling(error.as_bytes()).0.into_owned())
}

pub fn file_name(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

/// A range of lines, counted from 1.
#[derive(Debug, Clone)]
pub struct Site {
    pub file: Arc<SourceFile>,
    pub first: u32,
    pub last: u32,
}

impl Site {
    pub fn line(file: &Arc<SourceFile>, line: u32) -> Self {
        Self { file: file.clone(), first: line, last: line }
    }

    pub fn first_line(&self) -> Self {
        Self::line(&self.file, self.first)
    }
}

impl PartialEq for Site {
    fn eq(&self, other: &Self) -> bool {
        (self.first, self.last) == (other.first, other.last) && self.file.path == other.file.path
    }
}

impl std::fmt::Display for Site {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{}:{}", file_name(&self.file.path), self.first)
    }
}
