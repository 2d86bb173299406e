// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_FOREACH_ADD_SCALAR_V2_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_FOREACH_ADD_SCALAR_V2_H

#include "../aclnn_foreach_add_scalar_v2.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_FOREACH_ADD_SCALAR_V2_H */
