// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_FOREACH_COS_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_FOREACH_COS_H

#include "../aclnn_foreach_cos.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_FOREACH_COS_H */
