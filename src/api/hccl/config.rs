//! The options that hold for all communicators.

use super::{CollectiveConfig, HcclConfigValue};
use crate::base::Error;
use crate::base::status::HCCL_E_PARA;
use crate::boundary::{Layer, Out, c_types::*};

/// Stores an option. Neither changes a result here.
#[unsafe(no_mangle)]
pub extern "C" fn HcclSetConfig(config: HcclConfig, configValue: HcclConfigValue) -> HcclResult {
    // SAFETY: the union has no other member.
    let value = unsafe { configValue.value };
    HcclResult(Layer::Host.call("HcclSetConfig", |call| {
        let most = match config.require("config", HCCL_E_PARA)? {
            CollectiveConfig::HCCL_DETERMINISTIC => 2,
            CollectiveConfig::HCCL_ACCELERATOR => 5,
        };
        if !(0..=most).contains(&value) {
            return Err(Error::new(HCCL_E_PARA, format!("configValue is {value}; it must be from 0 to {most}")));
        }
        call.options.collectives.insert(config.code(), value);
        Ok(())
    }))
}

/// An option that was never set is 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn HcclGetConfig(config: HcclConfig, configValue: *mut HcclConfigValue) -> HcclResult {
    // SAFETY: by the C contract it is null or writable.
    let out = unsafe { Out::new("configValue", configValue) }.hccl();
    HcclResult(Layer::Host.call("HcclGetConfig", |call| {
        let out = out.check(call)?;
        config.require("config", HCCL_E_PARA)?;
        out.write(HcclConfigValue { value: call.options.collectives.get(&config.code()).copied().unwrap_or(0) });
        Ok(())
    }))
}
