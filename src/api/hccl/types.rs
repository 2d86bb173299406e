//! `hccl/hccl_types.h`.

use std::ffi::{c_char, c_void};

use strum::{Display, VariantArray};

use crate::base::status::CollectiveResult;
use crate::boundary::c_types::*;

pub const HCCL_ROOT_INFO_BYTES: usize = 4108;
pub const COMM_NAME_MAX_LENGTH: usize = 128;
pub const BUFFER_NAME_MAX_LENGTH: usize = 128;
pub const UDI_MAX_LENGTH: usize = 128;
pub const HCCL_COMM_ALGO_MAX_LENGTH: usize = 1600;
pub const HCCL_COMM_RETRY_ENABLE_MAX_LENGTH: usize = 50;
pub const HCCL_COMM_RETRY_PARAMS_MAX_LENGTH: usize = 128;
pub const HCCL_COMM_CONFIG_INFO_BYTES: usize = 24;
pub const HCCL_COMM_CONFIG_MAGIC_WORD: u32 = 0xf0f0f0f0;
pub const HCCL_COMM_CONFIG_VERSION: u32 = 11;
pub const HCCL_COMM_DEFAULT_BUFFSIZE: u32 = 200;
pub const HCCL_COMM_DEFAULT_DETERMINISTIC: u32 = 0;
pub const HCCL_COMM_DEFAULT_OP_EXPANSION_MODE: u32 = 0;
pub const HCCL_COMM_BUFFSIZE_CONFIG_NOT_SET: u32 = 0xffffffff;
pub const HCCL_COMM_DETERMINISTIC_CONFIG_NOT_SET: u32 = 0xffffffff;
pub const HCCL_COMM_TRAFFIC_CLASS_CONFIG_NOT_SET: u32 = 0xffffffff;
pub const HCCL_COMM_SERVICE_LEVEL_CONFIG_NOT_SET: u32 = 0xffffffff;
pub const HCCL_COMM_QOS_CONFIG_NOT_SET: u32 = 0xffffffff;
pub const HCCL_COMM_SQ_DEPTH_CONFIG_NOT_SET: u32 = 0xffffffff;
pub const HCCL_COMM_EXECTIMEOUT_CONFIG_NOT_SET: i32 = -1;
pub const HCCL_DEFAULT_SYMMETRIC_MEMORY_STRIDE: u64 = 16;

c_enum!(HcclResult, CollectiveResult);

#[repr(C)]
#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
pub enum CollectiveReduceOp {
    HCCL_REDUCE_SUM = 0,
    HCCL_REDUCE_PROD = 1,
    HCCL_REDUCE_MAX = 2,
    HCCL_REDUCE_MIN = 3,
    HCCL_REDUCE_RESERVED = 255,
}
c_enum!(HcclReduceOp, CollectiveReduceOp);

#[repr(C)]
#[derive(Clone, Copy, PartialEq, Display, VariantArray)]
pub enum CollectiveDataType {
    HCCL_DATA_TYPE_INT8 = 0,
    HCCL_DATA_TYPE_INT16 = 1,
    HCCL_DATA_TYPE_INT32 = 2,
    HCCL_DATA_TYPE_FP16 = 3,
    HCCL_DATA_TYPE_FP32 = 4,
    HCCL_DATA_TYPE_INT64 = 5,
    HCCL_DATA_TYPE_UINT64 = 6,
    HCCL_DATA_TYPE_UINT8 = 7,
    HCCL_DATA_TYPE_UINT16 = 8,
    HCCL_DATA_TYPE_UINT32 = 9,
    HCCL_DATA_TYPE_FP64 = 10,
    HCCL_DATA_TYPE_BFP16 = 11,
    HCCL_DATA_TYPE_INT128 = 12,
    HCCL_DATA_TYPE_HIF8 = 14,
    HCCL_DATA_TYPE_FP8E4M3 = 15,
    HCCL_DATA_TYPE_FP8E5M2 = 16,
    HCCL_DATA_TYPE_FP8E8M0 = 17,
    HCCL_DATA_TYPE_RESERVED = 255,
}
c_enum!(HcclDataType, CollectiveDataType);

