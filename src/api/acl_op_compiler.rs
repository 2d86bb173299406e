//! `acl/acl_op_compiler.h`: the options of the operator compiler. The compiler itself is absent.

use std::ffi::{CStr, c_char};

use strum::VariantArray;

use crate::base::status::*;
use crate::base::{Error, Result};
use crate::boundary::{Call, Layer, Out, Text, c_types::*};

#[repr(C)]
#[derive(Clone, Copy, PartialEq, VariantArray)]
pub enum CompileOpt {
    ACL_PRECISION_MODE = 0,
    ACL_AICORE_NUM = 1,
    ACL_AUTO_TUNE_MODE = 2,
    ACL_OP_SELECT_IMPL_MODE = 3,
    ACL_OPTYPELIST_FOR_IMPLMODE = 4,
    ACL_OP_DEBUG_LEVEL = 5,
    ACL_DEBUG_DIR = 6,
    ACL_OP_COMPILER_CACHE_MODE = 7,
    ACL_OP_COMPILER_CACHE_DIR = 8,
    ACL_OP_PERFORMANCE_MODE = 9,
    ACL_OP_JIT_COMPILE = 10,
    ACL_OP_DETERMINISTIC = 11,
    ACL_CUSTOMIZE_DTYPES = 12,
    ACL_OP_PRECISION_MODE = 13,
    ACL_ALLOW_HF32 = 14,
    ACL_PRECISION_MODE_V2 = 15,
    ACL_OP_DEBUG_OPTION = 16,
}
c_enum!(aclCompileOpt, CompileOpt);

/// With its null, as long as a path may be.
const LONGEST_VALUE: usize = 4096;

/// Stores an option. None of them applies to the `aclnn` operators.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclSetCompileopt(opt: aclCompileOpt, value: *const c_char) -> aclError {
    // SAFETY: by the C contract it is null or a string.
    let value = unsafe { Text::new("value", value) };
    Layer::Host.call("aclSetCompileopt", |call| {
        // The status by which callers tell that a release has no such option.
        if opt.require("opt", ACL_ERROR_INTERNAL_ERROR)? == CompileOpt::ACL_OP_JIT_COMPILE {
            call.check_not_before_single_operator()?;
        }
        let value = value.read(call)?;
        if value.count_bytes() >= LONGEST_VALUE {
            let message = format!("value has {} bytes; it must have fewer than {LONGEST_VALUE}", value.count_bytes());
            return Err(Error::new(ACL_ERROR_INVALID_PARAM, message));
        }
        call.options.compiler.insert(opt.code(), value.to_owned());
        Ok(())
    })
}

fn stored(call: &Call, opt: aclCompileOpt) -> Option<&CStr> {
    let default = (opt.known() == Some(CompileOpt::ACL_OP_JIT_COMPILE)).then_some(c"disable");
    call.options.compiler.get(&opt.code()).map(AsRef::as_ref).or(default)
}

/// The bytes that an option needs, with its null; 0 if it has no value. Only `ACL_OP_JIT_COMPILE` has a default.
#[unsafe(no_mangle)]
pub extern "C" fn aclGetCompileoptSize(opt: aclCompileOpt) -> usize {
    let size = |call: &mut Call| Ok(stored(call, opt).map_or(0, |value| value.count_bytes() + 1));
    Layer::Host.create("aclGetCompileoptSize", size).unwrap_or(0)
}

fn fitting(call: &Call, opt: aclCompileOpt, length: usize) -> Result<&CStr> {
    let value = stored(call, opt).ok_or_else(|| {
        Error::new(ACL_ERROR_API_NOT_SUPPORT, format!("opt is {}; it must be an option that has a value", opt.code()))
    })?;
    if length <= value.count_bytes() {
        let message = format!("length is {length}; it must be at least {}", value.count_bytes() + 1);
        return Err(Error::new(ACL_ERROR_FAILURE, message));
    }
    Ok(value)
}

#[unsafe(no_mangle)]
pub unsafe extern "C" fn aclGetCompileopt(opt: aclCompileOpt, value: *mut c_char, length: usize) -> aclError {
    // SAFETY: by the C contract it is null or has room for `length` bytes, and no more than those are written.
    let out = unsafe { Out::new("value", value.cast::<[c_char; LONGEST_VALUE]>()) };
    Layer::Host.call("aclGetCompileopt", |call| out.write_text(call, || fitting(call, opt, length)))
}
