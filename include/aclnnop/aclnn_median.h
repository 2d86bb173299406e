// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_MEDIAN_H
#define ACLSIM_ACLNNOP_ACLNN_MEDIAN_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `valuesOut` = the lower median of `self`, or NaN if it has one.
aclnnStatus aclnnMedianGetWorkspaceSize(const aclTensor *self,
                                        aclTensor *valuesOut,
                                        uint64_t *workspaceSize,
                                        aclOpExecutor **executor);

// Queues the work that `aclnnMedianGetWorkspaceSize` planned.
aclnnStatus aclnnMedian(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `valuesOut` = the lower medians of `self` along `dim`, and `indicesOut` = where each is.
aclnnStatus aclnnMedianDimGetWorkspaceSize(const aclTensor *self,
                                           int64_t dim,
                                           bool keepDim,
                                           aclTensor *valuesOut,
                                           aclTensor *indicesOut,
                                           uint64_t *workspaceSize,
                                           aclOpExecutor **executor);

// Queues the work that `aclnnMedianDimGetWorkspaceSize` planned.
aclnnStatus aclnnMedianDim(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `out` = the lower median of the elements of `self` that are not NaN.
aclnnStatus aclnnNanMedianGetWorkspaceSize(const aclTensor *self,
                                           aclTensor *out,
                                           uint64_t *workspaceSize,
                                           aclOpExecutor **executor);

// Queues the work that `aclnnNanMedianGetWorkspaceSize` planned.
aclnnStatus aclnnNanMedian(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// As `aclnnMedianDim`, of the elements that are not NaN.
aclnnStatus aclnnNanMedianDimGetWorkspaceSize(const aclTensor *self,
                                              int64_t dim,
                                              bool keepDim,
                                              aclTensor *valuesOut,
                                              aclTensor *indicesOut,
                                              uint64_t *workspaceSize,
                                              aclOpExecutor **executor);

// Queues the work that `aclnnNanMedianDimGetWorkspaceSize` planned.
aclnnStatus aclnnNanMedianDim(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_MEDIAN_H */
