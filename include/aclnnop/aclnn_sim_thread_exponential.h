// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_SIM_THREAD_EXPONENTIAL_H
#define ACLSIM_ACLNNOP_ACLNN_SIM_THREAD_EXPONENTIAL_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans filling `selfRef`, which has `count` elements, from the exponential distribution whose rate is `lambda`.
aclnnStatus aclnnSimThreadExponentialGetWorkspaceSize(aclTensor *selfRef,
                                                      int64_t count,
                                                      double lambda,
                                                      int64_t seed,
                                                      int64_t offset,
                                                      uint64_t *workspaceSize,
                                                      aclOpExecutor **executor);

// Queues the work that `aclnnSimThreadExponentialGetWorkspaceSize` planned.
aclnnStatus aclnnSimThreadExponential(void *workspace,
                                      uint64_t workspaceSize,
                                      aclOpExecutor *executor,
                                      aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_SIM_THREAD_EXPONENTIAL_H */
