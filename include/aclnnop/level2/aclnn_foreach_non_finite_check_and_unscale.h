// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_FOREACH_NON_FINITE_CHECK_AND_UNSCALE_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_FOREACH_NON_FINITE_CHECK_AND_UNSCALE_H

#include "../aclnn_foreach_non_finite_check_and_unscale.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_FOREACH_NON_FINITE_CHECK_AND_UNSCALE_H */
