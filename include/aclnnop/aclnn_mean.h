// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_MEAN_H
#define ACLSIM_ACLNNOP_ACLNN_MEAN_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = the mean of `self`, converted to `dtype`, along `dim`, or along all axes if there are none.
aclnnStatus aclnnMeanGetWorkspaceSize(const aclTensor *self,
                                      const aclIntArray *dim,
                                      bool keepDim,
                                      aclDataType dtype,
                                      aclTensor *out,
                                      uint64_t *workspaceSize,
                                      aclOpExecutor **executor);

// Queues the work that `aclnnMeanGetWorkspaceSize` planned.
aclnnStatus aclnnMean(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `out` = the mean of `self` along `dim`. If there are none, `noopWithEmptyAxes` chooses a copy over all axes.
aclnnStatus aclnnMeanV2GetWorkspaceSize(const aclTensor *self,
                                        const aclIntArray *dim,
                                        bool keepDim,
                                        bool noopWithEmptyAxes,
                                        aclTensor *out,
                                        uint64_t *workspaceSize,
                                        aclOpExecutor **executor);

// Queues the work that `aclnnMeanV2GetWorkspaceSize` planned.
aclnnStatus aclnnMeanV2(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_MEAN_H */
