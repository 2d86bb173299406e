// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_PROD_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_PROD_H

#include "../aclnn_prod.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_PROD_H */
