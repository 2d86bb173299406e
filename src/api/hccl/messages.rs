//! Messages from one rank to another. A send holds back its stream until the receiver's has come to the receive.

use std::ffi::c_void;

use super::rules::{Buffer, Element, begin, check_count, rank_below};
use super::{CollectiveSendRecvType, HcclSendRecvItem, call};
use crate::base::status::*;
use crate::base::{Error, Result};
use crate::boundary::{Call, In, c_types::*};
use crate::runtime::{Membership, Operation};

fn pass(
    call: &mut Call,
    is_sent: bool,
    (buffer, count, dtype): (Buffer, u64, HcclDataType),
    peer: u32,
    (comm, stream): (HcclComm, aclrtStream),
) -> Result<()> {
    if count == 0 {
        return Ok(());
    }
    let Membership { rank, size } = begin(call, comm, stream, &[buffer])?;
    check_count("count", count)?;
    let (element, name) = (Element::new(call, "dataType", dtype)?, if is_sent { "destRank" } else { "srcRank" });
    let peer = rank_below(name, peer, size)?;
    if peer == rank && !call.is_in_group() {
        let message = format!("{name} is {peer}, this rank; outside a batch or a group it must be another");
        return Err(Error::new(HCCL_E_NOT_SUPPORT, message));
    }
    let mut operation = Operation::default();
    operation.add_message(is_sent, peer, &[("count", &count), ("dataType", &element)], buffer.piece(element, 0, count));
    call.communicate(comm.addr(), stream.addr(), operation)
}

#[unsafe(no_mangle)]
pub extern "C" fn HcclSend(
    sendBuf: *mut c_void,
    count: u64,
    dataType: HcclDataType,
    destRank: u32,
    comm: HcclComm,
    stream: aclrtStream,
) -> HcclResult {
    call("HcclSend", |call| {
        pass(call, true, (Buffer::new("sendBuf", sendBuf), count, dataType), destRank, (comm, stream))
    })
}

#[unsafe(no_mangle)]
pub extern "C" fn HcclRecv(
    recvBuf: *mut c_void,
    count: u64,
    dataType: HcclDataType,
    srcRank: u32,
    comm: HcclComm,
    stream: aclrtStream,
) -> HcclResult {
    call("HcclRecv", |call| {
        pass(call, false, (Buffer::new("recvBuf", recvBuf), count, dataType), srcRank, (comm, stream))
    })
}

/// Sends and receives, none of which waits for another. Those with one rank are matched in their order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn HcclBatchSendRecv(
    sendRecvInfo: *mut HcclSendRecvItem,
    itemNum: u32,
    comm: HcclComm,
    stream: aclrtStream,
) -> HcclResult {
    // SAFETY: by the C contract it has `itemNum` items, whose fields take any bits.
    let items = unsafe { In::new("sendRecvInfo", sendRecvInfo.cast_const()) }.hccl();
    call("HcclBatchSendRecv", |call| {
        if itemNum == 0 {
            return Ok(());
        }
        let Membership { rank, size } = begin(call, comm, stream, &[])?;
        let (mut operation, mut to_itself) = (Operation::default(), [0, 0]);
        for (position, item) in items.read(call, itemNum.into())?.into_iter().enumerate() {
            let name = |field: &str| format!("sendRecvInfo[{position}].{field}");
            check_count(&name("count"), item.count)?;
            let element = Element::new(call, &name("dataType"), item.dataType)?;
            let peer = rank_below(&name("remoteRank"), item.remoteRank, size)?;
            let is_sent = match item.sendRecvType.known() {
                Some(CollectiveSendRecvType::HCCL_SEND) => true,
                Some(CollectiveSendRecvType::HCCL_RECV) => false,
                _ => {
                    let (name, code) = (name("sendRecvType"), item.sendRecvType.code());
                    return Err(Error::new(
                        HCCL_E_PARA,
                        format!("{name} is {code}; it must be HCCL_SEND or HCCL_RECV"),
                    ));
                }
            };
            if item.count > 0 {
                to_itself[usize::from(is_sent)] += usize::from(peer == rank);
                let piece = Buffer::new("buf", item.buf).piece(element, 0, item.count);
                operation.add_message(is_sent, peer, &[("count", &item.count), ("dataType", &element)], piece);
            }
        }
        let [receives, sends] = to_itself;
        if sends != receives {
            let message =
                format!("sendRecvInfo has {sends} sends to this rank and {receives} receives; they must pair up");
            return Err(Error::new(HCCL_E_PARA, message));
        }
        call.communicate(comm.addr(), stream.addr(), operation)
    })
}
