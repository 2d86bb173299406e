// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_STD_MEAN_CORRECTION_H
#define ACLSIM_ACLNNOP_ACLNN_STD_MEAN_CORRECTION_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// As `aclnnStd`, and `meanOut` = the mean.
aclnnStatus aclnnStdMeanCorrectionGetWorkspaceSize(const aclTensor *self,
                                                   const aclIntArray *dim,
                                                   int64_t correction,
                                                   bool keepdim,
                                                   aclTensor *stdOut,
                                                   aclTensor *meanOut,
                                                   uint64_t *workspaceSize,
                                                   aclOpExecutor **executor);

// Queues the work that `aclnnStdMeanCorrectionGetWorkspaceSize` planned.
aclnnStatus aclnnStdMeanCorrection(void *workspace,
                                   uint64_t workspaceSize,
                                   aclOpExecutor *executor,
                                   aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_STD_MEAN_CORRECTION_H */
