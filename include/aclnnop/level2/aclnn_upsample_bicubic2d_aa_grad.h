// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_UPSAMPLE_BICUBIC2D_AA_GRAD_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_UPSAMPLE_BICUBIC2D_AA_GRAD_H

#include "../aclnn_upsample_bicubic2d_aa_grad.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_UPSAMPLE_BICUBIC2D_AA_GRAD_H */
