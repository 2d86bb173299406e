// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_LOG10_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_LOG10_H

#include "../aclnn_log10.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_LOG10_H */
