// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_INDEX_SELECT_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_INDEX_SELECT_H

#include "../aclnn_index_select.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_INDEX_SELECT_H */
