//! What a communicator takes from the environment and from its `HcclCommConfig`.

use std::mem::offset_of;
use std::ops::RangeInclusive;
use std::time::Duration;

use bytemuck::{Pod, pod_read_unaligned};

use super::types::*;
use crate::base::status::HCCL_E_PARA;
use crate::base::{Error, NEWER, Result};
use crate::boundary::{Call, In};
use crate::runtime::Limits;
use aclsim_protocol::text::excerpt;

const LONGEST_WAIT: f64 = i32::MAX as f64;

pub struct Settings {
    pub name: Option<String>,
    pub limits: Limits,
}

fn seconds(variable: &str, allowed: RangeInclusive<f64>) -> Result<Option<Duration>> {
    let Some(text) = std::env::var_os(variable).filter(|text| !text.is_empty()) else { return Ok(None) };
    let value = text.to_str().and_then(|text| text.parse().ok()).filter(|value| allowed.contains(value));
    value.map(|value| Some(Duration::from_secs_f64(value))).ok_or_else(|| {
        let (text, least, most) = (excerpt(&text), allowed.start(), allowed.end());
        Error::new(HCCL_E_PARA, format!("{variable} is {text}; it must be from {least} to {most} seconds"))
    })
}

fn forever_if_zero(limit: Duration) -> Duration {
    if limit.is_zero() { Duration::MAX } else { limit }
}

impl Settings {
    pub fn read(call: &Call, config: Option<In<u8>>) -> Result<Settings> {
        let connect = seconds("HCCL_CONNECT_TIMEOUT", 120.0..=7200.0)?.unwrap_or(Duration::from_secs(120));
        let join = seconds("ACLSIM_JOIN_TIMEOUT", 0.001..=LONGEST_WAIT)?.unwrap_or(connect);
        let operation = seconds("HCCL_EXEC_TIMEOUT", 0.0..=LONGEST_WAIT)?.unwrap_or(Duration::from_secs(1836));
        let mut settings = Settings { name: None, limits: Limits { join, operation: forever_if_zero(operation) } };
        if let Some(config) = config {
            settings.apply(call, &Config::read(call, &config)?)?;
        }
        Ok(settings)
    }

    fn apply(&mut self, call: &Call, config: &Config) -> Result<()> {
        let refuse = |message: String| Err(Error::new(HCCL_E_PARA, format!("config->{message}")));
        if config.field::<u32>(1, offset_of!(HcclCommConfig, hcclBufferSize)) == Some(0) {
            return refuse("hcclBufferSize is 0; it must be at least 1 (MB)".to_owned());
        }
        let most = if NEWER.contains(call.config.soc.generation()) { 2 } else { 1 };
        let deterministic = config.field::<u32>(1, offset_of!(HcclCommConfig, hcclDeterministic));
        if let Some(value) = deterministic.filter(|&it| it > most && it != HCCL_COMM_DETERMINISTIC_CONFIG_NOT_SET) {
            return refuse(format!("hcclDeterministic is {value}; on this product it must be from 0 to {most}"));
        }
        if let Some(value @ 2..) = config.field::<u8>(7, offset_of!(HcclCommConfig, aclGraphZeroCopyEnable)) {
            return refuse(format!("aclGraphZeroCopyEnable is {value}; it must be 0 or 1"));
        }
        if let Some(name) = config.field::<[u8; COMM_NAME_MAX_LENGTH]>(2, offset_of!(HcclCommConfig, hcclCommName)) {
            let length = name.iter().position(|&byte| byte == 0).unwrap_or(name.len());
            self.name = (length > 0).then(|| String::from_utf8_lossy(&name[..length]).into_owned());
        }
        if let Some(limit @ 0..) = config.field::<i32>(8, offset_of!(HcclCommConfig, hcclExecTimeOut)) {
            self.limits.operation = forever_if_zero(Duration::from_secs(limit.unsigned_abs().into()));
        }
        Ok(())
    }
}

/// It starts with its size, a magic word and its version, since each release has added fields.
struct Config {
    bytes: Vec<u8>,
    version: u32,
}

impl Config {
    fn read(call: &Call, config: &In<u8>) -> Result<Config> {
        let head = config.read(call, HCCL_COMM_CONFIG_INFO_BYTES as u64)?;
        let (size, [magic, version]): (u64, [u32; 2]) =
            (pod_read_unaligned(&head[..8]), pod_read_unaligned(&head[8..16]));
        if magic != HCCL_COMM_CONFIG_MAGIC_WORD {
            let message = format!("config has the magic word {magic:#x}; it must be started with HcclCommConfigInit");
            return Err(Error::new(HCCL_E_PARA, message));
        }
        Ok(Config { bytes: config.read(call, size.min(size_of::<HcclCommConfig>() as u64))?.into_vec(), version })
    }

    fn field<T: Pod>(&self, since_version: u32, offset: usize) -> Option<T> {
        self.bytes
            .get(offset..offset + size_of::<T>())
            .filter(|_| self.version >= since_version)
            .map(pod_read_unaligned)
    }
}
