// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_GELU_MUL_H
#define ACLSIM_ACLNNOP_ACLNN_GELU_MUL_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = GELU(a) * b`, where `a` and `b` are the halves of the last axis. `approximateOptional` is "none", which
// null also means, or "tanh".
aclnnStatus aclnnGeluMulGetWorkspaceSize(const aclTensor *input,
                                         char *approximateOptional,
                                         const aclTensor *out,
                                         uint64_t *workspaceSize,
                                         aclOpExecutor **executor);

// Queues the work that `aclnnGeluMulGetWorkspaceSize` planned.
aclnnStatus aclnnGeluMul(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_GELU_MUL_H */
