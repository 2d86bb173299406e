//! The paths of output files, and writing one.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::os::unix::ffi::{OsStrExt, OsStringExt};
use std::path::{Path, PathBuf};

pub fn is_per_process(path: &Path) -> bool {
    path.as_os_str().as_bytes().windows(2).any(|pair| pair == b"%p")
}

/// Puts the process id in place of each `%p`.
pub fn expand_process_id(path: &Path, process_id: u32) -> PathBuf {
    let mut expanded = Vec::new();
    let mut rest = path.as_os_str().as_bytes();
    while let Some(at) = rest.windows(2).position(|pair| pair == b"%p") {
        expanded.extend_from_slice(&rest[..at]);
        expanded.extend_from_slice(process_id.to_string().as_bytes());
        rest = &rest[at + 2..];
    }
    expanded.extend_from_slice(rest);
    OsString::from_vec(expanded).into()
}

/// With the process id before the extension.
pub fn numbered(path: &Path, process_id: u32) -> PathBuf {
    let numbered = path.with_extension(process_id.to_string());
    numbered.with_added_extension(path.extension().unwrap_or_default())
}

/// Whether it is a pipe, a device or a descriptor such as `/dev/stdout`, which takes its contents once and in order.
pub fn is_stream(path: &Path) -> bool {
    let names_descriptor = path.is_symlink() && (path.starts_with("/dev") || path.starts_with("/proc"));
    names_descriptor || path.metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

/// A reader that stops early, such as `head`, is no error.
pub fn print(mut output: impl Write, text: &str) -> io::Result<()> {
    match output.write_all(text.as_bytes()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        outcome => outcome,
    }
}

/// Replaces the file in one step, so that neither a crash nor a full disk leaves half of it.
pub fn write_whole(path: &Path, contents: &str) -> io::Result<()> {
    let old = path.symlink_metadata().ok();
    // A link or a stream must be written through, not replaced.
    if old.as_ref().is_some_and(|metadata| !metadata.is_file()) {
        return fs::write(path, contents);
    }
    let draft = path.with_file_name(format!(".aclsim-{}.tmp", std::process::id()));
    let replaced = File::create(&draft).and_then(|mut file| {
        // The program may have changed its umask since. Some file systems have no permissions.
        let _ = old.map(|metadata| file.set_permissions(metadata.permissions()));
        file.write_all(contents.as_bytes())?;
        fs::rename(&draft, path)
    });
    replaced.or_else(|error| {
        let _ = fs::remove_file(&draft);
        match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => Err(error),
            // The folder may be closed to new files while the file itself is writable.
            _ => fs::write(path, contents),
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_process_id_replaces_each_placeholder() {
        assert_eq!(expand_process_id(Path::new("/a%p/100%/r.%p"), 42), Path::new("/a42/100%/r.42"));
    }
}
