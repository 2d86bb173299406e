// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_ISCLOSE_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_ISCLOSE_H

#include "../aclnn_isclose.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_ISCLOSE_H */
