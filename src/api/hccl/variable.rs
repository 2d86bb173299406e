//! The collectives with a count for each rank. Counts and displacements are `uint64_t` arrays on the host, in elements.

use std::ffi::c_void;

use super::call;
use super::rules::{Buffer, Element, begin, check_apart, check_count, check_variable_reduction, undocumented};
use crate::base::status::HCCL_E_PARA;
use crate::base::{Error, Result};
use crate::boundary::{Call, In, c_types::*};
use crate::runtime::{Membership, Operation};

/// # Safety
/// As for [`In::new`].
unsafe fn numbers(name: &'static str, pointer: *const c_void) -> In<u64> {
    // SAFETY: the caller vouches for the pointer, and any bits are a number.
    unsafe { In::new(name, pointer.cast()) }.hccl()
}

fn check_counts(name: &str, counts: &[u64]) -> Result<()> {
    counts.iter().enumerate().try_for_each(|(position, &count)| check_count(&format!("{name}[{position}]"), count))
}

fn check_own_count(name: &str, count: u64, list: &str, counts: &[u64], rank: usize) -> Result<()> {
    if count != counts[rank] {
        let message = format!("{name} is {count}; it must equal {list}[{rank}], which is {}", counts[rank]);
        return Err(Error::new(HCCL_E_PARA, message));
    }
    check_counts(list, counts)
}

/// For the calls whose code does not look.
fn warn_unless_apart(call: &mut Call, send: *const c_void, receive: *const c_void) {
    if let Err(error) = check_apart(send, receive) {
        undocumented(call, format!("{}, says the manual", error.message));
    }
}

/// `recvBuf` gets each rank's `sendBuf` at that rank's displacement.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn HcclAllGatherV(
    sendBuf: *mut c_void,
    sendCount: u64,
    recvBuf: *mut c_void,
    recvCounts: *const c_void,
    recvDispls: *const c_void,
    dataType: HcclDataType,
    comm: HcclComm,
    stream: aclrtStream,
) -> HcclResult {
    // SAFETY: by the C contract each has a number for every rank.
    let (counts, starts) = unsafe { (numbers("recvCounts", recvCounts), numbers("recvDispls", recvDispls)) };
    call("HcclAllGatherV", |call| {
        let Membership { rank, size } = begin(call, comm, stream, &[])?;
        let (counts, starts) = (counts.read(call, size as u64)?, starts.read(call, size as u64)?);
        if counts.iter().all(|&count| count == 0) {
            return Ok(());
        }
        check_own_count("sendCount", sendCount, "recvCounts", &counts, rank)?;
        let (element, [from, to]) = (Element::new(call, "dataType", dataType)?, Buffer::pair(sendBuf, recvBuf));
        warn_unless_apart(call, sendBuf, recvBuf);
        let operation = Operation::collective(
            size,
            &[("recvCounts", &format!("{counts:?}")), ("recvDispls", &format!("{starts:?}")), ("dataType", &element)],
            |peer| (from.piece(element, 0, sendCount), to.piece(element, starts[peer], counts[peer])),
        );
        call.communicate(comm.addr(), stream.addr(), operation)
    })
}

/// Each rank gets the reduction of the parts that all ranks' `sendBuf` have for it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn HcclReduceScatterV(
    sendBuf: *mut c_void,
    sendCounts: *const c_void,
    sendDispls: *const c_void,
    recvBuf: *mut c_void,
    recvCount: u64,
    dataType: HcclDataType,
    op: HcclReduceOp,
    comm: HcclComm,
    stream: aclrtStream,
) -> HcclResult {
    // SAFETY: by the C contract each has a number for every rank.
    let (counts, starts) = unsafe { (numbers("sendCounts", sendCounts), numbers("sendDispls", sendDispls)) };
    call("HcclReduceScatterV", |call| {
        let Membership { rank, size } = begin(call, comm, stream, &[])?;
        let (counts, starts) = (counts.read(call, size as u64)?, starts.read(call, size as u64)?);
        if counts.iter().all(|&count| count == 0) {
            return Ok(());
        }
        check_own_count("recvCount", recvCount, "sendCounts", &counts, rank)?;
        let (element, buffers @ [from, to]) =
            (Element::new(call, "dataType", dataType)?, Buffer::pair(sendBuf, recvBuf));
        let (op, reduction) = element.reduction(call, op, &buffers)?;
        check_variable_reduction(call, element, op);
        warn_unless_apart(call, sendBuf, recvBuf);
        let lists = [&counts, &starts].map(|list| format!("{list:?}"));
        let operation = Operation::collective(
            size,
            &[("sendCounts", &lists[0]), ("sendDispls", &lists[1]), ("dataType", &element), ("op", &op)],
            |peer| (from.piece(element, starts[peer], counts[peer]), to.piece(element, 0, recvCount)),
        );
        call.communicate(comm.addr(), stream.addr(), operation.reducing(reduction))
    })
}

