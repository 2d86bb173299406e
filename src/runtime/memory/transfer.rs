//! Moving bytes: a copy or a fill of one or more rows, with both ends checked.

use std::ops::Range;
use std::sync::atomic::AtomicU8;

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Pool, Region};
use crate::base::status::ACL_ERROR_RT_MEMORY_ALLOCATION;
use crate::base::{Access, Accesses, Bytes, Error, Footprint, Result};

/// `height` rows of `width` bytes; neither is 0.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shape {
    pub width: usize,
    pub height: usize,
}

impl Shape {
    pub fn linear(count: usize) -> Shape {
        Shape { width: count, height: 1 }
    }
}

/// One end of a transfer.
#[derive(Clone)]
pub(in crate::runtime) struct Rows {
    pub name: &'static str,
    /// From the first byte of the first row to the end of the last.
    pub addresses: Range<usize>,
    pub pitch: usize,
    pub shape: Shape,
    /// `None` for the program's own pageable memory, which is valid only until the call returns.
    pub region: Option<Region>,
}

impl Rows {
    pub fn pool(&self) -> Option<Pool> {
        self.region.as_ref().map(|region| region.pool)
    }

    pub fn footprint(&self) -> Footprint {
        Footprint::strided(self.addresses.start, self.shape.width, [(self.shape.height, self.pitch)])
    }

    pub fn bytes(&self) -> Bytes<'_> {
        match &self.region {
            Some(region) => region.bytes(),
            // SAFETY: rows without a region come from a `Buffer`, whose maker vouches for them, and are never queued.
            None => unsafe {
                std::slice::from_raw_parts(
                    std::ptr::with_exposed_provenance(self.addresses.start),
                    self.addresses.len(),
                )
            },
        }
    }

    /// The rows of `bytes`, which is laid out like this end.
    pub fn rows_of<'a>(&self, bytes: Bytes<'a>) -> impl Iterator<Item = Bytes<'a>> + use<'a> {
        let width = self.shape.width;
        bytes.chunks(self.pitch).map(move |row| &row[..width])
    }

    pub fn rows(&self) -> impl Iterator<Item = Bytes<'_>> {
        self.rows_of(self.bytes())
    }

    pub fn digest(&self) -> u64 {
        self.rows().fold(0, |digest, row| {
            // SAFETY: atomics are laid out as bytes. A host that writes meanwhile only changes the digest, which is
            // the mistake that is being looked for.
            xxh3_64_with_seed(unsafe { std::slice::from_raw_parts(row.as_ptr().cast(), row.len()) }, digest)
        })
    }
}

pub(in crate::runtime) enum Source {
    Rows(Rows),
    Fill(u8),
}

pub struct Transfer {
    pub(in crate::runtime) to: Rows,
    pub(in crate::runtime) from: Source,
}

impl Transfer {
    pub(in crate::runtime) fn source(&self) -> Option<&Rows> {
        match &self.from {
            Source::Rows(rows) => Some(rows),
            Source::Fill(_) => None,
        }
    }

    /// The ends that are in the library's memory.
    pub(in crate::runtime) fn accesses(&self) -> Accesses {
        let ends = self.source().map(|rows| (rows, false)).into_iter().chain([(&self.to, true)]);
        let access = |(rows, writes): (&Rows, bool)| {
            Some(Access {
                name: rows.name,
                bytes: rows.footprint(),
                writes,
                allocation: rows.region.as_ref()?.allocation(),
            })
        };
        ends.filter_map(access).collect()
    }

    pub fn track_writes(&self) {
        if let Some(region) = self.to.region.as_ref().filter(|region| region.pool != Pool::Pinned) {
            region.mark_written(&self.to.footprint());
        }
    }

    /// Writes the source into `rows`, which have its shape.
    pub(in crate::runtime) fn write_into<'a>(&self, rows: impl Iterator<Item = Bytes<'a>>) {
        match &self.from {
            Source::Rows(from) => rows.zip(from.rows()).for_each(|(to, from)| copy_bytes(to, from)),
            // SAFETY: each row is valid for writes of its own length.
            Source::Fill(byte) => rows.for_each(|row| unsafe { writable(row).write_bytes(*byte, row.len()) }),
        }
    }
}

pub(in crate::runtime) fn copy_bytes(to: Bytes, from: Bytes) {
    assert_eq!(to.len(), from.len());
    // SAFETY: both are valid for that length, and the runtime runs no other writer of either at the same moment.
    unsafe { std::ptr::copy(from.as_ptr().cast(), writable(to), to.len()) }
}

fn writable(bytes: Bytes) -> *mut u8 {
    bytes.as_ptr().cast_mut().cast()
}

pub(in crate::runtime) fn staging_buffer(length: usize) -> Result<Vec<AtomicU8>> {
    let mut buffer = Vec::new();
    buffer.try_reserve_exact(length).map_err(|_| {
        Error::new(ACL_ERROR_RT_MEMORY_ALLOCATION, format!("the host cannot provide {length} bytes to stage the copy"))
    })?;
    buffer.resize_with(length, AtomicU8::default);
    Ok(buffer)
}
