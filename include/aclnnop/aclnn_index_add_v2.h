// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_INDEX_ADD_V2_H
#define ACLSIM_ACLNNOP_ACLNN_INDEX_ADD_V2_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// As `aclnnIndexAdd`. With `mode` 0 it takes only the rows of a matrix, and ignores `alpha`.
aclnnStatus aclnnIndexAddV2GetWorkspaceSize(const aclTensor *self,
                                            int64_t dim,
                                            const aclTensor *index,
                                            const aclTensor *source,
                                            const aclScalar *alpha,
                                            int64_t mode,
                                            aclTensor *out,
                                            uint64_t *workspaceSize,
                                            aclOpExecutor **executor);

// Queues the work that `aclnnIndexAddV2GetWorkspaceSize` planned.
aclnnStatus aclnnIndexAddV2(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_INDEX_ADD_V2_H */
