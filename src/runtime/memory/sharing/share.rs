//! One shared object: a block of words that every process which holds it has mapped.

use std::io;
use std::ops::Range;
use std::process;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

use strum::Display;

use super::files::Files;
use super::key::{BLOCKS_PER_FILE, Key};
use crate::base::status::*;
use crate::base::{Error, Finding, Kind, Result};
use crate::os::is_alive;
use crate::runtime::State;
use crate::runtime::memory::mapping::{Mapping, SharedFile};

/// Only the pages of it that are used take memory.
const BLOCK_BYTES: usize = 512 << 10;
/// The driver's limit.
const MOST_ADMITTED: usize = 32768;

/// The words at the start of a block.
#[derive(Clone, Copy)]
enum Word {
    Sort,
    Card,
    Holders,
    IsClosed,
    IsPublic,
    /// How many processes have been admitted, and how often another has come.
    Admitted,
    Visits,
    DataDescriptor,
    DataStart,
    DataEnd,
    Counter,
    Count,
}

const VISITORS: Range<usize> = Word::Count as usize..1024;
const LOG: Range<usize> = VISITORS.end..VISITORS.end + 8192;
const ADMITTED: Range<usize> = LOG.end..LOG.end + MOST_ADMITTED;

/// The values are unlike anything that a stray offset would find.
#[derive(Clone, Copy, PartialEq, Display)]
#[strum(serialize_all = "lowercase")]
#[repr(u64)]
pub enum Sort {
    Memory = 0xAC15_1300_5AAE_0001,
    #[strum(to_string = "physical memory")]
    Physical,
    Notify,
    Event,
}

pub struct Share {
    pub key: Key,
    pub is_imported: bool,
    block: Mapping,
    place: (Arc<SharedFile>, Range<usize>),
    /// Of memory, where its bytes are.
    pub(in crate::runtime::memory) data: Option<(Arc<SharedFile>, Range<usize>)>,
    /// Where this process is listed among the visitors.
    seat: Option<usize>,
    is_held: bool,
}

impl Share {
    fn map(key: Key, place: (Arc<SharedFile>, Range<usize>), is_imported: bool) -> io::Result<Share> {
        let block = Mapping::new(BLOCK_BYTES, false)?;
        block.show(block.range(), &place.0, place.1.start)?;
        Ok(Share { key, is_imported, block, place, data: None, seat: None, is_held: false })
    }

    fn find(files: &mut Files, key: Key, sort: Sort) -> io::Result<Share> {
        let ensure = |holds: bool| if holds { Ok(()) } else { Err(io::Error::from(io::ErrorKind::NotFound)) };
        let (descriptor, block) = key.place().ok_or(io::ErrorKind::NotFound)?;
        let start = block * BLOCK_BYTES;
        let file = files.open(key.process(), descriptor, start + BLOCK_BYTES)?;
        let mut share = Share::map(key, (file, start..start + BLOCK_BYTES), true)?;
        ensure(share.get(Word::Sort) == sort as u64)?;
        let one_more = |holders| (holders > 0).then(|| holders + 1);
        share.is_held = share.word(Word::Holders).fetch_update(SeqCst, SeqCst, one_more).is_ok();
        ensure(share.is_held && !share.is_closed())?;
        let data = share.get(Word::DataStart) as usize..share.get(Word::DataEnd) as usize;
        if !data.is_empty() {
            share.data = Some((files.open(key.process(), share.get(Word::DataDescriptor), data.end)?, data));
        }
        Ok(share)
    }

    fn words(&self) -> &[AtomicU64] {
        let start = std::ptr::with_exposed_provenance(self.block.range().start);
        // SAFETY: the block is mapped, aligned and inside its file, which never shrinks. Atomics allow shared writes.
        unsafe { std::slice::from_raw_parts(start, BLOCK_BYTES / size_of::<u64>()) }
    }

    fn word(&self, word: Word) -> &AtomicU64 {
        &self.words()[word as usize]
    }

    fn get(&self, word: Word) -> u64 {
        self.word(word).load(SeqCst)
    }

    /// For a notify or an event to count its records.
    pub fn counter(&self) -> &AtomicU64 {
        self.word(Word::Counter)
    }

    /// For an event to keep track of its latest records.
    pub fn log(&self) -> &[AtomicU64] {
        &self.words()[LOG]
    }

    /// The card that the exporter made it on.
    pub fn card(&self) -> usize {
        self.get(Word::Card) as usize
    }

    /// Whether the exporter has let go, after which nobody can import it.
    pub fn is_closed(&self) -> bool {
        self.get(Word::IsClosed) != 0
    }

    pub fn close(&self) {
        self.word(Word::IsClosed).store(1, SeqCst);
    }

    fn admits(&self, process: u32) -> bool {
        let admitted = &self.words()[ADMITTED][..(self.get(Word::Admitted) as usize).min(MOST_ADMITTED)];
        self.get(Word::IsPublic) != 0 || admitted.iter().any(|word| word.load(SeqCst) == u64::from(process))
    }

