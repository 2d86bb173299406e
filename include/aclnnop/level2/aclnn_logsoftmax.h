// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_LOGSOFTMAX_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_LOGSOFTMAX_H

#include "../aclnn_logsoftmax.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_LOGSOFTMAX_H */
