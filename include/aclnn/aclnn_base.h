// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNN_ACLNN_BASE_H
#define ACLSIM_ACLNN_ACLNN_BASE_H

#include "acl_meta.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Starts the simulator and checks its environment. Like the vendor's, it can be repeated, and the file is optional:
// all that it configures is the debugging of device kernels.
aclnnStatus aclnnInit(const char *configPath);

// Brings the report files up to date. Descriptors and executors stay valid, as on the card.
aclnnStatus aclnnFinalize(void);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNN_ACLNN_BASE_H */
