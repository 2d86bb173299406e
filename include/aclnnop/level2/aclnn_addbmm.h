// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_ADDBMM_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_ADDBMM_H

#include "../aclnn_addbmm.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_ADDBMM_H */
