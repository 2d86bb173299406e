// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_LGAMMA_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_LGAMMA_H

#include "../aclnn_lgamma.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_LGAMMA_H */
