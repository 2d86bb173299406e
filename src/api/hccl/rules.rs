//! The checks that operations share. What the vendor's code refuses is refused; what only its manual rules out is a
//! warning.

use std::ffi::c_void;
use std::fmt;

use super::CollectiveDataType::{self, *};
use super::CollectiveReduceOp::{self, *};
use crate::base::status::*;
use crate::base::{A2, DataType, Error, Finding, Generation, Kind, NEWER, P310P, P910, Products, Result};
use crate::boundary::{Call, c_types::*};
use crate::runtime::{Combination, Membership, Piece, Reducer};

const MOST_ELEMENTS: u64 = 0x7_FFFF_FFFF;

pub fn undocumented(call: &mut Call, message: String) {
    let site = call.site;
    call.report(site, &Finding::new(Kind::Undocumented, message));
}

/// Warns if the manual does not list the running function for this product.
pub fn check_product(call: &mut Call) {
    let listed: Products = match call.site.function {
        "HcclAlltoAllVC" | "HcclGroupStart" => NEWER,
        "HcclAllGatherV" | "HcclReduceScatterV" => NEWER | P310P,
        "HcclBroadcast" | "HcclReduce" | "HcclScatter" | "HcclSend" | "HcclRecv" | "HcclBatchSendRecv" => NEWER | P910,
        "HcclCreateSubCommConfig" => NEWER | P910,
        _ => NEWER | P310P | P910,
    };
    if !listed.contains(call.config.soc.generation()) {
        let (function, product) = (call.site.function, call.config.soc.product.name);
        undocumented(call, format!("the manual does not list {function} for {product}"));
    }
}

/// What each operation starts with. `buffers` are those that may not be null whatever the counts.
pub fn begin(call: &mut Call, comm: HcclComm, stream: aclrtStream, buffers: &[Buffer]) -> Result<Membership> {
    if stream.is_null() {
        let finding = Finding::new(Kind::BadHandle, "stream is null; here it must be a stream, even the default one");
        return Err(finding.refuse(HCCL_E_PTR));
    }
    let membership = call.membership(comm.addr())?;
    if let Some(Buffer { name, .. }) = buffers.iter().find(|buffer| buffer.address == 0) {
        let finding = Finding::new(Kind::HostMemoryAsDevice, format!("{name} is null; it must be device memory"));
        return Err(finding.refuse(HCCL_E_PTR));
    }
    check_product(call);
    Ok(membership)
}

pub fn rank_below(name: &str, rank: u32, size: usize) -> Result<usize> {
    if rank as usize >= size {
        return Err(Error::new(HCCL_E_PARA, format!("{name} is {rank}; it must be below the number of ranks, {size}")));
    }
    Ok(rank as usize)
}

pub fn check_count(name: &str, count: u64) -> Result<()> {
    if count > MOST_ELEMENTS {
        return Err(Error::new(HCCL_E_PARA, format!("{name} is {count}; it must be at most {MOST_ELEMENTS}")));
    }
    Ok(())
}

#[derive(Clone, Copy)]
pub struct Buffer {
    name: &'static str,
    address: usize,
}

impl Buffer {
    pub fn new(name: &'static str, pointer: *const c_void) -> Buffer {
        Buffer { name, address: pointer.addr() }
    }

    /// A call's `sendBuf` and `recvBuf`.
    pub fn pair(send: *const c_void, receive: *const c_void) -> [Buffer; 2] {
        [Buffer::new("sendBuf", send), Buffer::new("recvBuf", receive)]
    }

    /// `count` elements from the one at `first`. What overflows is far outside any allocation.
    pub fn piece(self, element: Element, first: u64, count: u64) -> Piece {
        let bytes = |elements: u64| (elements as usize).saturating_mul(element.size());
        let start = bytes(first).min(isize::MAX as usize);
        Piece { name: self.name, address: self.address, offsets: start..start.saturating_add(bytes(count)) }
    }

    /// The piece for one rank, of equal ones.
    pub fn share(self, element: Element, rank: usize, count: u64) -> Piece {
        self.piece(element, rank as u64 * count, count)
    }
}

/// A type that the product can move.
#[derive(Clone, Copy)]
pub struct Element(CollectiveDataType);

impl fmt::Display for Element {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

fn unsupported(name: &str, value: impl fmt::Display, rule: impl fmt::Display) -> Error {
    Error::new(HCCL_E_NOT_SUPPORT, format!("{name} is {value}; {rule}"))
}

impl Element {
    pub fn new(call: &mut Call, name: &str, code: HcclDataType) -> Result<Element> {
        let (element, generation) = (Element(code.require(name, HCCL_E_NOT_SUPPORT)?), call.config.soc.generation());
        let product = call.config.soc.product.name;
        let is_listed = match (element.0, generation) {
            (HCCL_DATA_TYPE_RESERVED, _)
            | (HCCL_DATA_TYPE_INT128, Generation::RegisterBased)
            | (HCCL_DATA_TYPE_BFP16, Generation::Inference) => {
                return Err(unsupported(name, element, format_args!("it must be a type that {product} has")));
            }
            (HCCL_DATA_TYPE_INT128, _) => false,
            (HCCL_DATA_TYPE_BFP16, _) => NEWER.contains(generation),
            (HCCL_DATA_TYPE_HIF8 | HCCL_DATA_TYPE_FP8E4M3 | HCCL_DATA_TYPE_FP8E5M2 | HCCL_DATA_TYPE_FP8E8M0, _) => {
                generation == Generation::RegisterBased
            }
            _ => true,
        };
        if !is_listed {
            undocumented(call, format!("{name} is {element}, which the manual does not list for {product}"));
        }
        Ok(element)
    }

