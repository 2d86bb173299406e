// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_VAR_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_VAR_H

#include "../aclnn_var.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_VAR_H */
