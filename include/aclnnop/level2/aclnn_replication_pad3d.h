// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_REPLICATION_PAD3D_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_REPLICATION_PAD3D_H

#include "../aclnn_replication_pad3d.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_REPLICATION_PAD3D_H */
