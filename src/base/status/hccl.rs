//! Status codes of the collectives, which C has as an enum.

use strum::VariantArray;

use super::Status;

#[repr(C)]
#[derive(Clone, Copy, PartialEq, VariantArray)]
#[allow(non_camel_case_types)]
pub enum CollectiveResult {
    HCCL_SUCCESS = 0,
    HCCL_E_PARA = 1,
    HCCL_E_PTR = 2,
    HCCL_E_MEMORY = 3,
    HCCL_E_INTERNAL = 4,
    HCCL_E_NOT_SUPPORT = 5,
    HCCL_E_NOT_FOUND = 6,
    HCCL_E_UNAVAIL = 7,
    HCCL_E_SYSCALL = 8,
    HCCL_E_TIMEOUT = 9,
    HCCL_E_OPEN_FILE_FAILURE = 10,
    HCCL_E_TCP_CONNECT = 11,
    HCCL_E_ROCE_CONNECT = 12,
    HCCL_E_TCP_TRANSFER = 13,
    HCCL_E_ROCE_TRANSFER = 14,
    HCCL_E_RUNTIME = 15,
    HCCL_E_DRV = 16,
    HCCL_E_PROFILING = 17,
    HCCL_E_CCE = 18,
    HCCL_E_NETWORK = 19,
    HCCL_E_AGAIN = 20,
    HCCL_E_REMOTE = 21,
    HCCL_E_SUSPENDING = 22,
    HCCL_E_OPRETRY_FAIL = 23,
    HCCL_E_OOM = 24,
    HCCL_E_IN_STATUS = 1041,
    HCCL_E_RESERVED = 1042,
}

macro_rules! as_statuses {
    ($($name:ident),*) => {$(pub const $name: Status = CollectiveResult::$name as Status;)*};
}

as_statuses!(HCCL_SUCCESS, HCCL_E_PARA, HCCL_E_PTR, HCCL_E_INTERNAL, HCCL_E_NOT_SUPPORT, HCCL_E_UNAVAIL);
as_statuses!(HCCL_E_SYSCALL, HCCL_E_TIMEOUT, HCCL_E_RUNTIME, HCCL_E_REMOTE);