    /// Only the exporter calls this, under its runtime's lock.
    pub fn admit(&self, processes: &[i32]) -> Result<()> {
        let count = self.get(Word::Admitted) as usize;
        let Some(room) = self.words()[ADMITTED].get(count..count + processes.len()) else {
            let message = format!("pid adds {} processes to {count}; {MOST_ADMITTED} are allowed", processes.len());
            return Err(Error::new(ACL_ERROR_RT_DRV_INTERNAL_ERROR, message));
        };
        room.iter().zip(processes).for_each(|(word, &process)| word.store(process as u64, SeqCst));
        self.word(Word::Admitted).fetch_add(processes.len() as u64, SeqCst);
        Ok(())
    }

    /// Whether other processes have held it and none does any more.
    pub fn is_deserted(&self) -> bool {
        let visitors = self.words()[VISITORS].iter().map(|word| word.load(SeqCst) as u32);
        let mut holders = visitors.chain((!self.is_closed()).then(|| self.key.process()));
        self.get(Word::Visits) > 0 && !holders.any(|other| ![0, process::id()].contains(&other) && is_alive(other))
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        self.seat.inspect(|&seat| self.words()[VISITORS][seat].store(0, SeqCst));
        if !self.is_imported {
            self.close();
        }
        if self.is_held && self.word(Word::Holders).fetch_sub(1, SeqCst) == 1 {
            // Physical memory lasts until all have freed it. Other memory is its exporter's.
            let data = self.data.as_ref().filter(|_| self.get(Word::Sort) == Sort::Physical as u64);
            data.into_iter().chain([&self.place]).for_each(|(file, offsets)| file.discard(offsets.clone()));
        }
    }
}

fn out_of_means(error: &io::Error) -> Error {
    Error::new(ACL_ERROR_RT_RESOURCE_ALLOC_FAIL, format!("the host cannot share it between processes: {error}"))
}

impl State {
    /// Unless it `is_public`, only processes that are admitted later may import it.
    pub(in crate::runtime) fn new_share(&mut self, sort: Sort, device: usize, is_public: bool) -> Result<Share> {
        let place = self.memory.files.append(BLOCK_BYTES, BLOCKS_PER_FILE * BLOCK_BYTES);
        let share = place
            .and_then(|place| Share::map(Key::new(place.0.descriptor(), place.1.start / BLOCK_BYTES)?, place, false));
        let mut share = share.map_err(|error| out_of_means(&error))?;
        share.is_held = true;
        let card = self.config.cards[device] as u64;
        [(Word::Card, card), (Word::Holders, 1), (Word::IsPublic, is_public.into()), (Word::Sort, sort as u64)]
            .into_iter()
            .for_each(|(word, value)| share.word(word).store(value, SeqCst));
        Ok(share)
    }

    pub(super) fn new_share_of(
        &mut self,
        (file, offsets): (Arc<SharedFile>, Range<usize>),
        sort: Sort,
        device: usize,
        is_public: bool,
    ) -> Result<Share> {
        let mut share = self.new_share(sort, device, is_public)?;
        [
            (Word::DataDescriptor, file.descriptor() as usize),
            (Word::DataStart, offsets.start),
            (Word::DataEnd, offsets.end),
        ]
        .into_iter()
        .for_each(|(word, value)| share.word(word).store(value as u64, SeqCst));
        share.data = Some((file, offsets));
        Ok(share)
    }

    /// `name` is the argument that holds the key.
    pub(in crate::runtime) fn import_share(&mut self, name: &str, key: Key, sort: Sort) -> Result<Share> {
        let mut share = Share::find(&mut self.memory.files, key, sort).map_err(|error| match error.kind() {
            io::ErrorKind::NotFound => {
                let message = format!("{name} names no {sort} that is exported now, by a live process of this machine");
                Finding::new(Kind::BadHandle, message).refuse(ACL_ERROR_RT_DRV_INTERNAL_ERROR)
            }
            _ => out_of_means(&error),
        })?;
        if key.is_own() {
            return Ok(share);
        }
        let (us, exporter) = (process::id(), key.process());
        if !share.admits(us) {
            let message = format!(
                "{name} is of process {exporter}, which has not admitted this one, {us}; it must set that id, or export \
                 with the flag that disables the validation"
            );
            return Err(Error::new(ACL_ERROR_RT_DRV_INTERNAL_ERROR, message));
        }
        let take = |word: &AtomicU64| word.compare_exchange(0, us.into(), SeqCst, SeqCst).is_ok();
        share.seat = share.words()[VISITORS].iter().position(take);
        share.word(Word::Visits).fetch_add(1, SeqCst);
        Ok(share)
    }

    /// For the exporter of memory, which names it by its key.
    pub fn admit_importers(&mut self, name: &str, key: Key, sort: Sort, processes: &[i32]) -> Result<()> {
        if !key.is_own() {
            let message = format!("{name} was not exported by this process; only the exporter can admit others");
            return Err(Error::new(ACL_ERROR_RT_DRV_INTERNAL_ERROR, message));
        }
        self.import_share(name, key, sort)?.admit(processes)
    }
}
