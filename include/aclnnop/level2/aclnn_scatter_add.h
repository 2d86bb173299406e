// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_SCATTER_ADD_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_SCATTER_ADD_H

#include "../aclnn_scatter_add.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_SCATTER_ADD_H */
