// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_APPLY_ADAM_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_APPLY_ADAM_H

#include "../aclnn_apply_adam.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_APPLY_ADAM_H */
