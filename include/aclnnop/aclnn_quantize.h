// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_QUANTIZE_H
#define ACLSIM_ACLNNOP_ACLNN_QUANTIZE_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = round(x / scales + zeroPoints)` along `axis`.
aclnnStatus aclnnQuantizeGetWorkspaceSize(const aclTensor *x,
                                          const aclTensor *scales,
                                          const aclTensor *zeroPoints,
                                          aclDataType dtype,
                                          int32_t axis,
                                          aclTensor *out,
                                          uint64_t *workspaceSize,
                                          aclOpExecutor **executor);

// Queues the work that `aclnnQuantizeGetWorkspaceSize` planned.
aclnnStatus aclnnQuantize(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_QUANTIZE_H */
