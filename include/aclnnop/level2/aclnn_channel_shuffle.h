// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_CHANNEL_SHUFFLE_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_CHANNEL_SHUFFLE_H

#include "../aclnn_channel_shuffle.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_CHANNEL_SHUFFLE_H */
