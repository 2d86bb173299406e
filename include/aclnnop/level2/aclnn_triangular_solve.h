// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_TRIANGULAR_SOLVE_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_TRIANGULAR_SOLVE_H

#include "../aclnn_triangular_solve.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_TRIANGULAR_SOLVE_H */
