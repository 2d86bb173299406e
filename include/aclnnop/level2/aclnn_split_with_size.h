// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_SPLIT_WITH_SIZE_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_SPLIT_WITH_SIZE_H

#include "../aclnn_split_with_size.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_SPLIT_WITH_SIZE_H */
