//! The loop behind the drivers: loads rows of each input in a working type, applies a formula and stores its results.
//!
//! Rows go through the first-level cache some hundreds of elements at a time. Threads share out whole rows, so they
//! change no result.

mod block;
mod halves;
mod minifloat;
mod ports;

use std::ops::Range;
use std::sync::OnceLock;

use smallvec::SmallVec;

use super::pool;
use crate::base::{DataType, Element, Result, Tuning};
use block::Block;
pub use halves::Conversion;
pub use ports::{Reader, Writer};

/// A batch has about this many elements of each operand, or one row if that is longer.
const BATCH_LENGTH: usize = 512;

/// Gets the numbers of some rows, and those rows of each input and each output, as the bytes of their working types.
pub type Apply<'a> = dyn Fn(Range<usize>, &[&[u8]], &mut [&mut [u8]]) + Send + Sync + 'a;

pub fn convert_element(element: Element, to: DataType) -> Element {
    let mut buffers = [u128::from_ne_bytes(element.bytes), 0];
    let mut block = Block::new(&mut buffers);
    block.start(element.dtype, 1);
    block.convert(to);
    let mut bytes = [0; 16];
    bytes[..to.size()].copy_from_slice(block.bytes());
    Element { dtype: to, bytes }
}

/// Each operand has `rows` rows, of a length of its own. It fails only if the host has no memory for a row.
pub fn run(rows: usize, readers: &[Reader], writers: &[Writer], tuning: Tuning, apply: &Apply) -> Result<()> {
    let ports = || readers.iter().map(|reader| &reader.port).chain(writers.iter().map(|writer| &writer.port));
    let longest = ports().map(|port| port.row_length).max().unwrap_or(0).max(1);
    // No two batches may share a byte of 4-bit elements.
    let step = if writers.iter().any(Writer::is_packed) { 2 } else { 1 };
    let batch = (BATCH_LENGTH / longest).clamp(1, rows.max(1)).next_multiple_of(step);
    let traffic = ports().fold(0, |bytes, port| port.row_bytes().saturating_mul(batch).saturating_add(bytes));
    let failure = OnceLock::new();
    pool::for_each_range(tuning, rows.div_ceil(batch), traffic, |batches| {
        let buffers: Result<SmallVec<[_; 4]>> = ports().map(|port| port.buffers(batch)).collect();
        match buffers {
            Ok(mut buffers) => {
                let mut blocks: SmallVec<[_; 4]> = buffers.iter_mut().map(|buffers| Block::new(buffers)).collect();
                let (inputs, outputs) = blocks.split_at_mut(readers.len());
                for number in batches {
                    let rows = number * batch..rows.min((number + 1) * batch);
                    // SAFETY: the pool gives each batch to one thread, and batches share no row.
                    unsafe { run_batch(rows, (readers, inputs), (writers, outputs), apply) };
                }
            }
            Err(error) => drop(failure.set(error)),
        }
    });
    failure.into_inner().map_or(Ok(()), Err)
}

/// # Safety
/// Nothing else accesses these rows of the outputs meanwhile.
unsafe fn run_batch(
    rows: Range<usize>,
    (readers, inputs): (&[Reader], &mut [Block]),
    (writers, outputs): (&[Writer], &mut [Block]),
    apply: &Apply,
) {
    let sources = readers.iter().zip(inputs).map(|(reader, block)| reader.read(&rows, block));
    let sources: SmallVec<[_; 4]> = sources.collect();
    // SAFETY: the caller's promise; an input that is also an output has just been copied.
    let targets = writers.iter().zip(&mut *outputs).map(|(writer, block)| unsafe { writer.open(&rows, block) });
    apply(rows.clone(), &sources, &mut targets.collect::<SmallVec<[_; 2]>>());
    writers.iter().zip(outputs).for_each(|(writer, block)| writer.close(&rows, block));
}
