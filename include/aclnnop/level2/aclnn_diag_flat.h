// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_DIAG_FLAT_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_DIAG_FLAT_H

#include "../aclnn_diag_flat.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_DIAG_FLAT_H */
