// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_GEGLU_H
#define ACLSIM_ACLNNOP_ACLNN_GEGLU_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `outGelu = GELU(b)` and `out = a * outGelu`, where `a` and `b` are the halves of `self` along `dim`.
// `approximate` is as for `aclnnGeluV2`.
aclnnStatus aclnnGeGluGetWorkspaceSize(const aclTensor *self,
                                       int64_t dim,
                                       int64_t approximate,
                                       aclTensor *out,
                                       aclTensor *outGelu,
                                       uint64_t *workspaceSize,
                                       aclOpExecutor **executor);

// Queues the work that `aclnnGeGluGetWorkspaceSize` planned.
aclnnStatus aclnnGeGlu(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `aclnnGeGlu`, with the halves exchanged if `activateLeft` is true.
aclnnStatus aclnnGeGluV3GetWorkspaceSize(const aclTensor *self,
                                         int64_t dim,
                                         int64_t approximate,
                                         bool activateLeft,
                                         aclTensor *out,
                                         aclTensor *outGelu,
                                         uint64_t *workspaceSize,
                                         aclOpExecutor **executor);

// Queues the work that `aclnnGeGluV3GetWorkspaceSize` planned.
aclnnStatus aclnnGeGluV3(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_GEGLU_H */
