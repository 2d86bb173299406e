//! The collectives in which every rank has the same count. With a count of 0 they return at once and check nothing.

use std::ffi::c_void;

use super::call;
use super::rules::{Buffer, Element, begin, check_apart, check_count, rank_below};
use crate::base::Error;
use crate::base::status::HCCL_E_PARA;
use crate::boundary::c_types::*;
use crate::runtime::{Membership, Operation, Piece};

fn only_if(condition: bool, piece: Piece) -> Piece {
    if condition { piece } else { Piece::default() }
}

/// Every rank gets the reduction of all ranks' `sendBuf`, which may be its `recvBuf`.
#[unsafe(no_mangle)]
pub extern "C" fn HcclAllReduce(
    sendBuf: *mut c_void,
    recvBuf: *mut c_void,
    count: u64,
    dataType: HcclDataType,
    op: HcclReduceOp,
    comm: HcclComm,
    stream: aclrtStream,
) -> HcclResult {
    call("HcclAllReduce", |call| {
        if count == 0 {
            return Ok(());
        }
        let buffers @ [from, to] = Buffer::pair(sendBuf, recvBuf);
        let Membership { size, .. } = begin(call, comm, stream, &buffers)?;
        check_count("count", count)?;
        let element = Element::new(call, "dataType", dataType)?;
        let (op, reduction) = element.reduction(call, op, &buffers)?;
        let operation = Operation::collective(size, &[("count", &count), ("dataType", &element), ("op", &op)], |_| {
            (from.piece(element, 0, count), to.piece(element, 0, count))
        });
        call.communicate(comm.addr(), stream.addr(), operation.reducing(reduction))
    })
}

/// Every rank's `buf` gets what the root's holds.
#[unsafe(no_mangle)]
pub extern "C" fn HcclBroadcast(
    buf: *mut c_void,
    count: u64,
    dataType: HcclDataType,
    root: u32,
    comm: HcclComm,
    stream: aclrtStream,
) -> HcclResult {
    call("HcclBroadcast", |call| {
        if count == 0 {
            return Ok(());
        }
        let buffer = Buffer::new("buf", buf);
        let Membership { rank, size } = begin(call, comm, stream, &[buffer])?;
        let root = rank_below("root", root, size)?;
        check_count("count", count)?;
        let element = Element::new(call, "dataType", dataType)?;
        let all = || buffer.piece(element, 0, count);
        let operation =
            Operation::collective(size, &[("count", &count), ("dataType", &element), ("root", &root)], |peer| {
                (only_if(rank == root && peer != root, all()), only_if(rank != root && peer == root, all()))
            });
        call.communicate(comm.addr(), stream.addr(), operation)
    })
}

/// Only the root's `recvBuf` is written, though no rank's may be null.
#[unsafe(no_mangle)]
pub extern "C" fn HcclReduce(
    sendBuf: *mut c_void,
    recvBuf: *mut c_void,
    count: u64,
    dataType: HcclDataType,
    op: HcclReduceOp,
    root: u32,
    comm: HcclComm,
    stream: aclrtStream,
) -> HcclResult {
    call("HcclReduce", |call| {
        if count == 0 {
            return Ok(());
        }
        let buffers @ [from, to] = Buffer::pair(sendBuf, recvBuf);
        let Membership { rank, size } = begin(call, comm, stream, &buffers)?;
        check_count("count", count)?;
        let element = Element::new(call, "dataType", dataType)?;
        let (op, reduction) = element.reduction(call, op, &buffers)?;
        let root = rank_below("root", root, size)?;
        let pieces = |peer| {
            (only_if(peer == root, from.piece(element, 0, count)), only_if(rank == root, to.piece(element, 0, count)))
        };
        let operation = Operation::collective(
            size,
            &[("count", &count), ("dataType", &element), ("op", &op), ("root", &root)],
            pieces,
        );
        call.communicate(comm.addr(), stream.addr(), operation.reducing(reduction))
    })
}

/// `recvBuf` gets every rank's `sendBuf`, in the order of the ranks.
#[unsafe(no_mangle)]
pub extern "C" fn HcclAllGather(
    sendBuf: *mut c_void,
    recvBuf: *mut c_void,
    sendCount: u64,
    dataType: HcclDataType,
    comm: HcclComm,
    stream: aclrtStream,
) -> HcclResult {
    call("HcclAllGather", |call| {
        if sendCount == 0 {
            return Ok(());
        }
        let buffers @ [from, to] = Buffer::pair(sendBuf, recvBuf);
        let Membership { size, .. } = begin(call, comm, stream, &buffers)?;
        check_count("sendCount", sendCount)?;
        let element = Element::new(call, "dataType", dataType)?;
        let operation = Operation::collective(size, &[("sendCount", &sendCount), ("dataType", &element)], |peer| {
            (from.piece(element, 0, sendCount), to.share(element, peer, sendCount))
        });
        call.communicate(comm.addr(), stream.addr(), operation)
    })
}

