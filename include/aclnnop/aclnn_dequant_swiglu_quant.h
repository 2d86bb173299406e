// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_DEQUANT_SWIGLU_QUANT_H
#define ACLSIM_ACLNNOP_ACLNN_DEQUANT_SWIGLU_QUANT_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans scaling an INT32 `x`, multiplying one half of each row by the SiLU of the other, and quantising that to INT8.
// `groupIndexOptional` counts the rows that use each row of the scales.
aclnnStatus aclnnDequantSwigluQuantGetWorkspaceSize(const aclTensor *x,
                                                    const aclTensor *weightScaleOptional,
                                                    const aclTensor *activationScaleOptional,
                                                    const aclTensor *biasOptional,
                                                    const aclTensor *quantScaleOptional,
                                                    const aclTensor *quantOffsetOptional,
                                                    const aclTensor *groupIndexOptional,
                                                    bool activateLeft,
                                                    char *quantModeOptional,
                                                    const aclTensor *yOut,
                                                    const aclTensor *scaleOut,
                                                    uint64_t *workspaceSize,
                                                    aclOpExecutor **executor);

// Queues the work that `aclnnDequantSwigluQuantGetWorkspaceSize` planned.
aclnnStatus aclnnDequantSwigluQuant(void *workspace,
                                    uint64_t workspaceSize,
                                    aclOpExecutor *executor,
                                    aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_DEQUANT_SWIGLU_QUANT_H */
