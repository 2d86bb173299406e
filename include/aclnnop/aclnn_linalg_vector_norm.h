// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_LINALG_VECTOR_NORM_H
#define ACLSIM_ACLNNOP_ACLNN_LINALG_VECTOR_NORM_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = sum(|self|^ord)^(1/ord)`, of type `dtype`, along `dims`, or along all axes if there are none.
aclnnStatus aclnnLinalgVectorNormGetWorkspaceSize(const aclTensor *self,
                                                  const aclScalar *ord,
                                                  const aclIntArray *dims,
                                                  bool keepDims,
                                                  aclDataType dtype,
                                                  aclTensor *out,
                                                  uint64_t *workspaceSize,
                                                  aclOpExecutor **executor);

// Queues the work that `aclnnLinalgVectorNormGetWorkspaceSize` planned.
aclnnStatus aclnnLinalgVectorNorm(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_LINALG_VECTOR_NORM_H */
