// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_AVGPOOL2D_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_AVGPOOL2D_H

#include "../aclnn_avgpool2d.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_AVGPOOL2D_H */
