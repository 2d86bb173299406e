//! Reading a user's file whole, up to a limit, whatever it turns out to be.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::os::unix::fs::{FileTypeExt, OpenOptionsExt};
use std::path::Path;
use std::time::{Duration, Instant};

/// How long a pipe may be without a writer, and how long its writer may be silent.
const WAIT_FOR_WRITER: Duration = Duration::from_secs(1);
const WAIT_FOR_DATA: Duration = Duration::from_secs(10);

/// The error's message states the limit, and its kind is `FileTooLarge`.
pub fn read(path: &Path, most_mebibytes: u64) -> io::Result<Vec<u8>> {
    // Opening a pipe would otherwise wait for a writer for good.
    let file = File::options().read(true).custom_flags(libc::O_NONBLOCK).open(path)?;
    let metadata = file.metadata()?;
    if metadata.is_file() && metadata.len() > most_mebibytes << 20 {
        return Err(too_large(most_mebibytes));
    }
    read_from(Impatient { file, awaits_writer: metadata.file_type().is_fifo() }, most_mebibytes)
}

/// The same for standard input.
pub fn read_from(source: impl Read, most_mebibytes: u64) -> io::Result<Vec<u8>> {
    let (mut source, mut bytes) = (source.take(most_mebibytes << 20), Vec::new());
    let is_full = source.read_to_end(&mut bytes)? as u64 == most_mebibytes << 20;
    if is_full && source.into_inner().read(&mut [0])? > 0 { Err(too_large(most_mebibytes)) } else { Ok(bytes) }
}

fn too_large(most_mebibytes: u64) -> io::Error {
    io::Error::new(ErrorKind::FileTooLarge, format!("it is larger than the limit of {most_mebibytes} MiB"))
}

struct Impatient {
    file: File,
    /// A pipe that nobody has opened for writing yet reads like an empty one.
    awaits_writer: bool,
}

impl Read for Impatient {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let start = Instant::now();
        loop {
            let patience = match self.file.read(buffer) {
                Ok(0) if self.awaits_writer => WAIT_FOR_WRITER,
                Err(error) if error.kind() == ErrorKind::WouldBlock => WAIT_FOR_DATA,
                result => {
                    self.awaits_writer = false;
                    return result;
                }
            };
            if start.elapsed() > patience {
                let message = format!("nothing was written to it within the limit of {} s", patience.as_secs());
                return Err(io::Error::new(ErrorKind::TimedOut, message));
            }
            std::thread::sleep(Duration::from_micros(200));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::os::fd::AsRawFd;

    use super::*;

    #[test]
    fn the_limit_is_exact_and_holds_for_endless_input() {
        assert_eq!(read_from(io::repeat(7).take(1 << 20), 1).unwrap().len(), 1 << 20);
        assert_eq!(read_from(io::repeat(7).take((1 << 20) + 1), 1).unwrap_err().kind(), ErrorKind::FileTooLarge);
        assert!(read(Path::new("/dev/zero"), 2).unwrap_err().to_string().contains("limit of 2 MiB"));
    }

    #[test]
    fn a_pipe_is_read_once_and_then_refused() {
        let (reader, mut writer) = io::pipe().unwrap();
        writer.write_all(b"leak").unwrap();
        drop(writer);
        let path = format!("/proc/self/fd/{}", reader.as_raw_fd());
        assert_eq!(read(path.as_ref(), 1).unwrap(), b"leak");
        assert_eq!(read(path.as_ref(), 1).unwrap_err().kind(), ErrorKind::TimedOut);
    }
}
