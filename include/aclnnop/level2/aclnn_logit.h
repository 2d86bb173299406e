// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_LOGIT_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_LOGIT_H

#include "../aclnn_logit.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_LOGIT_H */
