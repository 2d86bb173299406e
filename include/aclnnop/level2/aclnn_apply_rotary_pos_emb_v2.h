// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_APPLY_ROTARY_POS_EMB_V2_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_APPLY_ROTARY_POS_EMB_V2_H

#include "../aclnn_apply_rotary_pos_emb_v2.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_APPLY_ROTARY_POS_EMB_V2_H */
