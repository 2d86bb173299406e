// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_FOREACH_A_COS_INPLACE_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_FOREACH_A_COS_INPLACE_H

#include "../aclnn_foreach_a_cos_inplace.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_FOREACH_A_COS_INPLACE_H */
