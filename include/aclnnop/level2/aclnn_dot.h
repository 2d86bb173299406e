// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_DOT_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_DOT_H

#include "../aclnn_dot.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_DOT_H */
