// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_FOREACH_ADDCDIV_SCALAR_LIST_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_FOREACH_ADDCDIV_SCALAR_LIST_H

#include "../aclnn_foreach_addcdiv_scalar_list.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_FOREACH_ADDCDIV_SCALAR_LIST_H */