/// What one rank sends to another must be as many bytes as that one expects from it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn HcclAlltoAllV(
    sendBuf: *const c_void,
    sendCounts: *const c_void,
    sdispls: *const c_void,
    sendType: HcclDataType,
    recvBuf: *const c_void,
    recvCounts: *const c_void,
    rdispls: *const c_void,
    recvType: HcclDataType,
    comm: HcclComm,
    stream: aclrtStream,
) -> HcclResult {
    let lists = [("sendCounts", sendCounts), ("sdispls", sdispls), ("recvCounts", recvCounts), ("rdispls", rdispls)];
    // SAFETY: by the C contract each has a number for every rank.
    let lists = lists.map(|(name, pointer)| unsafe { numbers(name, pointer) });
    call("HcclAlltoAllV", |call| {
        let Membership { size, .. } = begin(call, comm, stream, &[])?;
        let [sent, sent_at, received, received_at] = lists.map(|list| list.read(call, size as u64));
        let (sent, sent_at, received, received_at) = (sent?, sent_at?, received?, received_at?);
        check_apart(sendBuf, recvBuf)?;
        check_counts("sendCounts", &sent)?;
        check_counts("recvCounts", &received)?;
        let (input, output) = (Element::new(call, "sendType", sendType)?, Element::new(call, "recvType", recvType)?);
        let [from, to] = Buffer::pair(sendBuf, recvBuf);
        let operation = Operation::collective(size, &[("sendType", &input), ("recvType", &output)], |peer| {
            (from.piece(input, sent_at[peer], sent[peer]), to.piece(output, received_at[peer], received[peer]))
        });
        call.communicate(comm.addr(), stream.addr(), operation)
    })
}

/// Row `i` of the matrix has what rank `i` sends to each rank. The parts lie end to end in both buffers.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn HcclAlltoAllVC(
    sendBuf: *const c_void,
    sendCountMatrix: *const c_void,
    sendType: HcclDataType,
    recvBuf: *const c_void,
    recvType: HcclDataType,
    comm: HcclComm,
    stream: aclrtStream,
) -> HcclResult {
    // SAFETY: by the C contract it has a number for every pair of ranks.
    let matrix = unsafe { numbers("sendCountMatrix", sendCountMatrix) };
    call("HcclAlltoAllVC", |call| {
        let Membership { rank, size } = begin(call, comm, stream, &[])?;
        let matrix = matrix.read(call, (size * size) as u64)?;
        check_apart(sendBuf, recvBuf)?;
        check_counts("sendCountMatrix", &matrix)?;
        let (input, output) = (Element::new(call, "sendType", sendType)?, Element::new(call, "recvType", recvType)?);
        let [from, to] = Buffer::pair(sendBuf, recvBuf);
        let (sent, received) = (|peer: usize| matrix[rank * size + peer], |peer: usize| matrix[peer * size + rank]);
        let operation = Operation::collective(size, &[("sendType", &input), ("recvType", &output)], |peer| {
            let sends = from.piece(input, (0..peer).map(sent).sum(), sent(peer));
            (sends, to.piece(output, (0..peer).map(received).sum(), received(peer)))
        });
        call.communicate(comm.addr(), stream.addr(), operation)
    })
}
