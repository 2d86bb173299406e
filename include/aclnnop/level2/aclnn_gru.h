// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_GRU_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_GRU_H

#include "../aclnn_gru.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_GRU_H */
