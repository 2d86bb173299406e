//! Cache sizes, as Linux reports them.

use std::fs;

use once_cell::sync::Lazy;

/// A last-level cache is shared with other cores and tenants, so a kernel counts on no more of it than this.
const LARGEST_SHARE: usize = 8 << 20;

/// Sizes in bytes.
#[derive(Clone, Copy, Debug)]
pub struct Caches {
    /// The second level, which a core has to itself.
    pub private: usize,
    /// The last level.
    pub shared: usize,
}

impl Caches {
    pub fn detected() -> Caches {
        static DETECTED: Lazy<Caches> = Lazy::new(|| Caches {
            private: size_of_level(2).unwrap_or(512 << 10),
            shared: size_of_level(3).unwrap_or(16 << 20),
        });
        *DETECTED
    }

    /// Whether a result of this size will have left the caches before it is read, so that stores should bypass them.
    pub fn is_outgrown_by(self, bytes: usize, threads: usize) -> bool {
        bytes >= (self.shared / 4).min(LARGEST_SHARE).max(self.private * threads).min(self.shared.max(self.private))
    }
}

fn size_of_level(level: usize) -> Option<usize> {
    let read =
        |cache: usize, name| fs::read_to_string(format!("/sys/devices/system/cpu/cpu0/cache/index{cache}/{name}"));
    // With a first level for code and one for data, a cache's number is its level.
    let is_it = |&cache: &usize| read(cache, "level").is_ok_and(|text| text.trim().parse() == Ok(level));
    let cache = (level..8).chain(0..level).find(is_it)?;
    let kibibytes: u32 = read(cache, "size").ok()?.trim().strip_suffix('K')?.parse().ok()?;
    (kibibytes > 0).then_some((kibibytes as usize) << 10)
}
