// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_QUANT_MATMUL_V4_H
#define ACLSIM_ACLNNOP_ACLNN_QUANT_MATMUL_V4_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `out = x1 @ x2 * scale * pertokenScaleOptional`. A `bias` of INT32 is added first, and any other last. An
// INT32 factor holds eight INT4. `offset` is not read: `aclnnTransQuantParamV2` packs it into `scale`.
aclnnStatus aclnnQuantMatmulV4GetWorkspaceSize(const aclTensor *x1,
                                               const aclTensor *x2,
                                               const aclTensor *scale,
                                               const aclTensor *offset,
                                               const aclTensor *pertokenScaleOptional,
                                               const aclTensor *bias,
                                               bool transposeX1,
                                               bool transposeX2,
                                               const aclTensor *out,
                                               uint64_t *workspaceSize,
                                               aclOpExecutor **executor);

// Queues the work that `aclnnQuantMatmulV4GetWorkspaceSize` planned.
aclnnStatus aclnnQuantMatmulV4(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_QUANT_MATMUL_V4_H */
