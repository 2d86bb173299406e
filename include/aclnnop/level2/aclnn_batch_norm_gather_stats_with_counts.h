// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_BATCH_NORM_GATHER_STATS_WITH_COUNTS_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_BATCH_NORM_GATHER_STATS_WITH_COUNTS_H

#include "../aclnn_batch_norm_gather_stats_with_counts.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_BATCH_NORM_GATHER_STATS_WITH_COUNTS_H */
