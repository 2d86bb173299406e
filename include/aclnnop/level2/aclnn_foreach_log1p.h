// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_FOREACH_LOG1P_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_FOREACH_LOG1P_H

#include "../aclnn_foreach_log1p.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_FOREACH_LOG1P_H */
