// Generated from aclsim's Rust source by c_tests/headers.rs. Do not edit.

#ifndef ACLSIM_ACLNNOP_LEVEL2_ACLNN_FLASH_ATTENTION_SCORE_H
#define ACLSIM_ACLNNOP_LEVEL2_ACLNN_FLASH_ATTENTION_SCORE_H

#include "../aclnn_flash_attention_score.h"

#endif  /* ACLSIM_ACLNNOP_LEVEL2_ACLNN_FLASH_ATTENTION_SCORE_H */
