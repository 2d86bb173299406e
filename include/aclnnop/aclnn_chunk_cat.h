// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_CHUNK_CAT_H
#define ACLSIM_ACLNNOP_ACLNN_CHUNK_CAT_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans row `i` of `out` = the elements of chunk `i` of each of the `tensors`, which are padded with zeros to
// `numChunks` equal chunks along `dim`. That must be 0.
aclnnStatus aclnnChunkCatGetWorkspaceSize(const aclTensorList *tensors,
                                          int64_t dim,
                                          int64_t numChunks,
                                          aclTensor *out,
                                          uint64_t *workspaceSize,
                                          aclOpExecutor **executor);

// Queues the work that `aclnnChunkCatGetWorkspaceSize` planned.
aclnnStatus aclnnChunkCat(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_CHUNK_CAT_H */
