// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_STD_MEAN_CORRECTION_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_STD_MEAN_CORRECTION_H

#include "../aclnn_std_mean_correction.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_STD_MEAN_CORRECTION_H */
