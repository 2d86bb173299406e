//! What one process tells another, so that it can find a shared object.

use std::{fmt, io, process};

pub(super) const BLOCKS_PER_FILE: usize = 1 << 20;

/// From the top: the exporter's process (22 bits), its descriptor (16), the block (20), and a check of those (6).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Key(pub u64);

impl Key {
    pub(super) fn new(descriptor: i32, block: usize) -> io::Result<Key> {
        let descriptor = u16::try_from(descriptor).map_err(|_| io::Error::from_raw_os_error(libc::EMFILE))?;
        Ok(Key::checked(u64::from(process::id()) << 36 | u64::from(descriptor) << 20 | block as u64))
    }

    fn checked(fields: u64) -> Key {
        Key(fields << 6 | (fields % 61 + 1))
    }

    /// Anything but the text of a key gives one that names nothing.
    pub fn parse(text: &[u8]) -> Key {
        let digits = text.strip_prefix(b"aclsim-").and_then(|digits| str::from_utf8(digits).ok());
        Key(digits.and_then(|digits| u64::from_str_radix(digits, 16).ok()).unwrap_or(0))
    }

    pub fn process(self) -> u32 {
        (self.0 >> 42) as u32
    }

    /// The exporter's descriptor and the block in that file, unless the key is garbled.
    pub(super) fn place(self) -> Option<(u64, usize)> {
        let is_whole = self == Key::checked(self.0 >> 6) && self.process() > 0;
        is_whole.then_some((self.0 >> 26 & 0xFFFF, (self.0 >> 6) as usize % BLOCKS_PER_FILE))
    }

    pub fn is_own(self) -> bool {
        self.process() == process::id()
    }
}

impl fmt::Display for Key {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "aclsim-{:016x}", self.0)
    }
}
