// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_DYNAMIC_QUANT_V2_H
#define ACLSIM_ACLNNOP_ACLNN_DYNAMIC_QUANT_V2_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `aclnnDynamicQuant` with a row of smoothing scales for each group of rows; `groupIndexOptional` says where
// they end. With `offsetOut`, the range of each row is mapped to that of the output. `dstType` is not used.
aclnnStatus aclnnDynamicQuantV2GetWorkspaceSize(const aclTensor *x,
                                                const aclTensor *smoothScalesOptional,
                                                const aclTensor *groupIndexOptional,
                                                int64_t dstType,
                                                const aclTensor *yOut,
                                                const aclTensor *scaleOut,
                                                const aclTensor *offsetOut,
                                                uint64_t *workspaceSize,
                                                aclOpExecutor **executor);

// Queues the work that `aclnnDynamicQuantV2GetWorkspaceSize` planned.
aclnnStatus aclnnDynamicQuantV2(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_DYNAMIC_QUANT_V2_H */
