// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_AMP_UPDATE_SCALE_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_AMP_UPDATE_SCALE_H

#include "../aclnn_amp_update_scale.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_AMP_UPDATE_SCALE_H */
