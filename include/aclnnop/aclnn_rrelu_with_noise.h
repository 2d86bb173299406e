// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_RRELU_WITH_NOISE_H
#define ACLSIM_ACLNNOP_ACLNN_RRELU_WITH_NOISE_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans `aclnnRReluWithNoise` in place.
aclnnStatus aclnnInplaceRReluWithNoiseGetWorkspaceSize(const aclTensor *self,
                                                       const aclTensor *noise,
                                                       const aclScalar *lower,
                                                       const aclScalar *upper,
                                                       bool training,
                                                       int64_t seed,
                                                       int64_t offset,
                                                       uint64_t *workspaceSize,
                                                       aclOpExecutor **executor);

// Queues the work that `aclnnInplaceRReluWithNoiseGetWorkspaceSize` planned.
aclnnStatus aclnnInplaceRReluWithNoise(void *workspace,
                                       uint64_t workspaceSize,
                                       aclOpExecutor *executor,
                                       aclrtStream stream);

// Plans `out = self < 0 ? slope * self : self`. In `training` each slope is drawn from `lower` up to `upper`, and
// `noise` gets the factors of all elements; otherwise the slope is the mean of the two, and `noise` is left alone.
aclnnStatus aclnnRReluWithNoiseGetWorkspaceSize(const aclTensor *self,
                                                const aclTensor *noise,
                                                const aclScalar *lower,
                                                const aclScalar *upper,
                                                bool training,
                                                int64_t seed,
                                                int64_t offset,
                                                aclTensor *out,
                                                uint64_t *workspaceSize,
                                                aclOpExecutor **executor);

// Queues the work that `aclnnRReluWithNoiseGetWorkspaceSize` planned.
aclnnStatus aclnnRReluWithNoise(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_RRELU_WITH_NOISE_H */
