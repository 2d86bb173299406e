// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_ASCEND_QUANT_V3_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_ASCEND_QUANT_V3_H

#include "../aclnn_ascend_quant_v3.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_ASCEND_QUANT_V3_H */