#[repr(C)]
#[derive(Clone, Copy, PartialEq, VariantArray)]
pub enum CollectiveSendRecvType {
    HCCL_SEND = 0,
    HCCL_RECV = 1,
    HCCL_SEND_RECV_RESERVED = 2,
}
c_enum!(HcclSendRecvType, CollectiveSendRecvType);

#[repr(C)]
#[derive(Clone, Copy, VariantArray)]
pub enum CollectiveConfig {
    HCCL_DETERMINISTIC = 0,
    HCCL_ACCELERATOR = 1,
}
c_enum!(HcclConfig, CollectiveConfig);

#[repr(C)]
pub union HcclConfigValue {
    pub value: i32,
}

#[repr(C)]
pub enum HcclCommConfigCapability {
    HCCL_COMM_CONFIG_BUFFER_SIZE = 0,
    HCCL_COMM_CONFIG_DETERMINISTIC = 1,
    HCCL_COMM_CONFIG_COMM_NAME = 2,
    HCCL_COMM_CONFIG_OP_EXPANSION_MODE = 3,
    HCCL_COMM_CONFIG_SUPPORT_INIT_BY_ENV = 4,
    HCCL_COMM_CONFIG_WORLD_RANKID = 5,
    HCCL_COMM_CONFIG_JOBID = 6,
    HCCL_COMM_CONFIG_ACLGRAPH_ZEROCOPY_ENABLE = 7,
    HCCL_COMM_CONFIG_EXEC_TIMEOUT = 8,
    HCCL_COMM_CONFIG_ALGO = 9,
    HCCL_COMM_CONFIG_RETRY = 10,
    HCCL_COMM_CONFIG_BUFFER_NAME = 11,
    HCCL_COMM_CONFIG_RESERVED = 12,
}

/// Plain bytes, which the program hands to every rank by its own means.
#[repr(C)]
pub struct HcclRootInfo {
    pub internal: [c_char; HCCL_ROOT_INFO_BYTES],
}

/// Start it with `HcclCommConfigInit`.
#[repr(C)]
pub struct HcclCommConfig {
    pub reserved: [c_char; HCCL_COMM_CONFIG_INFO_BYTES],
    pub hcclBufferSize: u32,
    pub hcclDeterministic: u32,
    pub hcclCommName: [c_char; COMM_NAME_MAX_LENGTH],
    pub hcclUdi: [c_char; UDI_MAX_LENGTH],
    pub hcclOpExpansionMode: u32,
    pub hcclRdmaTrafficClass: u32,
    pub hcclRdmaServiceLevel: u32,
    pub hcclWorldRankID: u32,
    pub hcclJobID: u64,
    pub aclGraphZeroCopyEnable: u8,
    pub hcclExecTimeOut: i32,
    pub hcclAlgo: [c_char; HCCL_COMM_ALGO_MAX_LENGTH],
    pub hcclRetryEnable: [c_char; HCCL_COMM_RETRY_ENABLE_MAX_LENGTH],
    pub hcclRetryParams: [c_char; HCCL_COMM_RETRY_PARAMS_MAX_LENGTH],
    pub hcclBufferName: [c_char; BUFFER_NAME_MAX_LENGTH],
    pub hcclQos: u32,
    pub hcclSymWinMaxMemSizePerRank: u64,
    pub hcclChannelSqDepth: u32,
}

#[repr(C)]
#[derive(Clone, Copy)]
pub struct HcclSendRecvItem {
    pub sendRecvType: HcclSendRecvType,
    pub buf: *mut c_void,
    pub count: u64,
    pub dataType: HcclDataType,
    pub remoteRank: u32,
}
