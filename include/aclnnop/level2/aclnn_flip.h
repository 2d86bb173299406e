// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_FLIP_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_FLIP_H

#include "../aclnn_flip.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_FLIP_H */
