// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_LINALG_QR_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_LINALG_QR_H

#include "../aclnn_linalg_qr.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_LINALG_QR_H */
