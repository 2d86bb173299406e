//! Where processes find each other: a folder that only their user can enter, with a socket for each one that still
//! expects others. A newcomer connects to those that are there, so each pair gets one connection and nobody polls.

use std::fs::{self, DirBuilder, File, TryLockError};
use std::io::{self, ErrorKind};
use std::os::fd::AsRawFd;
use std::os::unix::fs::{DirBuilderExt, FileTypeExt, MetadataExt, OpenOptionsExt};
use std::os::unix::net::{UnixDatagram, UnixListener, UnixStream};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use super::messages::Key;
use crate::os::{Unforked, stop_listening, user_id};

/// Others hold the folder only for a few system calls, unless they are stopped or starved. A rank that cannot enter
/// fails, so it waits as long as the card does for a connection; one that only clears up does not.
const PATIENCE_TO_ENTER: Duration = Duration::from_secs(120);
const PATIENCE_TO_LEAVE: Duration = Duration::from_secs(10);
const LONGEST_SOCKET_PATH: usize = 107;

/// A socket in the folder, until it is dropped.
pub struct Door {
    folder: PathBuf,
    name: String,
    pub listener: Arc<Unforked<UnixListener>>,
}

pub struct Arrival {
    pub door: Door,
    pub others: Vec<Unforked<UnixStream>>,
    /// Whether a process that came for the same key has died.
    pub has_found_remains: bool,
}

pub fn folder_in(base: &Path) -> PathBuf {
    base.join(format!("aclsim-ranks-{}", user_id()))
}

pub fn enter(folder: &Path, key: Key) -> io::Result<Arrival> {
    let (locked, prefix) = (Locked::open(folder, PATIENCE_TO_ENTER)?, format!("{key:016x}."));
    let (mut others, mut has_found_remains, names) = (Vec::new(), false, locked.sockets()?);
    for name in names.iter().filter(|name| name.starts_with(&prefix)) {
        match UnixStream::connect(locked.address(name)) {
            Ok(socket) => others.push(Unforked::new(socket)),
            Err(error) if error.kind() == ErrorKind::ConnectionRefused => has_found_remains = true,
            Err(error) => return Err(error),
        }
    }
    let name = (0u32..).map(|number| format!("{prefix}{number}")).find(|name| !names.contains(name));
    let name = name.expect("there are more numbers than sockets");
    let listener = Arc::new(Unforked::new(UnixListener::bind(locked.address(&name))?));
    Ok(Arrival { door: Door { folder: folder.to_owned(), name, listener }, others, has_found_remains })
}

/// Removes what killed processes have left.
pub fn tidy(folder: &Path) {
    if folder.exists() {
        drop(Locked::open(folder, PATIENCE_TO_LEAVE));
    }
}

impl Drop for Door {
    fn drop(&mut self) {
        let _locked = Locked::open(&self.folder, PATIENCE_TO_LEAVE);
        let _ = fs::remove_file(self.folder.join(&self.name));
        stop_listening(&self.listener);
    }
}

/// The folder, for one process at a time. It is left without dead sockets, and removed if that empties it.
struct Locked<'a> {
    path: &'a Path,
    file: File,
}

impl<'a> Locked<'a> {
    fn open(path: &'a Path, patience: Duration) -> io::Result<Locked<'a>> {
        let start = Instant::now();
        while start.elapsed() < patience {
            match DirBuilder::new().mode(0o700).create(path) {
                Err(error) if error.kind() != ErrorKind::AlreadyExists => return Err(error),
                _ => {}
            }
            let file = match File::options().read(true).custom_flags(libc::O_DIRECTORY | libc::O_NOFOLLOW).open(path) {
                Err(error) if error.kind() == ErrorKind::NotFound => continue,
                result => result?,
            };
            let status = file.metadata()?;
            if status.uid() != user_id() || status.mode() & 0o077 != 0 {
                return Err(io::Error::other("it must belong to this user and be closed to all others"));
            }
            match file.try_lock() {
                // Its last holder may have removed it.
                Ok(()) if path.symlink_metadata().is_ok_and(|now| now.ino() == status.ino()) => {
                    return Ok(Locked { path, file });
                }
                Err(TryLockError::Error(error)) => return Err(error),
                _ => std::thread::sleep(Duration::from_micros(200)),
            }
        }
        Err(io::Error::other("another process keeps it locked"))
    }

    fn sockets(&self) -> io::Result<Vec<String>> {
        let entries = fs::read_dir(self.path)?.flatten();
        let sockets = entries.filter(|entry| entry.file_type().is_ok_and(|kind| kind.is_socket()));
        Ok(sockets.filter_map(|entry| entry.file_name().into_string().ok()).collect())
    }

    fn address(&self, name: &str) -> PathBuf {
        match self.path.join(name) {
            path if path.as_os_str().len() <= LONGEST_SOCKET_PATH => path,
            _ => format!("/proc/self/fd/{}/{name}", self.file.as_raw_fd()).into(),
        }
    }

    /// A live socket objects to the type of this connection instead, and its process notices nothing.
    fn is_dead(&self, name: &str) -> bool {
        let connected = UnixDatagram::unbound().and_then(|socket| socket.connect(self.address(name)));
        connected.is_err_and(|error| error.kind() == ErrorKind::ConnectionRefused)
    }
}

impl Drop for Locked<'_> {
    fn drop(&mut self) {
        for name in self.sockets().unwrap_or_default().iter().filter(|name| self.is_dead(name)) {
            let _ = fs::remove_file(self.path.join(name));
        }
        let _ = fs::remove_dir(self.path);
    }
}
