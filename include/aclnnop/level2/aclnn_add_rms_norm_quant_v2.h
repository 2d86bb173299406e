// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_ADD_RMS_NORM_QUANT_V2_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_ADD_RMS_NORM_QUANT_V2_H

#include "../aclnn_add_rms_norm_quant_v2.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_ADD_RMS_NORM_QUANT_V2_H */
