// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_FOREACH_SUB_SCALAR_INPLACE_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_FOREACH_SUB_SCALAR_INPLACE_H

#include "../aclnn_foreach_sub_scalar_inplace.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_FOREACH_SUB_SCALAR_INPLACE_H */
