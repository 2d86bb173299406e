// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_SCATTER_UPDATE_H
#define ACLSIM_ACLNNOP_ACLNN_SCATTER_UPDATE_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans writing `updates[i]` into `data[i]`, from position `indices[i]` along `axis` on. If `indices` is a matrix,
// each of its rows has the member of `data` and then the position.
aclnnStatus aclnnInplaceScatterUpdateGetWorkspaceSize(aclTensor *data,
                                                      const aclTensor *indices,
                                                      const aclTensor *updates,
                                                      int64_t axis,
                                                      uint64_t *workspaceSize,
                                                      aclOpExecutor **executor);

// Queues the work that `aclnnInplaceScatterUpdateGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceScatterUpdate(void *workspace,
                                      uint64_t workspaceSize,
                                      aclOpExecutor *executor,
                                      aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_SCATTER_UPDATE_H */
