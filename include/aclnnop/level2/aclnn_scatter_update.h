// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_SCATTER_UPDATE_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_SCATTER_UPDATE_H

#include "../aclnn_scatter_update.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_SCATTER_UPDATE_H */
