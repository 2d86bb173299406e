//! `aclnn/aclnn_base.h`: start and end for programs that use operators without `aclInit`.

use std::ffi::c_char;

use crate::boundary::{Layer, c_types::*};

/// Starts the simulator and checks its environment. Like the vendor's, it can be repeated, and the file is optional:
/// all that it configures is the debugging of device kernels.
#[unsafe(no_mangle)]
pub extern "C" fn aclnnInit(configPath: *const c_char) -> aclnnStatus {
    let _ = configPath;
    Layer::Descriptors.call("aclnnInit", |_| Ok(()))
}

/// Brings the report files up to date. Descriptors and executors stay valid, as on the card.
#[unsafe(no_mangle)]
pub extern "C" fn aclnnFinalize() -> aclnnStatus {
    Layer::Descriptors.call("aclnnFinalize", |call| {
        call.reporter().save();
        Ok(())
    })
}
