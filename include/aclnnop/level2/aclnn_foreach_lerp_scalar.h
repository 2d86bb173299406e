// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_FOREACH_LERP_SCALAR_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_FOREACH_LERP_SCALAR_H

#include "../aclnn_foreach_lerp_scalar.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_FOREACH_LERP_SCALAR_H */
