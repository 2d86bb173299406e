//! Ordering streams through a word of device memory.

use std::ffi::c_void;

use super::{address, as_invalid_parameter, must_be_zero, only_on};
use crate::base::status::*;
use crate::base::{Error, NEWER};
use crate::boundary::{self, c_types::*};
use crate::runtime::WordTest;

pub const ACL_STREAM_WAIT_VALUE_GEQ: u32 = 0;
pub const ACL_STREAM_WAIT_VALUE_EQ: u32 = 1;
pub const ACL_STREAM_WAIT_VALUE_AND: u32 = 2;
pub const ACL_STREAM_WAIT_VALUE_NOR: u32 = 3;

/// Queues a write of 64 bits. `flag` must be 0.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtValueWrite(devAddr: *mut c_void, value: u64, flag: u32, stream: aclrtStream) -> aclError {
    boundary::call("aclrtValueWrite", |call| {
        let address = address("devAddr", devAddr)?;
        only_on(call, NEWER)?;
        must_be_zero("flag", flag.into()).map_err(as_invalid_parameter)?;
        call.write_value(address, value, stream.addr())
    })
}

/// Holds back the stream's later work until the word compares with `value` as `flag` says.
#[unsafe(no_mangle)]
pub extern "C" fn aclrtValueWait(devAddr: *mut c_void, value: u64, flag: u32, stream: aclrtStream) -> aclError {
    boundary::call("aclrtValueWait", |call| {
        let address = address("devAddr", devAddr)?;
        only_on(call, NEWER)?;
        let test = match flag {
            ACL_STREAM_WAIT_VALUE_GEQ => WordTest::AtLeast,
            ACL_STREAM_WAIT_VALUE_EQ => WordTest::Equal,
            ACL_STREAM_WAIT_VALUE_AND => WordTest::And,
            ACL_STREAM_WAIT_VALUE_NOR => WordTest::Nor,
            _ => return Err(Error::new(ACL_ERROR_RT_PARAM_INVALID, format!("flag is {flag}; it must be from 0 to 3"))),
        };
        call.wait_value(address, test, value, stream.addr())
    })
}