    fn size(self) -> usize {
        match self.0 {
            HCCL_DATA_TYPE_INT16 | HCCL_DATA_TYPE_UINT16 | HCCL_DATA_TYPE_FP16 | HCCL_DATA_TYPE_BFP16 => 2,
            HCCL_DATA_TYPE_INT32 | HCCL_DATA_TYPE_UINT32 | HCCL_DATA_TYPE_FP32 => 4,
            HCCL_DATA_TYPE_INT64 | HCCL_DATA_TYPE_UINT64 | HCCL_DATA_TYPE_FP64 => 8,
            HCCL_DATA_TYPE_INT128 => 16,
            _ => 1,
        }
    }

    /// `None` if the product does not reduce it.
    fn reduced_as(self, generation: Generation) -> Option<DataType> {
        Some(match self.0 {
            HCCL_DATA_TYPE_INT8 => DataType::ACL_INT8,
            HCCL_DATA_TYPE_INT16 if generation != Generation::Training => DataType::ACL_INT16,
            HCCL_DATA_TYPE_INT32 => DataType::ACL_INT32,
            HCCL_DATA_TYPE_INT64 if generation != Generation::Inference => DataType::ACL_INT64,
            HCCL_DATA_TYPE_UINT64 if generation == Generation::RegisterBased => DataType::ACL_UINT64,
            HCCL_DATA_TYPE_FP16 => DataType::ACL_FLOAT16,
            HCCL_DATA_TYPE_BFP16 => DataType::ACL_BF16,
            HCCL_DATA_TYPE_FP32 => DataType::ACL_FLOAT,
            HCCL_DATA_TYPE_FP64 if generation == Generation::RegisterBased => DataType::ACL_DOUBLE,
            _ => return None,
        })
    }

    pub fn reduction(
        self,
        call: &mut Call,
        op: HcclReduceOp,
        buffers: &[Buffer],
    ) -> Result<(CollectiveReduceOp, Reducer)> {
        let (generation, product) = (call.config.soc.generation(), call.config.soc.product.name);
        let Some(dtype) = self.reduced_as(generation) else {
            let all = <CollectiveDataType as strum::VariantArray>::VARIANTS.iter().map(|&it| Element(it));
            let names: Vec<_> = all.filter_map(|it| it.reduced_as(generation)).map(DataType::name).collect();
            return Err(unsupported("dataType", self, format_args!("{product} reduces only {}", names.join(", "))));
        };
        let op = op.require("op", HCCL_E_NOT_SUPPORT)?;
        let combination = match op {
            HCCL_REDUCE_SUM => Combination::Sum,
            HCCL_REDUCE_PROD => Combination::Product,
            HCCL_REDUCE_MAX => Combination::Max,
            HCCL_REDUCE_MIN => Combination::Min,
            HCCL_REDUCE_RESERVED => return Err(unsupported("op", op, "it must be a sum, product, maximum or minimum")),
        };
        let is_refused = match (dtype, combination) {
            (DataType::ACL_INT16, _) if generation == Generation::Inference => combination != Combination::Sum,
            (DataType::ACL_INT16 | DataType::ACL_BF16, Combination::Product) => true,
            _ => false,
        };
        if is_refused {
            return Err(unsupported("op", op, format_args!("{product} does not have that for {self}")));
        }
        if let Some(Buffer { name, address }) = buffers.iter().find(|it| !it.address.is_multiple_of(self.size())) {
            let size = self.size();
            undocumented(call, format!("{name} is {address:#x}; the manual wants {self} aligned to {size} bytes"));
        }
        Ok((op, Reducer { dtype, combination }))
    }
}

/// The manual gives `HcclReduceScatterV` less than the other reductions.
pub fn check_variable_reduction(call: &mut Call, element: Element, op: CollectiveReduceOp) {
    let (soc, dtype) = (call.config.soc, element.0);
    let is_listed = match soc.generation() {
        Generation::Inference => op == HCCL_REDUCE_SUM && ![HCCL_DATA_TYPE_INT8, HCCL_DATA_TYPE_INT32].contains(&dtype),
        generation if A2.contains(generation) => {
            op != HCCL_REDUCE_PROD && (dtype != HCCL_DATA_TYPE_INT64 || soc.product.name == "Ascend910_93")
        }
        _ => ![HCCL_DATA_TYPE_UINT64, HCCL_DATA_TYPE_FP64].contains(&dtype),
    };
    if !is_listed {
        undocumented(call, format!("the manual does not list {op} of {element} in this call for {}", soc.product.name));
    }
}

pub fn check_apart(send: *const c_void, receive: *const c_void) -> Result<()> {
    if send == receive && !send.is_null() {
        return Err(Error::new(HCCL_E_PARA, format!("sendBuf and recvBuf are both {send:p}; they must differ")));
    }
    Ok(())
}
