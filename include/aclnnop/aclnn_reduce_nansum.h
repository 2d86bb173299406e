// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_REDUCE_NANSUM_H
#define ACLSIM_ACLNNOP_ACLNN_REDUCE_NANSUM_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out` = the sum of `self`, converted to `dtype`, without its NaNs, along `dim`, or along all axes if there are
// none.
aclnnStatus aclnnReduceNansumGetWorkspaceSize(const aclTensor *self,
                                              const aclIntArray *dim,
                                              bool keepDim,
                                              aclDataType dtype,
                                              aclTensor *out,
                                              uint64_t *workspaceSize,
                                              aclOpExecutor **executor);

// Queues the work that `aclnnReduceNansumGetWorkspaceSize` planned.
aclnnStatus aclnnReduceNansum(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_REDUCE_NANSUM_H */
