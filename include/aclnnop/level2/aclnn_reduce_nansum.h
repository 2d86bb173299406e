// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_REDUCE_NANSUM_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_REDUCE_NANSUM_H

#include "../aclnn_reduce_nansum.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_REDUCE_NANSUM_H */
