// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_ROPE_WITH_SIN_COS_CACHE_H
#define ACLSIM_ACLNNOP_ACLNN_ROPE_WITH_SIN_COS_CACHE_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans turning the first channels of each head of a token by row `positions[token]` of `cosSinCache`, which has the
// cosines and then the sines. `isNeoxStyle` pairs the halves, and otherwise neighbours. With three rows of positions,
// `mropeSection` says how many angles each supplies.
aclnnStatus aclnnRopeWithSinCosCacheGetWorkspaceSize(const aclTensor *positions,
                                                     const aclTensor *queryIn,
                                                     const aclTensor *keyIn,
                                                     const aclTensor *cosSinCache,
                                                     const aclIntArray *mropeSection,
                                                     int64_t headSize,
                                                     bool isNeoxStyle,
                                                     aclTensor *queryOut,
                                                     aclTensor *keyOut,
                                                     uint64_t *workspaceSize,
                                                     aclOpExecutor **executor);

// Queues the work that `aclnnRopeWithSinCosCacheGetWorkspaceSize` planned.
aclnnStatus aclnnRopeWithSinCosCache(void *workspace,
                                     uint64_t workspaceSize,
                                     aclOpExecutor *executor,
                                     aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_ROPE_WITH_SIN_COS_CACHE_H */
