// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_SCATTER_REDUCE_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_SCATTER_REDUCE_H

#include "../aclnn_scatter_reduce.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_SCATTER_REDUCE_H */
