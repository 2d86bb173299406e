// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_FOREACH_ATAN_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_FOREACH_ATAN_H

#include "../aclnn_foreach_atan.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_FOREACH_ATAN_H */
