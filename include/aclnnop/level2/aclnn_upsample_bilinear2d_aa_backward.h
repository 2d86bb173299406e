// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_UPSAMPLE_BILINEAR2D_AA_BACKWARD_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_UPSAMPLE_BILINEAR2D_AA_BACKWARD_H

#include "../aclnn_upsample_bilinear2d_aa_backward.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_UPSAMPLE_BILINEAR2D_AA_BACKWARD_H */
