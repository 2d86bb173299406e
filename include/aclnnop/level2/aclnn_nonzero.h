// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_NONZERO_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_NONZERO_H

#include "../aclnn_nonzero.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_NONZERO_H */
