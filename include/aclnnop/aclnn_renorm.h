// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_RENORM_H
#define ACLSIM_ACLNNOP_ACLNN_RENORM_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `aclnnRenorm` with `selfRef` as its own output.
aclnnStatus aclnnInplaceRenormGetWorkspaceSize(aclTensor *selfRef,
                                               const aclScalar *p,
                                               int64_t dim,
                                               const aclScalar *maxNorm,
                                               uint64_t *workspaceSize,
                                               aclOpExecutor **executor);

// Queues the work that `aclnnInplaceRenormGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceRenorm(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `out` = `self`, with each slice along `dim` whose `p`-norm exceeds `maxNorm` scaled to that norm.
aclnnStatus aclnnRenormGetWorkspaceSize(const aclTensor *self,
                                        const aclScalar *p,
                                        int64_t dim,
                                        const aclScalar *maxNorm,
                                        aclTensor *out,
                                        uint64_t *workspaceSize,
                                        aclOpExecutor **executor);

// Queues the work that `aclnnRenormGetWorkspaceSize` planned.
aclnnStatus aclnnRenorm(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_RENORM_H */
