// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_ISIN_TENSOR_SCALAR_H
#define ACLSIM_ACLNNOP_ACLNN_ISIN_TENSOR_SCALAR_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = element == testElement`, or the opposite if `invert` is true.
aclnnStatus aclnnIsInTensorScalarGetWorkspaceSize(const aclTensor *element,
                                                  const aclScalar *testElement,
                                                  bool assumeUnique,
                                                  bool invert,
                                                  aclTensor *out,
                                                  uint64_t *workspaceSize,
                                                  aclOpExecutor **executor);

// Queues the work that `aclnnIsInTensorScalarGetWorkspaceSize` planned.
aclnnStatus aclnnIsInTensorScalar(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_ISIN_TENSOR_SCALAR_H */
