// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_VAR_MEAN_H
#define ACLSIM_ACLNNOP_ACLNN_VAR_MEAN_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// As `aclnnVarCorrection`, and `meanOut` = the mean.
aclnnStatus aclnnVarMeanGetWorkspaceSize(const aclTensor *self,
                                         const aclIntArray *dim,
                                         int64_t correction,
                                         bool keepdim,
                                         aclTensor *varOut,
                                         aclTensor *meanOut,
                                         uint64_t *workspaceSize,
                                         aclOpExecutor **executor);

// Queues the work that `aclnnVarMeanGetWorkspaceSize` planned.
aclnnStatus aclnnVarMean(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_VAR_MEAN_H */
