// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_FILL_SCALAR_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_FILL_SCALAR_H

#include "../aclnn_fill_scalar.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_FILL_SCALAR_H */