/// `sendBuf` has `recvCount` elements for each rank, which gets the reduction of all that are for it.
#[unsafe(no_mangle)]
pub extern "C" fn HcclReduceScatter(
    sendBuf: *mut c_void,
    recvBuf: *mut c_void,
    recvCount: u64,
    dataType: HcclDataType,
    op: HcclReduceOp,
    comm: HcclComm,
    stream: aclrtStream,
) -> HcclResult {
    call("HcclReduceScatter", |call| {
        if recvCount == 0 {
            return Ok(());
        }
        let buffers @ [from, to] = Buffer::pair(sendBuf, recvBuf);
        let Membership { size, .. } = begin(call, comm, stream, &buffers)?;
        check_count("recvCount", recvCount)?;
        let element = Element::new(call, "dataType", dataType)?;
        let (op, reduction) = element.reduction(call, op, &buffers)?;
        let pieces = |peer| (from.share(element, peer, recvCount), to.piece(element, 0, recvCount));
        let operation =
            Operation::collective(size, &[("recvCount", &recvCount), ("dataType", &element), ("op", &op)], pieces);
        call.communicate(comm.addr(), stream.addr(), operation.reducing(reduction))
    })
}

/// The root's `sendBuf` has `recvCount` elements for each rank. The others' may be null.
#[unsafe(no_mangle)]
pub extern "C" fn HcclScatter(
    sendBuf: *mut c_void,
    recvBuf: *mut c_void,
    recvCount: u64,
    dataType: HcclDataType,
    root: u32,
    comm: HcclComm,
    stream: aclrtStream,
) -> HcclResult {
    call("HcclScatter", |call| {
        if recvCount == 0 {
            return Ok(());
        }
        let [from, to] = Buffer::pair(sendBuf, recvBuf);
        let Membership { rank, size } = begin(call, comm, stream, &[to])?;
        let root = rank_below("root", root, size)?;
        check_count("recvCount", recvCount)?;
        let element = Element::new(call, "dataType", dataType)?;
        let pieces = |peer| {
            let sends = only_if(rank == root, from.share(element, peer, recvCount));
            (sends, only_if(peer == root, to.piece(element, 0, recvCount)))
        };
        let operation =
            Operation::collective(size, &[("recvCount", &recvCount), ("dataType", &element), ("root", &root)], pieces);
        call.communicate(comm.addr(), stream.addr(), operation)
    })
}

/// Each buffer has that many elements for each rank. The counts must be equal, and so must the types.
#[unsafe(no_mangle)]
pub extern "C" fn HcclAlltoAll(
    sendBuf: *const c_void,
    sendCount: u64,
    sendType: HcclDataType,
    recvBuf: *const c_void,
    recvCount: u64,
    recvType: HcclDataType,
    comm: HcclComm,
    stream: aclrtStream,
) -> HcclResult {
    call("HcclAlltoAll", |call| {
        if (sendCount, recvCount) == (0, 0) {
            return Ok(());
        }
        let buffers @ [from, to] = Buffer::pair(sendBuf, recvBuf);
        let Membership { size, .. } = begin(call, comm, stream, &buffers)?;
        if (sendCount, sendType) != (recvCount, recvType) {
            let (sent, received) = (sendType.code(), recvType.code());
            let message = format!(
                "sendCount and sendType are {sendCount} and {sent}, recvCount and recvType {recvCount} and {received}; \
                 they must be equal"
            );
            return Err(Error::new(HCCL_E_PARA, message));
        }
        check_apart(sendBuf, recvBuf)?;
        check_count("sendCount", sendCount)?;
        let element = Element::new(call, "sendType", sendType)?;
        let operation = Operation::collective(size, &[("sendCount", &sendCount), ("sendType", &element)], |peer| {
            (from.share(element, peer, sendCount), to.share(element, peer, sendCount))
        });
        call.communicate(comm.addr(), stream.addr(), operation)
    })
}

/// Holds back the stream, and not the host, until every rank's stream has come to it.
#[unsafe(no_mangle)]
pub extern "C" fn HcclBarrier(comm: HcclComm, stream: aclrtStream) -> HcclResult {
    call("HcclBarrier", |call| {
        let Membership { size, .. } = begin(call, comm, stream, &[])?;
        call.communicate(comm.addr(), stream.addr(), Operation::barrier(size))
    })
}
