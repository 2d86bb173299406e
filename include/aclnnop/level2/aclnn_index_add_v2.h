// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_INDEX_ADD_V2_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_INDEX_ADD_V2_H

#include "../aclnn_index_add_v2.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_INDEX_ADD_V2_H */
