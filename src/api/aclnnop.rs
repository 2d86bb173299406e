//! `aclnnop/*.h`: the operators' exports, which `build.rs` writes from the functions in `src/ops/`.

use std::ffi::*;

use crate::boundary::{self, PlanReply, c_types::*};
use crate::ops;

include!(concat!(env!("OUT_DIR"), "/aclnnop.rs"));
