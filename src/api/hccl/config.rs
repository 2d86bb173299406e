//! The options that hold for all communicators.

use strum::VariantArray;

use crate::base::{Error, Status};
use crate::boundary::{Layer, Out, c_types::*};

#[repr(C)]
#[derive(Clone, Copy, VariantArray)]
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
    HCCL_E_RESERVED = 25,
}
c_enum!(HcclResult, CollectiveResult);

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

const BAD_PARAMETER: Status = CollectiveResult::HCCL_E_PARA as Status;
const BAD_POINTER: Status = CollectiveResult::HCCL_E_PTR as Status;

/// Stores an option. Neither changes a result here.
#[unsafe(no_mangle)]
pub extern "C" fn HcclSetConfig(config: HcclConfig, configValue: HcclConfigValue) -> HcclResult {
    // SAFETY: the union has no other member.
    let value = unsafe { configValue.value };
    HcclResult(Layer::Host.call("HcclSetConfig", |call| {
        let most = match config.require("config", BAD_PARAMETER)? {
            CollectiveConfig::HCCL_DETERMINISTIC => 2,
            CollectiveConfig::HCCL_ACCELERATOR => 5,
        };
        if !(0..=most).contains(&value) {
            return Err(Error::new(BAD_PARAMETER, format!("configValue is {value}; it must be from 0 to {most}")));
        }
        call.options.collectives.insert(config.code(), value);
        Ok(())
    }))
}

/// An option that was never set is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn HcclGetConfig(config: HcclConfig, configValue: *mut HcclConfigValue) -> HcclResult {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("configValue", configValue) };
    HcclResult(Layer::Host.call("HcclGetConfig", |call| {
        let out = out.check(call).map_err(|error| error.with_status(BAD_POINTER))?;
        config.require("config", BAD_PARAMETER)?;
        out.write(HcclConfigValue { value: call.options.collectives.get(&config.code()).copied().unwrap_or(0) });
        Ok(())
    }))
}
