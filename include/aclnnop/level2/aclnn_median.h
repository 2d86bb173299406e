// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_MEDIAN_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_MEDIAN_H

#include "../aclnn_median.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_MEDIAN_H */
