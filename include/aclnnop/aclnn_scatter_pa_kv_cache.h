// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_ACLNN_SCATTER_PA_KV_CACHE_H
#define ACLSIM_ACLNNOP_ACLNN_SCATTER_PA_KV_CACHE_H

#include "../aclnn/aclnn_base.h"
#include "aclnn_util.h"

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// Plans copying each token of `key` and `value` to place `slotMapping[token]` of the caches, counted through their
// blocks. A negative place skips the token. The caches are `[blocks, tokens, heads, channels]`, or with the
// `cacheModeOptional` PA_NZ `[blocks, strips, tokens, 32 bytes]`.
aclnnStatus aclnnScatterPaKvCacheGetWorkspaceSize(const aclTensor *key,
                                                  aclTensor *keyCacheRef,
                                                  const aclTensor *slotMapping,
                                                  const aclTensor *value,
                                                  aclTensor *valueCacheRef,
                                                  const aclTensor *compressLensOptional,
                                                  const aclTensor *compressSeqOffsetOptional,
                                                  const aclTensor *seqLensOptional,
                                                  char *cacheModeOptional,
                                                  char *scatterModeOptional,
                                                  const aclIntArray *stridesOptional,
                                                  const aclIntArray *offsetsOptional,
                                                  uint64_t *workspaceSize,
                                                  aclOpExecutor **executor);

// Queues the work that `aclnnScatterPaKvCacheGetWorkspaceSize` planned.
aclnnStatus aclnnScatterPaKvCache(void *workspace, uint64_t workspaceSize, aclOpExecutor *executor, aclrtStream stream);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* ACLSIM_ACLNNOP_ACLNN_SCATTER_PA_KV_CACHE_H */
