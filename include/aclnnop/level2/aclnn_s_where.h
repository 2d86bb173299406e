// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_S_WHERE_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_S_WHERE_H

#include "../aclnn_s_where.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_S_WHERE_H */
