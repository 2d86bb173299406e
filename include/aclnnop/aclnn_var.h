// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_VAR_H
#define ACLSIM_ACLNNOP_ACLNN_VAR_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = the variance of `self` along `dim`, with 1 taken from the count if `unbiased`.
aclnnStatus aclnnVarGetWorkspaceSize(const aclTensor *self,
                                     const aclIntArray *dim,
                                     bool unbiased,
                                     bool keepdim,
                                     aclTensor *out,
                                     uint64_t *workspaceSize,
                                     aclOpExecutor **executor);

// Queues the work that `aclnnVarGetWorkspaceSize` planned.
aclnnStatus aclnnVar(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `out` = the variance of `self` along `dim`, with `correction` taken from the count.
aclnnStatus aclnnVarCorrectionGetWorkspaceSize(const aclTensor *self,
                                               const aclIntArray *dim,
                                               int64_t correction,
                                               bool keepdim,
                                               aclTensor *out,
                                               uint64_t *workspaceSize,
                                               aclOpExecutor **executor);

// Queues the work that `aclnnVarCorrectionGetWorkspaceSize` planned.
aclnnStatus aclnnVarCorrection(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_VAR_H */
