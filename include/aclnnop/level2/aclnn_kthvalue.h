// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_KTHVALUE_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_KTHVALUE_H

#include "../aclnn_kthvalue.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_KTHVALUE_H */
