// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_LOGIT_GRAD_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_LOGIT_GRAD_H

#include "../aclnn_logit_grad.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_LOGIT_GRAD_H */
