// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_XLOG1PY_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_XLOG1PY_H

#include "../aclnn_xlog1py.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_XLOG1PY_H */
