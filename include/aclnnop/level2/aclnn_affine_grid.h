// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_AFFINE_GRID_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_AFFINE_GRID_H

#include "../aclnn_affine_grid.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_AFFINE_GRID_H */
