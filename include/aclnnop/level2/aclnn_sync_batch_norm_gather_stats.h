// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_SYNC_BATCH_NORM_GATHER_STATS_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_SYNC_BATCH_NORM_GATHER_STATS_H

#include "../aclnn_sync_batch_norm_gather_stats.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_SYNC_BATCH_NORM_GATHER_STATS_H */
