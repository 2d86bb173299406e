// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_REFLECTION_PAD1D_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_REFLECTION_PAD1D_H

#include "../aclnn_reflection_pad1d.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_REFLECTION_PAD1D_H */
