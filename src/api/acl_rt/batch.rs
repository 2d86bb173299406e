//! Batches of copies between the host and a device.

use std::ffi::c_void;

use super::{MemLocationType, aclrtMemLocation, only_on, positive};
use crate::base::status::*;
use crate::base::{Error, NEWER, Result};
use crate::boundary::{self, Call, In, Out, c_types::*};
use crate::runtime::{BatchedCopy, Buffer, Handle};

/// Of a batch that is copied at once.
const MOST_COPIES: usize = 4096;
const NO_FAILURE: usize = usize::MAX;

#[repr(C)]
#[derive(Clone, Copy)]
pub struct aclrtMemcpyBatchAttr {
    pub dstLoc: aclrtMemLocation,
    pub srcLoc: aclrtMemLocation,
    pub rsv: [u8; 16],
}

struct Batch {
    targets: In<*mut c_void>,
    room: In<usize>,
    sources: In<*mut c_void>,
    sizes: In<usize>,
    count: usize,
    attributes: In<aclrtMemcpyBatchAttr>,
    starts: In<usize>,
    attribute_count: usize,
}

fn invalid(message: String) -> Error {
    Error::new(ACL_ERROR_RT_PARAM_INVALID, message)
}

/// `None` for the host.
fn device_at(name: &str, aclrtMemLocation { id, r#type }: aclrtMemLocation) -> Result<Option<usize>> {
    use MemLocationType::*;
    match r#type.known() {
        Some(ACL_MEM_LOCATION_TYPE_HOST | ACL_MEM_LOCATION_TYPE_HOST_NUMA) => Ok(None),
        Some(ACL_MEM_LOCATION_TYPE_DEVICE) => Ok(Some(id as usize)),
        _ => Err(invalid(format!("{name}.type is {}; it must be the host or a device", r#type.code()))),
    }
}

impl Batch {
    /// # Safety
    /// Each array must be null or as long as its count says, and each copy's two ends must have its size.
    unsafe fn new(
        [dsts, srcs]: [*mut *mut c_void; 2],
        [destMaxs, sizes, attrsIndexes]: [*mut usize; 3],
        attrs: *mut aclrtMemcpyBatchAttr,
        [count, attribute_count]: [usize; 2],
    ) -> Batch {
        // SAFETY: the caller vouches for the arrays, and all of them hold plain numbers.
        unsafe {
            Batch {
                targets: In::new("dsts", dsts),
                room: In::new("destMaxs", destMaxs),
                sources: In::new("srcs", srcs),
                sizes: In::new("sizes", sizes),
                count,
                attributes: In::new("attrs", attrs),
                starts: In::new("attrsIndexes", attrsIndexes),
                attribute_count,
            }
        }
    }

    /// `failed` gets the index of a copy that is refused.
    fn copy(&self, call: &mut Call, stream: Option<Handle>, failed: &mut usize) -> Result<()> {
        let (count, attribute_count) =
            (positive("numBatches", self.count, ACL_ERROR_INVALID_PARAM)?, self.attribute_count);
        let sizes = self.sizes.read(call, count as u64)?;
        if sizes.iter().all(|&size| size == 0) {
            return Ok(());
        }
        let (targets, sources) = (self.targets.read(call, count as u64)?, self.sources.read(call, count as u64)?);
        let room = self.room.read(call, count as u64)?;
        if let Some(at) = (0..count).find(|&at| sizes[at] > room[at]) {
            let message = format!("sizes[{at}] is {}; it must be at most destMaxs[{at}], {}", sizes[at], room[at]);
            return Err(Error::new(ACL_ERROR_INVALID_PARAM, message));
        }
        let attributes = self.attributes.read(call, attribute_count as u64)?;
        let starts = self.starts.read(call, attribute_count as u64)?;
        if let Some(at) = attributes.iter().position(|attribute| attribute.rsv != [0; 16]) {
            return Err(Error::new(ACL_ERROR_INVALID_PARAM, format!("attrs[{at}].rsv is not zero; all of it must be")));
        }
        only_on(call, NEWER)?;
        if stream.is_none() && count > MOST_COPIES {
            return Err(invalid(format!("numBatches is {count}; without a stream it must be at most {MOST_COPIES}")));
        }
        positive("numAttrs", attribute_count, ACL_ERROR_RT_PARAM_INVALID)?;
        let is_misplaced =
            |&at: &usize| starts[at] >= count || if at == 0 { starts[0] != 0 } else { starts[at] <= starts[at - 1] };
        if let Some(at) = (0..attribute_count).find(is_misplaced) {
            let rule = format!("they must start at 0, rise, and stay below numBatches, {count}");
            return Err(invalid(format!("attrsIndexes[{at}] is {}; {rule}", starts[at])));
        }
        let check = |at: usize| {
            let (attribute, size) = (attributes[starts.partition_point(|&start| start <= at) - 1], sizes[at]);
            let claimed = [device_at("dstLoc", attribute.dstLoc)?, device_at("srcLoc", attribute.srcLoc)?];
            // SAFETY: the maker of the batch vouched for the ends.
            let (to, from) =
                unsafe { (Buffer::new("dsts", targets[at], size), Buffer::new("srcs", sources[at], size)) };
            let copy = BatchedCopy { to, from, size, claimed };
            call.check_batched_copy(at, &copy).map(|()| copy)
        };
        let copies: Result<Vec<_>> = (0..count).map(|at| check(at).inspect_err(|_| *failed = at)).collect();
        call.copy_batch(&copies?, stream)
    }

    fn copy_and_tell(&self, call: &mut Call, stream: Option<Handle>, out: Out<usize>) -> Result<()> {
        let (out, mut failed) = (out.check(call)?, NO_FAILURE);
        let result = self.copy(call, stream, &mut failed);
        out.write(failed);
        result
    }
}

/// Copies at once, in no order, and waits for no stream. `attrs[k]` describes the copies from `attrsIndexes[k]` on.
/// `failIndex` gets the copy that is refused, or `SIZE_MAX`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtMemcpyBatch(
    dsts: *mut *mut c_void,
    destMaxs: *mut usize,
    srcs: *mut *mut c_void,
    sizes: *mut usize,
    numBatches: usize,
    attrs: *mut aclrtMemcpyBatchAttr,
    attrsIndexes: *mut usize,
    numAttrs: usize,
    failIndex: *mut usize,
) -> aclError {
    // SAFETY: by the C contract each is null or as long as the counts say.
    let (batch, out) = unsafe {
        (
            Batch::new([dsts, srcs], [destMaxs, sizes, attrsIndexes], attrs, [numBatches, numAttrs]),
            Out::new("failIndex", failIndex),
        )
    };
    boundary::call("aclrtMemcpyBatch", |call| batch.copy_and_tell(call, None, out))
}

/// The same without `failIndex`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtMemcpyBatchV2(
    dsts: *mut *mut c_void,
    destMaxs: *mut usize,
    srcs: *mut *mut c_void,
    sizes: *mut usize,
    numBatches: usize,
    attrs: *mut aclrtMemcpyBatchAttr,
    attrsIndexes: *mut usize,
    numAttrs: usize,
) -> aclError {
    // SAFETY: by the C contract each is null or as long as the counts say.
    let batch = unsafe { Batch::new([dsts, srcs], [destMaxs, sizes, attrsIndexes], attrs, [numBatches, numAttrs]) };
    boundary::call("aclrtMemcpyBatchV2", |call| batch.copy(call, None, &mut 0))
}

/// Each copy is an `aclrtMemcpyAsync`, so one of pageable memory synchronises the stream.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtMemcpyBatchAsync(
    dsts: *mut *mut c_void,
    destMaxs: *mut usize,
    srcs: *mut *mut c_void,
    sizes: *mut usize,
    numBatches: usize,
    attrs: *mut aclrtMemcpyBatchAttr,
    attrsIndexes: *mut usize,
    numAttrs: usize,
    failIndex: *mut usize,
    stream: aclrtStream,
) -> aclError {
    // SAFETY: by the C contract each is null or as long as the counts say.
    let (batch, out) = unsafe {
        (
            Batch::new([dsts, srcs], [destMaxs, sizes, attrsIndexes], attrs, [numBatches, numAttrs]),
            Out::new("failIndex", failIndex),
        )
    };
    boundary::call("aclrtMemcpyBatchAsync", |call| batch.copy_and_tell(call, Some(stream.addr()), out))
}

/// The same without `failIndex`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclrtMemcpyBatchAsyncV2(
    dsts: *mut *mut c_void,
    destMaxs: *mut usize,
    srcs: *mut *mut c_void,
    sizes: *mut usize,
    numBatches: usize,
    attrs: *mut aclrtMemcpyBatchAttr,
    attrsIndexes: *mut usize,
    numAttrs: usize,
    stream: aclrtStream,
) -> aclError {
    // SAFETY: by the C contract each is null or as long as the counts say.
    let batch = unsafe { Batch::new([dsts, srcs], [destMaxs, sizes, attrsIndexes], attrs, [numBatches, numAttrs]) };
    boundary::call("aclrtMemcpyBatchAsyncV2", |call| batch.copy(call, Some(stream.addr()), &mut 0))
}
