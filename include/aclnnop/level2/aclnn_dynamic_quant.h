// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_DYNAMIC_QUANT_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_DYNAMIC_QUANT_H

#include "../aclnn_dynamic_quant.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_DYNAMIC_QUANT_H */
