// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_APPLY_ADAM_W_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_APPLY_ADAM_W_H

#include "../aclnn_apply_adam_w.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_APPLY_ADAM_W_H */
