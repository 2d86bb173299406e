// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_ADDMM_H
#define ACLSIM_ACLNNOP_ACLNN_ADDMM_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = beta * self + alpha * (mat1 @ mat2)`, with `self` broadcast.
aclnnStatus aclnnAddmmGetWorkspaceSize(const aclTensor *self,
                                       const aclTensor *mat1,
                                       const aclTensor *mat2,
                                       const aclScalar *beta,
                                       const aclScalar *alpha,
                                       aclTensor *out,
                                       int8_t cubeMathType,
                                       uint64_t *workspaceSize,
                                       aclOpExecutor **executor);

// Queues the work that `aclnnAddmmGetWorkspaceSize` planned.
aclnnStatus aclnnAddmm(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// As `aclnnAddmm`, for a weight `mat2` in FRACTAL_NZ.
aclnnStatus aclnnAddmmWeightNzGetWorkspaceSize(const aclTensor *self,
                                               const aclTensor *mat1,
                                               const aclTensor *mat2,
                                               const aclScalar *beta,
                                               const aclScalar *alpha,
                                               aclTensor *out,
                                               int8_t cubeMathType,
                                               uint64_t *workspaceSize,
                                               aclOpExecutor **executor);

// Queues the work that `aclnnAddmmWeightNzGetWorkspaceSize` planned.
aclnnStatus aclnnAddmmWeightNz(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

// Plans `selfRef = beta * selfRef + alpha * (mat1 @ mat2)`.
aclnnStatus aclnnInplaceAddmmGetWorkspaceSize(const aclTensor *selfRef,
                                              const aclTensor *mat1,
                                              const aclTensor *mat2,
                                              const aclScalar *beta,
                                              const aclScalar *alpha,
                                              int8_t cubeMathType,
                                              uint64_t *workspaceSize,
                                              aclOpExecutor **executor);

// Queues the work that `aclnnInplaceAddmmGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceAddmm(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_ADDMM_H */
